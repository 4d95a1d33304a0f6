// From a link to a seat: a nickname if need be, then the connection, then the room or the board.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { findGame } from "../../games/list";
import { api } from "../../platform/api/http";
import { identity, setIdentity } from "../../platform/api/identity";
import { toRefusal } from "../../platform/api/refusal";
import type { TableView } from "../../platform/api/types";
import { links, redirect, route } from "../../platform/router";
import { lastTable } from "../../platform/settings";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Form, TextField } from "../../ui/fields";
import { useLoaded } from "../../ui/hooks";
import { showError, showToast } from "../../ui/toasts";
import { NameForm, signUp } from "../shared/name-form";
import { Notice } from "../shared/page";
import { BoardScreen } from "./board-screen";
import { type DialogName, TableDialogs } from "./dialogs";
import { Session } from "./session";
import { WaitingRoom } from "./waiting-room";

function Doorstep({ code }: { code: string }) {
  const { value: table, error } = useLoaded(() => api.table(code));
  if (error && toRefusal(error).code === "not_found") return <Notice title={t.room.gone} />;
  const game = table && findGame(table.game);
  const watches = route.value.query.get("as") === "watch";
  return (
    <Notice title={table && game ? t.room.invited(table.name, game.text.name) : t.player.askName}>
      <p class="help">{t.player.askNameHelp}</p>
      <NameForm action={watches ? t.lobby.watch : t.player.enter} onName={signUp} />
    </Notice>
  );
}

function PasswordPrompt({ session }: { session: Session }) {
  const tried = session.key && "password" in session.key ? session.key.password : null;
  const [password, setPassword] = useState(tried ?? "");
  const submit = () => {
    session.key = { password };
    void session.hub.connect();
  };
  return (
    <Notice title={t.room.enterPassword}>
      <Form onSubmit={submit}>
        <TextField
          label={t.create.password}
          value={password}
          error={password === tried ? t.errors.wrong_password : null}
          autocapitalize="off"
          onText={setPassword}
        />
        <Button primary type="submit" disabled={!password}>
          {t.player.proceed}
        </Button>
      </Form>
    </Notice>
  );
}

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
function useSeat(session: Session, table: TableView | null) {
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

function ConnectionStatus({ session, table }: { session: Session; table: TableView }) {
  const paused = table.paused ? t.table.paused : null;
  const text = session.hub.online.value ? paused : t.table.reconnecting;
  return <div role="status">{text && <p class="connection-status">{text}</p>}</div>;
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
  useEffect(() => {
    if (refusal === "unauthorized") setIdentity(null);
  }, [refusal]);
  useSeat(session, table);

  if (refusal === "wrong_password") return <PasswordPrompt session={session} />;
  if (refusal === "not_found") return <Notice title={t.room.gone} />;
  if (refusal) return <Notice title={t.errors[refusal] ?? t.common.failed} />;
  if (!table) return <Notice title={t.table.connecting} />;
  const game = findGame(table.game);
  if (!game) return <Notice title={t.common.crashed} />;

  const props = { session, table, game, open };
  const atBoard = table.state === "playing" || (session.atBoard.value && session.game.value);
  return (
    <>
      {atBoard ? <BoardScreen {...props} /> : <WaitingRoom {...props} />}
      <TableDialogs {...props} dialog={dialog} />
      <ConnectionStatus session={session} table={table} />
    </>
  );
}

export function TablePage({ code }: { code: string }) {
  const token = identity.value?.token;
  return token ? <Visit key={token} code={code} token={token} /> : <Doorstep code={code} />;
}
