import { t } from "../../text";
import { Button } from "../../ui/button";
import { useTask } from "../../ui/hooks";

interface Props {
  /** What would follow, a paragraph each. */
  lines: (string | false | undefined)[];
  yes: string;
  no?: string;
  onYes(): Promise<unknown>;
  onNo(): void;
}

/** Asks before a step that cannot be taken back. */
export function Question({ lines, yes, no = t.common.cancel, onYes, onNo }: Props) {
  const run = useTask();
  return (
    <>
      {lines.map((line) => line && <p key={line}>{line}</p>)}
      <div class="button-row">
        <Button onClick={() => run(onYes)}>{yes}</Button>
        <Button primary data-first onClick={onNo}>
          {no}
        </Button>
      </div>
    </>
  );
}
