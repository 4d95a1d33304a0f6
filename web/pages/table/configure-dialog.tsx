// Other rules or another game for the same people, with no new invitation.
import { useState } from "preact/hooks";
import { defaultsOf, formsFixSeats } from "../../platform/api/offers";
import type { Offer, TableOptions } from "../../platform/api/types";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { checkFields, TextField } from "../../ui/fields";
import { useTask } from "../../ui/hooks";
import { nameProblem } from "../common/name-form";
import { TableForm } from "../common/table-form";
import { seated } from "./seats";
import type { TableProps } from "./table-props";

export function ConfigureDialog({ session, table, open }: TableProps) {
  const { game, hands, turnSeconds, rules } = table;
  const present = { game, hands, turnSeconds, rules, seats: table.seats.length };
  // A quick table is listed without anyone having chosen so, and is about to become an ordinary one.
  const [options, setOptions] = useState<TableOptions>({
    ...present,
    private: table.private || (table.quick && table.youOwner),
  });
  const [name, setName] = useState(table.name);
  const run = useTask();
  const people = seated(table).filter(({ bot }) => !bot).length;
  const unseated = people - options.seats;

  // Another game begins with room for everyone, as far as it has any.
  const choicesFor = (offer: Offer) => {
    if (offer.name === game) return present;
    const defaults = defaultsOf(offer);
    const seats = Math.min(Math.max(defaults.seats, people), offer.seats.max);
    const form = formsFixSeats(offer) ? offer.forms.find((each) => each.seats === seats) : null;
    return { ...defaults, seats, rules: { ...defaults.rules, ...form?.rules } };
  };
  const save = async () => {
    await session.hub.call("Configure", { ...options, name: name.trim() || undefined });
    open(null);
  };
  const footer = (
    <div class="configure-foot">
      <p class={unseated > 0 ? "help error" : "help"} role="status">
        {unseated > 0 ? t.host.mustWatch(unseated) : t.host.configureHelp}
      </p>
      <Button primary onClick={() => checkFields() && run(save)}>
        {t.common.save}
      </Button>
    </div>
  );

  return (
    <Dialog title={t.host.configure} class="wide" footer={footer} onClose={() => open(null)}>
      <TableForm
        options={options}
        mayList={table.youOwner && !table.club}
        choicesFor={choicesFor}
        onChange={setOptions}
      >
        <TextField
          label={t.create.name}
          placeholder={table.name}
          value={name}
          error={nameProblem(name)}
          onText={setName}
        />
      </TableForm>
    </Dialog>
  );
}
