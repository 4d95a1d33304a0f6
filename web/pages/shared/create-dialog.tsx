import { useState } from "preact/hooks";
import type { Game } from "../../board/game";
import { findGame, games } from "../../games/list";
import type { TableOptions } from "../../platform/api/types";
import { store } from "../../platform/storage";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { checkFields, TextField } from "../../ui/fields";
import { nameProblem, passwordProblem } from "./name-form";
import { TableForm } from "./table-form";

const defaultsOf = (game: Game): TableOptions => ({
  game: game.id,
  private: true,
  ...game.defaults,
});

/** Everything but the listing: strangers are let in only by a choice made for this table. */
function lastChoice(game: Game): TableOptions {
  const saved = store.load<TableOptions>(`create:${game.id}`);
  const rules = { ...game.defaults.rules, ...saved?.rules };
  return { ...defaultsOf(game), ...saved, rules, private: true };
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
  const [options, setOptions] = useState(
    () => usual ?? lastChoice(findGame(store.load("create") ?? "") ?? (games[0] as Game)),
  );
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");

  const create = () => {
    if (!checkFields()) return;
    store.save("create", options.game);
    store.save(`create:${options.game}`, options);
    onCreate({ ...options, name: name.trim() || undefined, password: password || undefined });
  };
  const footer = (
    <div class="button-row">
      <Button class="plain" onClick={() => setOptions(defaultsOf(findGame(options.game) as Game))}>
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
        choicesFor={(game) => (game.id === usual?.game ? usual : lastChoice(game))}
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
