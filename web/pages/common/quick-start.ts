// Looking for a quick table. The one that the server names may fill or close before we are there.
import { api } from "../../platform/api/http";
import type { Form } from "../../platform/api/types";
import { go, links, redirect } from "../../platform/router";

const TABLES_TRIED_MAX = 3;

let search: { game: string; form?: Form; tried: string[] } | null = null;

/** Without a form, the game's usual one. */
export async function quickStart(game: string, form?: Form) {
  const { code } = await api.quickStart(game, form, false);
  search = { game, form, tried: [code] };
  go(links.table(code, { as: "quick" }));
}

/**
 * Moves on from a table that had no seat for us: to another with people, and in the end to one of
 * our own. Returns false if it was not this page's search that led there.
 */
export async function tryAnotherTable(full: string): Promise<boolean> {
  if (!search?.tried.includes(full)) return false;
  const { game, form, tried } = search;
  const other = tried.length < TABLES_TRIED_MAX ? await api.quickStart(game, form, false) : null;
  const isNew = other && !tried.includes(other.code);
  const { code } = isNew ? other : await api.quickStart(game, form, true);
  search = isNew ? { game, form, tried: [...tried, code] } : null;
  redirect(links.table(code, { as: "quick" }));
  return true;
}
