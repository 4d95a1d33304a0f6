// What a host chooses for a table, when making it and between its matches.
import type { ComponentChildren } from "preact";
import type { Game } from "../../board/game";
import { findGame, games } from "../../games/list";
import { formOf, offerOf } from "../../platform/api/offers";
import type { Form, Offer, TableOptions } from "../../platform/api/types";
import { t } from "../../text";
import { Choice, Switch } from "../../ui/fields";

const HAND_COUNTS = [1, 3, 6, 10, 20, 50];
const TURN_SECONDS = [10, 15, 25, 40, 60, 120];

/** A table that a program made may have a value that the form does not offer. */
const including = (usual: number[], value: number) =>
  [...new Set([...usual, value])].sort((a, b) => a - b);

interface Props {
  options: TableOptions;
  /** Whether the table may be put in the lobby's list, or taken from it. */
  mayList: boolean;
  onChange(options: TableOptions): void;
  /** The choices to begin with when another game is picked. */
  choicesFor(offer: Offer): Omit<TableOptions, "game" | "private">;
  /** Further fields. */
  children: ComponentChildren;
}

export function TableForm({ options, mayList, onChange, choicesFor, children }: Props) {
  const game = findGame(options.game) as Game;
  const offer = offerOf(game.id);
  if (!offer) return <p class="empty">{t.common.loading}</p>;
  const form = formOf(game.id, options.seats, options.rules);
  const set = (change: Partial<TableOptions>) => onChange({ ...options, ...change });
  const pick = (id: string) =>
    onChange({ ...choicesFor(offerOf(id) ?? offer), game: id, private: options.private });
  const pickForm = ({ seats, rules }: Form) =>
    set({ seats, rules: { ...options.rules, ...rules } });
  const { min, max } = offer.seats;
  const seatCounts = Array.from({ length: max - min + 1 }, (_, i) => min + i);
  const allowed = Object.fromEntries(offer.options.map((option) => [option.name, option]));
  return (
    <div class="create-form">
      <Choice
        label={t.create.game}
        options={games.map(({ id }) => id)}
        value={game.id}
        nameOf={(id) => findGame(id)?.text.name ?? id}
        onChange={pick}
      />
      {game.FormChoice && form && (
        <game.FormChoice forms={offer.forms} value={form} onChange={pickForm} />
      )}
      {mayList && (
        <Switch
          label={t.create.listed}
          help={options.private ? t.create.privateHelp : t.create.listedHelp}
          checked={!options.private}
          onChange={(listed) => set({ private: !listed })}
        />
      )}
      <Choice
        label={t.create.hands}
        options={including(HAND_COUNTS, options.hands)}
        value={options.hands}
        onChange={(hands) => set({ hands })}
      />
      {!game.FormChoice && seatCounts.length > 1 && (
        <Choice
          label={t.create.seats}
          options={seatCounts}
          value={options.seats}
          onChange={(seats) => set({ seats })}
        />
      )}
      <game.RulesForm
        rules={options.rules}
        allowed={allowed}
        onChange={(rules) => set({ rules })}
      />
      <Choice
        label={t.create.turnSeconds}
        options={including(TURN_SECONDS, options.turnSeconds)}
        value={options.turnSeconds}
        onChange={(turnSeconds) => set({ turnSeconds })}
      />
      {children}
    </div>
  );
}
