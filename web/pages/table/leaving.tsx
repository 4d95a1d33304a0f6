import type { TableView } from "../../platform/api/types";
import { links, redirect } from "../../platform/router";
import { t } from "../../text";
import { showToast } from "../../ui/toasts";
import { Question } from "../common/question";
import { heirOf, isYours } from "./seats";
import type { TableProps } from "./table-props";
import { noteLeft } from "./use-seat";

/** Nobody who wants to go is kept for longer. */
const LEAVE_WAIT_MS = 3000;

const successorAt = (table: TableView) => (isYours(table) ? heirOf(table) : undefined);

async function leaveTable({ session, table }: TableProps) {
  const heir = successorAt(table);
  session.fallSilent();
  const tell = (method: string, ...args: unknown[]) =>
    session.hub.answers.peek() &&
    Promise.race([
      session.ask(method, ...args),
      new Promise((resolve) => setTimeout(resolve, LEAVE_WAIT_MS)),
    ]);
  if (table.you !== null) {
    if (!(await tell("Stand"))) showToast(t.table.seatKept);
  } else if (heir && !(await tell("MakeHost", heir.id))) {
    showToast(t.table.hostKept);
  }
  session.close();
  noteLeft(table.code);
  redirect(table.club ? links.club(table.club) : links.lobby);
}

/** Asks first in the middle of a match, and if the table would change hands. */
export function requestLeave(props: TableProps) {
  const { table } = props;
  const plays = table.state === "playing" && table.you !== null;
  if (plays || (successorAt(table) && !table.quick)) props.open("leave");
  else void leaveTable(props);
}

/** `Stand` would hand the table on, so its owner frees the seat as the host. */
export const standAndWatch = ({ session, table }: TableProps) =>
  isYours(table) ? session.ask("Kick", table.you) : session.ask("Stand");

export function LeaveQuestion(props: TableProps) {
  const { session, table, open } = props;
  const hand = session.hand.value;
  const heir = successorAt(table);
  const plays = table.state === "playing" && table.you !== null;
  const holdsCards = !!hand && hand.own !== null && !hand.view.result;
  const outcome = [
    plays && (holdsCards ? t.table.leaveHelp : t.table.leaveBetweenHands),
    heir && t.table.leaveHandsOn(session.names.value.of(heir)),
  ];
  return (
    <Question
      lines={session.hub.answers.value ? outcome : [t.table.leaveOffline]}
      yes={t.table.leave}
      no={plays ? t.table.stay : t.common.cancel}
      onYes={() => leaveTable(props)}
      onNo={() => open(null)}
    />
  );
}
