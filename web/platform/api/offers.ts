// The games as the server offers them: their forms, options and defaults. The page has no copy.
import { signal } from "@preact/signals";
import { api } from "./http";
import type { Form, Offer, Rules, TableOptions } from "./types";

/** Empty until the server has answered. Nothing on the way to a table waits for that. */
export const offers = signal<Offer[]>([]);

export async function loadOffers() {
  offers.value = (await api.games()).games;
}

export const offerOf = (game: string) => offers.value.find(({ name }) => name === game);

export const findForm = (id: string) =>
  offers.value.flatMap(({ forms }) => forms).find((form) => form.id === id);

/** Whether the number of seats is part of the form, and not a choice beside it. */
export const formsFixSeats = ({ forms }: Offer) =>
  new Set(forms.map(({ seats }) => seats)).size > 1;

export function defaultsOf(offer: Offer): Omit<TableOptions, "private"> {
  const { name: game, seats, hands, turnSeconds, options } = offer;
  const rules = Object.fromEntries(options.map((option) => [option.name, option.default]));
  return { game, seats: seats.default, hands, turnSeconds, rules };
}

/** Rules that were stored before an option existed have its default. */
export function formOf(game: string, seats: number, rules: Rules): Form | undefined {
  const offer = offerOf(game);
  if (!offer) return undefined;
  const whole: Record<string, unknown> = { ...defaultsOf(offer).rules, ...rules };
  return offer.forms.find(
    (form) =>
      (form.seats === seats || !formsFixSeats(offer)) &&
      Object.entries(form.rules).every(([name, value]) => whole[name] === value),
  );
}
