import { useState } from "preact/hooks";
import type { Game } from "../../board/game";
import { identity } from "../../platform/api/identity";
import type { TableView } from "../../platform/api/types";
import { absolute, go, links } from "../../platform/router";
import { lastTable, soundOn } from "../../platform/settings";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Form, Switch, TextField } from "../../ui/fields";
import { LanguageButton } from "../../ui/language-button";
import { ShareLink } from "../../ui/share-link";
import { showToast } from "../../ui/toasts";
import { PASSWORD_MAX } from "../lobby/create-dialog";
import { ProfileDialog } from "../shared/profile-dialog";
import { ChatDialog } from "./chat";
import { ScoreSheet } from "./score-sheet";
import { SeatList } from "./seat-list";
import { ownSeat, type Session } from "./session";

export type DialogName =
  "menu" | "chat" | "invite" | "scores" | "rules" | "host" | "profile" | "leave";

/** What every screen and dialog of a table is given. */
export interface TableProps {
  session: Session;
  table: TableView;
  game: Game;
  open(dialog: DialogName | null): void;
}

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

export function Invitation({ table, game }: Pick<TableProps, "table" | "game">) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return (
    <ShareLink
      url={absolute(links.table(table.code, { invite: table.invite }))}
      title={t.room.invited(table.name, game.text.name)}
      help={isLocal ? t.room.inviteLocal : t.room.inviteHelp}
    />
  );
}

export function RuleChips({ table, game }: Pick<TableProps, "table" | "game">) {
  const facts = [
    ...game.describeRules(table.rules),
    t.common.hands(table.hands),
    t.common.seconds(table.turnSeconds),
    table.private && t.create.private,
    table.hasPassword && t.lobby.needsPassword,
    table.locked && t.lobby.locked,
    table.watchers > 0 && t.room.watchers(table.watchers),
  ];
  return (
    <ul class="chips">
      {facts.filter(Boolean).map((fact) => (
        <li class="chip" key={fact}>
          {fact}
        </li>
      ))}
    </ul>
  );
}

function Menu(props: TableProps) {
  const { session, table, game, open } = props;
  const seat = ownSeat(table);
  const stand = () => {
    open(null);
    void session.ask("Stand");
  };
  return (
    <>
      <RuleChips table={table} game={game} />
      <div class="menu-grid">
        <Button icon="sheet" onClick={() => open("scores")}>
          {t.table.scoreSheet}
        </Button>
        <Button icon="invite" onClick={() => open("invite")}>
          {t.room.invite}
        </Button>
        <Button icon="book" onClick={() => open("rules")}>
          {t.common.rules}
        </Button>
        <Button icon="person" onClick={() => open("profile")}>
          {t.player.profile}
        </Button>
        {table.youHost && (
          <Button icon="lock" onClick={() => open("host")}>
            {t.room.hostControls}
          </Button>
        )}
        {seat && !seat.leaving && (
          <Button icon="eye" onClick={stand}>
            {t.room.stand}
          </Button>
        )}
      </div>
      <Switch
        label={t.table.sound}
        checked={soundOn.value}
        onChange={(checked) => {
          soundOn.value = checked;
        }}
      />
      {game.Settings && <game.Settings />}
      <div class="button-row">
        <LanguageButton />
        <Button icon="leave" onClick={() => requestLeave(props)}>
          {t.table.leave}
        </Button>
      </div>
    </>
  );
}

function HostControls(props: TableProps) {
  const { session, table } = props;
  const [password, setPassword] = useState("");
  const savePassword = async () => {
    if (await session.ask("SetPassword", password)) showToast(t.room.passwordSaved);
  };
  return (
    <>
      {table.state === "playing" && <SeatList {...props} />}
      <Switch
        label={t.room.lock}
        help={t.room.lockHelp}
        checked={table.locked}
        onChange={(locked) => session.ask("Lock", locked)}
      />
      <Form onSubmit={savePassword}>
        <TextField
          label={t.room.setPassword}
          help={t.room.setPasswordHelp}
          value={password}
          maxLength={PASSWORD_MAX}
          autocapitalize="off"
          onText={setPassword}
        />
        <Button type="submit">{t.common.save}</Button>
      </Form>
    </>
  );
}

function LeaveQuestion(props: TableProps) {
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

export function TableDialogs({ dialog, ...props }: TableProps & { dialog: DialogName | null }) {
  const { session, table, game } = props;
  const close = () => props.open(null);
  if (dialog === null) return null;
  if (dialog === "chat") return <ChatDialog session={session} onClose={close} />;
  if (dialog === "profile") {
    // A table takes a new name from the next connection.
    const reconnect = () => session.hub.connect();
    const player = identity.value;
    return player && <ProfileDialog player={player} onRenamed={reconnect} onClose={close} />;
  }
  const code = `${t.lobby.code} ${table.code}`;
  const { title, Body, shape } = {
    menu: { title: code, Body: Menu, shape: "menu" },
    invite: { title: code, Body: Invitation, shape: "" },
    scores: { title: t.table.scoreSheet, Body: ScoreSheet, shape: "wide" },
    rules: { title: game.text.name, Body: game.Guide, shape: "wide" },
    host: { title: t.room.hostControls, Body: HostControls, shape: "" },
    leave: { title: t.table.leaveTitle, Body: LeaveQuestion, shape: "" },
  }[dialog];
  return (
    <Dialog key={dialog} title={title} class={shape} onClose={close}>
      <Body {...props} />
    </Dialog>
  );
}
