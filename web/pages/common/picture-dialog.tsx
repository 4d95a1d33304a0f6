import { t } from "../../text";
import { Dialog } from "../../ui/dialog";
import { onDemand } from "./on-demand";
import type * as Part from "./picture";
import type { MatchResult } from "./picture-drawing";

const Picture = onDemand("picture", (part: typeof Part) => part.Picture);

export function PictureDialog({ result, onClose }: { result: MatchResult; onClose(): void }) {
  return (
    <Dialog title={t.table.picture} onClose={onClose}>
      <Picture result={result} />
    </Dialog>
  );
}
