import { useState } from "preact/hooks";
import { PASSWORD_MAX } from "../../platform/api/limits";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Form, Switch, TextField } from "../../ui/fields";
import { showToast } from "../../ui/toasts";
import { SeatList } from "./seat-list";
import type { TableProps } from "./table-props";

export function HostControls(props: TableProps) {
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
