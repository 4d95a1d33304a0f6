import { useEffect, useRef, useState } from "preact/hooks";
import { toRefusal } from "../../platform/api/refusal";
import type { TableView } from "../../platform/api/types";
import { links, redirect, route } from "../../platform/router";
import { lastTable } from "../../platform/settings";
import { t } from "../../text";
import { showError, showToast } from "../../ui/toasts";
import type { Session } from "./session";

async function takeSeat(session: Session) {
  try {
    await session.hub.call("Sit");
    if (session.cameByQuickStart) await session.hub.call("Ready", true);
  } catch (error) {
    if (toRefusal(error).code === "offline") return false;
    showError(error);
  }
  return true;
}

/** Sits down on arrival, and from then on keeps the address such that a reload changes nothing. */
export function useSeat(session: Session, table: TableView | null) {
  const [arrived, setArrived] = useState(route.peek().query.get("as") === "watch");
  const online = session.hub.online.value;
  const seated = table ? table.you !== null : null;
  const wasSeated = useRef(false);

  useEffect(() => {
    if (online && !arrived) void takeSeat(session).then(setArrived);
  }, [online]);

  useEffect(() => {
    if (!arrived || seated === null || route.peek().subject !== session.code) return;
    if (seated || lastTable.peek() === session.code) lastTable.value = seated ? session.code : null;
    if (wasSeated.current && !seated) showToast(t.room.lostSeat);
    wasSeated.current = seated;
    redirect(
      links.table(session.code, { invite: table?.invite, as: seated ? undefined : "watch" }),
    );
  }, [arrived, seated, table?.invite]);
}
