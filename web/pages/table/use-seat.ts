import { useEffect, useState } from "preact/hooks";
import { toRefusal } from "../../platform/api/refusal";
import type { TableView } from "../../platform/api/types";
import { links, redirect, route } from "../../platform/router";
import { showError } from "../../ui/toasts";
import { tryAnotherTable } from "../common/quick-start";
import type { Session } from "./session";

const tablesLeft = new Set<string>();

/** The Back button may still lead to the table, and must not undo the leaving. */
export const noteLeft = (code: string) => tablesLeft.add(code);

function onlyWatches(code: string) {
  const { query, isReturn } = route.peek();
  return query.get("as") === "watch" || (isReturn && tablesLeft.has(code));
}

/** Whether quick start has moved on to another table. */
async function movesOn({ cameByQuickStart, code }: Session) {
  return cameByQuickStart && tryAnotherTable(code).catch(() => false);
}

/** Returns whether this is where we stay, in a seat or not. */
async function takeSeat(session: Session) {
  try {
    await session.hub.call("Sit");
    if (session.cameByQuickStart) await session.hub.call("Ready", true);
  } catch (error) {
    const { code } = toRefusal(error);
    if (code === "offline" || (code === "table_full" && (await movesOn(session)))) return false;
    showError(error);
  }
  return true;
}

/** Sits down on arrival, and from then on keeps the address such that a reload changes nothing. */
export function useSeat(session: Session, table: TableView | null) {
  const [arrived, setArrived] = useState(() => onlyWatches(session.code));
  const online = session.hub.online.value;
  const refusal = session.hub.refusal.value;
  const seated = table ? table.you !== null : null;

  useEffect(() => {
    if (online && !arrived) void takeSeat(session).then(setArrived);
  }, [online]);

  useEffect(() => {
    if (refusal && refusal !== "unauthorized" && !table) void movesOn(session);
  }, [refusal]);

  useEffect(() => {
    if (!arrived || seated === null || route.peek().subject !== session.code) return;
    redirect(
      links.table(session.code, { invite: table?.invite, as: seated ? undefined : "watch" }),
    );
  }, [arrived, seated, table?.invite]);
}
