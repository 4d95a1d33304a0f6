// From a link to a seat: a nickname if need be, then the connection, then the room or the board.
import { useEffect, useMemo, useState } from "preact/hooks";
import { Clock } from "../../board/clock";
import { findGame } from "../../games/list";
import { identity } from "../../platform/api/identity";
import { checkPlayer } from "../../platform/api/player";
import type { TableView } from "../../platform/api/types";
import { route } from "../../platform/router";
import { t } from "../../text";
import { Summons } from "../../ui/dialog";
import { Company } from "../../ui/name";
import { isMe } from "../common/me";
import { Notice } from "../common/notice";
import { BoardScreen } from "./board-screen";
import { TableDialogs } from "./dialogs";
import { Doorstep, PasswordPrompt } from "./doorstep";
import { ownSeat } from "./seats";
import { Session } from "./session";
import type { DialogName } from "./table-props";
import { Gone, TurnedAway, WayToClub } from "./turned-away";
import { useSeat } from "./use-seat";
import { WaitingRoom } from "./waiting-room";

function ConnectionStatus({ session, table }: { session: Session; table: TableView }) {
  const paused = table.paused ? t.table.paused : null;
  const lost = session.movesUnderWay.value > 0 ? t.table.moveUnconfirmed : t.table.reconnecting;
  const text = session.hub.answers.value ? paused : lost;
  return <div role="status">{text && <p class="connection-status">{text}</p>}</div>;
}

function YourTurn({ session }: { session: Session }) {
  return (
    <>
      {t.table.yourTurn}
      <Clock deadline={session.deadline.value} />
    </>
  );
}

function Visit({ code, token }: { code: string; token: string }) {
  const session = useMemo(() => {
    const { query } = route.peek();
    const invite = query.get("invite");
    return new Session(code, token, invite ? { invite } : null, query.get("as") === "quick");
  }, []);
  const [dialog, open] = useState<DialogName | null>(null);
  const table = session.table.value;
  const refusal = session.hub.refusal.value;

  useEffect(() => {
    session.hub.open();
    return () => session.close();
  }, []);
  // The player may have taken a new name on another device.
  const ownName = table && [...table.seats, ...table.spectators].find(isMe)?.name;
  useEffect(() => {
    if (ownName && ownName !== identity.peek()?.name) void checkPlayer();
  }, [ownName]);
  useSeat(session, table);

  if (refusal === "wrong_password") return <PasswordPrompt session={session} />;
  if (refusal === "not_found") return <Gone club={table?.club} />;
  if (refusal === "closed_by_operator") {
    return (
      <Notice title={t.operator.closedTable}>
        <p class="help">{t.operator.closedTableHelp}</p>
        <WayToClub club={table?.club} />
      </Notice>
    );
  }
  if (refusal) return <TurnedAway session={session} refusal={refusal} />;
  if (!table) {
    return (
      <Notice title={t.table.connecting}>
        {session.hub.failures.value > 0 && <p class="help error">{t.lobby.unreachable}</p>}
      </Notice>
    );
  }
  const game = findGame(table.game);
  if (!game) return <Notice title={t.common.crashed} />;

  const props = { session, table, game, open };
  const atBoard = table.state === "playing" || (session.atBoard.value && session.hand.value);
  const isOwnTurn = !!session.prompt.value && !ownSeat(table)?.autoPlay;
  return (
    <Company.Provider value={session.names.value}>
      <Summons.Provider value={isOwnTurn && <YourTurn session={session} />}>
        {atBoard ? <BoardScreen {...props} /> : <WaitingRoom {...props} />}
        <TableDialogs {...props} dialog={dialog} />
      </Summons.Provider>
      <ConnectionStatus session={session} table={table} />
    </Company.Provider>
  );
}

export function TablePage({ code }: { code: string }) {
  const token = identity.value?.token;
  return token ? <Visit key={token} code={code} token={token} /> : <Doorstep code={code} />;
}
