// What a visitor is asked before being let in: a nickname, and a password if the table has one.
import { useState } from "preact/hooks";
import { gameTitle } from "../../games/list";
import { api } from "../../platform/api/http";
import { signUp } from "../../platform/api/player";
import { toRefusal } from "../../platform/api/refusal";
import { route } from "../../platform/router";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Form, TextField } from "../../ui/fields";
import { useLoaded } from "../../ui/hooks";
import { NameForm } from "../common/name-form";
import { Notice } from "../common/notice";
import type { Session } from "./session";
import { Gone } from "./turned-away";

export function Doorstep({ code }: { code: string }) {
  const { value: table, error } = useLoaded(() => api.table(code));
  if (error && toRefusal(error).code === "not_found") return <Gone />;
  if (table?.locked) return <Notice title={t.errors.table_locked ?? ""} />;
  const game = table && "game" in table && gameTitle(table);
  const watches = route.value.query.get("as") === "watch";
  return (
    <Notice title={table && game ? t.room.invited(table.name || code, game) : t.player.askName}>
      <p class="help">{t.player.askNameHelp}</p>
      <NameForm action={watches ? t.lobby.watch : t.player.enter} onName={signUp} />
    </Notice>
  );
}

export function PasswordPrompt({ session }: { session: Session }) {
  const tried = session.key && "password" in session.key ? session.key.password : null;
  const [password, setPassword] = useState(tried ?? "");
  const wasIn = session.table.value !== null;
  const hadInvite = !!session.key && "invite" in session.key;
  const title = wasIn ? t.room.shutOut : hadInvite ? t.room.oldInvite : t.room.enterPassword;
  const submit = () => {
    session.key = { password };
    void session.hub.connect();
  };
  return (
    <Notice title={title}>
      <p class="help">{t.room.enterPasswordHelp}</p>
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
