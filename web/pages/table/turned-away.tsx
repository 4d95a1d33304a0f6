import { t } from "../../text";
import { Button } from "../../ui/button";
import { Notice } from "../shared/notice";
import type { Session } from "./session";

/** Why the table will not have us. The host may think again, but only the visitor tries again. */
export function TurnedAway({ session, refusal }: { session: Session; refusal: string }) {
  const help = { removed: t.room.removedHelp, table_locked: t.room.lockedHelp }[refusal];
  return (
    <Notice title={t.errors[refusal] ?? t.common.failed}>
      {help && <p class="help">{help}</p>}
      <Button onClick={() => session.hub.connect()}>{t.common.retry}</Button>
    </Notice>
  );
}
