// The host's means to run the table. A stand-in is shown only those that they may use.
import { useState } from "preact/hooks";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { checkFields, Form, Switch, TextField } from "../../ui/fields";
import { useTask } from "../../ui/hooks";
import { showToast } from "../../ui/toasts";
import { passwordProblem } from "../common/name-form";
import { Question } from "../common/question";
import { SeatList } from "./seat-list";
import { freeSeats } from "./seats";
import type { TableProps } from "./table-props";

function PasswordForm({ session, table }: TableProps) {
  const [password, setPassword] = useState("");
  const run = useTask();
  const change = (text: string) =>
    run(async () => {
      await session.hub.call("SetPassword", text);
      setPassword("");
      showToast(text ? t.room.passwordSaved : t.host.passwordRemoved);
    });
  return (
    <Form onSubmit={() => password && checkFields() && change(password)}>
      <TextField
        label={t.room.setPassword}
        help={t.room.setPasswordHelp}
        value={password}
        error={passwordProblem(password)}
        autocapitalize="off"
        onText={setPassword}
      />
      <div class="button-row">
        <Button type="submit" disabled={!password}>
          {t.host.setPassword}
        </Button>
        {table.hasPassword && <Button onClick={() => change("")}>{t.host.removePassword}</Button>}
      </div>
    </Form>
  );
}

export function HostControls(props: TableProps) {
  const { session, table, open } = props;
  const isPlaying = table.state === "playing";
  return (
    <>
      {!table.youOwner && (
        <p class="help">{t.host.youStandIn(session.names.value.of(table.owner))}</p>
      )}
      <div class="button-row">
        <Button icon="people" onClick={() => open("people")}>
          {t.people.title}
        </Button>
        {isPlaying ? (
          <Button disabled={table.ending} onClick={() => open("endMatch")}>
            {table.ending ? t.host.ending : t.host.endMatch}
          </Button>
        ) : (
          <Button icon="turn" onClick={() => open("configure")}>
            {t.host.configure}
          </Button>
        )}
      </div>
      {isPlaying && freeSeats(table) > 0 && <SeatList {...props} />}
      <Switch
        label={t.room.lock}
        help={t.room.lockHelp}
        checked={table.locked}
        onChange={(locked) => session.ask("Lock", locked)}
      />
      {table.youOwner && !table.club && <PasswordForm {...props} />}
    </>
  );
}

export function EndMatchQuestion({ session, open }: TableProps) {
  const view = session.hand.value?.view;
  return (
    <Question
      lines={[view && !view.result ? t.host.endAfterHand : t.host.endNow]}
      yes={t.host.endMatch}
      onYes={async () => (await session.ask("EndMatch")) && open(null)}
      onNo={() => open(null)}
    />
  );
}

function unguessable(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** After a removal. A password that nobody knows leaves the invite link as the only way in. */
export function NewLinkOffer({ session, open }: TableProps) {
  const run = useTask();
  const renew = async () => {
    await session.hub.call("SetPassword", unguessable());
    open("invite");
  };
  return (
    <>
      <p>{t.people.newLinkWhy}</p>
      <p class="help">{t.people.newLinkHelp}</p>
      <div class="button-row">
        <Button onClick={() => open(null)}>{t.people.noNewLink}</Button>
        <Button primary onClick={() => run(renew)}>
          {t.people.newLink}
        </Button>
      </div>
    </>
  );
}
