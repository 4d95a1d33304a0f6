import { useState } from "preact/hooks";
import type { Game } from "../../board/game";
import { findGame, games } from "../../games/list";
import { PASSWORD_MAX } from "../../platform/api/limits";
import type { TableOptions } from "../../platform/api/types";
import { store } from "../../platform/storage";
import { t } from "../../text";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Choice, Switch, TextField } from "../../ui/fields";
import { nameProblem } from "../shared/name-form";

const HAND_COUNTS = [1, 3, 6, 10, 20, 50];
const TURN_SECONDS = [10, 15, 25, 40, 60, 120];

const defaultsOf = (game: Game): TableOptions => ({
  game: game.id,
  private: false,
  ...game.defaults,
});

function lastChoice(game: Game): TableOptions {
  const saved = store.load<TableOptions>(`create:${game.id}`);
  return { ...defaultsOf(game), ...saved, rules: { ...game.defaults.rules, ...saved?.rules } };
}

interface Props {
  onCreate(options: TableOptions): void;
  onClose(): void;
}

export function CreateDialog({ onCreate, onClose }: Props) {
  const [game, setGame] = useState(findGame(store.load("create") ?? "") ?? (games[0] as Game));
  const [options, setOptions] = useState(() => lastChoice(game));
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const set = (change: Partial<TableOptions>) => setOptions({ ...options, ...change });
  const seatCounts = Array.from(
    { length: game.maxSeats - game.minSeats + 1 },
    (_, i) => game.minSeats + i,
  );

  const create = () => {
    store.save("create", game.id);
    store.save(`create:${game.id}`, options);
    onCreate({ ...options, name: name.trim() || undefined, password: password || undefined });
  };
  const footer = (
    <div class="button-row">
      <Button class="plain" onClick={() => setOptions(defaultsOf(game))}>
        {t.create.reset}
      </Button>
      <Button primary class="create-button" disabled={!!nameProblem(name)} onClick={create}>
        {t.lobby.create}
      </Button>
    </div>
  );

  return (
    <Dialog title={t.lobby.create} class="wide" footer={footer} onClose={onClose}>
      <div class="create-form">
        <Choice
          label={t.create.game}
          options={games.map(({ id }) => id)}
          value={game.id}
          nameOf={(id) => findGame(id)?.text.name ?? id}
          onChange={(id) => {
            const chosen = findGame(id) ?? game;
            setGame(chosen);
            setOptions(lastChoice(chosen));
          }}
        />
        <Choice
          label={t.create.hands}
          options={HAND_COUNTS}
          value={options.hands}
          onChange={(hands) => set({ hands })}
        />
        {seatCounts.length > 1 && (
          <Choice
            label={t.create.seats}
            options={seatCounts}
            value={options.seats}
            onChange={(seats) => set({ seats })}
          />
        )}
        <game.RulesForm rules={options.rules} onChange={(rules) => set({ rules })} />
        <Choice
          label={t.create.turnSeconds}
          options={TURN_SECONDS}
          value={options.turnSeconds}
          onChange={(turnSeconds) => set({ turnSeconds })}
        />
        <Switch
          label={t.create.private}
          help={t.create.privateHelp}
          checked={options.private}
          onChange={(checked) => set({ private: checked })}
        />
        <TextField
          label={t.create.name}
          placeholder={t.create.namePlaceholder}
          value={name}
          error={nameProblem(name)}
          onText={setName}
        />
        <TextField
          label={t.create.password}
          help={t.create.passwordHelp}
          value={password}
          maxLength={PASSWORD_MAX}
          autocapitalize="off"
          onText={setPassword}
        />
      </div>
    </Dialog>
  );
}
