import { go, links } from "../../platform/router";
import { lastTable } from "../../platform/settings";
import { t } from "../../text";
import { Button } from "../../ui/button";
import type { TableProps } from "./table-props";

export async function leaveTable({ session, table }: Pick<TableProps, "session" | "table">) {
  // Without a connection the seat stays ours, and the lobby goes on offering the way back to it.
  const stood = table.you !== null && session.hub.online.peek() && (await session.ask("Stand"));
  if (stood) lastTable.value = null;
  session.close();
  go(links.lobby);
}

/** Asks first if the player is in the middle of a match. */
export function requestLeave(props: TableProps) {
  if (props.table.state === "playing" && props.table.you !== null) props.open("leave");
  else void leaveTable(props);
}

export function LeaveQuestion(props: TableProps) {
  return (
    <>
      <p>{t.table.leaveHelp}</p>
      <div class="button-row">
        <Button onClick={() => leaveTable(props)}>{t.table.leave}</Button>
        <Button primary data-first onClick={() => props.open(null)}>
          {t.table.stay}
        </Button>
      </div>
    </>
  );
}
