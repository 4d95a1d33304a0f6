import { useState } from "preact/hooks";
import { defaultsOf, formOf, offerOf, offers } from "../../platform/api/offers";
import type { Offer, TableOptions } from "../../platform/api/types";
import { store } from "../../platform/storage";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { checkFields, TextField } from "../../ui/fields";
import { nameProblem, passwordProblem } from "./name-form";
import { TableForm } from "./table-form";

const freshChoice = (offer: Offer): TableOptions => ({ ...defaultsOf(offer), private: true });

/** Everything but the listing: strangers are let in only by a choice made for this table. */
function lastChoice(offer: Offer): TableOptions {
  const fresh = freshChoice(offer);
  const saved = store.load<TableOptions>(`create:${offer.name}`);
  const last = { ...fresh, ...saved, rules: { ...fresh.rules, ...saved?.rules }, private: true };
  return formOf(last.game, last.seats, last.rules) ? last : fresh;
}

interface Props {
  /** A club's table has no password, and is never listed. */
  forClub?: boolean;
  /** The choices to begin with, in place of this device's last. */
  usual?: TableOptions;
  onCreate(options: TableOptions): void;
  onClose(): void;
}

export function CreateDialog({ forClub, usual, onCreate, onClose }: Props) {
  const [chosen, setOptions] = useState(usual);
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const offer = offerOf(chosen?.game ?? store.load("create") ?? "") ?? offers.value[0];
  if (!offer) {
    return (
      <Dialog title={t.lobby.create} class="wide" onClose={onClose}>
        <p class="empty">{t.common.loading}</p>
      </Dialog>
    );
  }
  const options = chosen ?? lastChoice(offer);

  const create = () => {
    if (!checkFields()) return;
    store.save("create", options.game);
    store.save(`create:${options.game}`, options);
    onCreate({ ...options, name: name.trim() || undefined, password: password || undefined });
  };
  const footer = (
    <div class="button-row">
      <Button class="plain" onClick={() => setOptions(freshChoice(offer))}>
        {t.create.reset}
      </Button>
      <Button primary class="create-button" onClick={create}>
        {t.lobby.create}
      </Button>
    </div>
  );

  return (
    <Dialog title={t.lobby.create} class="wide" footer={footer} onClose={onClose}>
      <TableForm
        options={options}
        mayList={!forClub}
        choicesFor={(other) => (other.name === usual?.game ? usual : lastChoice(other))}
        onChange={setOptions}
      >
        <TextField
          label={t.create.name}
          placeholder={t.create.namePlaceholder}
          value={name}
          error={nameProblem(name)}
          onText={setName}
        />
        {!forClub && (
          <TextField
            label={t.create.password}
            help={t.create.passwordHelp}
            value={password}
            error={passwordProblem(password)}
            autocapitalize="off"
            onText={setPassword}
          />
        )}
      </TableForm>
    </Dialog>
  );
}
