// The calls and shapes of clubs, as in docs/api.md.
import { asPlayer } from "./http";
import type { Person, Standing, TableOptions, TableSummary } from "./types";

export type Role = "owner" | "admin" | "member";

export interface OwnClub {
  id: string;
  name: string;
  role: Role;
}

export interface Member extends Person {
  role: Role;
}

export interface FormerMember extends Person {
  removed: boolean;
  mergedInto?: string | null;
}

export interface ClubTable extends TableSummary {
  sitting: (Person | null)[];
}

export interface Club extends OwnClub {
  invite: string;
  members: Member[];
  former: FormerMember[];
  usual: Omit<TableOptions, "private"> | null;
  tables: ClubTable[];
}

export interface ClubStanding extends Person {
  hands: number;
  wins: number;
  points: number;
}

export interface RunningTotals {
  times: number[];
  members: (Person & { totals: number[] })[];
}

export interface ClubMatch {
  id: string;
  game: string;
  form: string;
  startedAt: number;
  finishedAt: number;
  hands: number;
  counted: boolean;
  standings: Standing[];
}

/** Which hands count. What is left out sets no bound. */
export interface Scope {
  /** A form's ID. */
  game?: string;
  from?: number;
  to?: number;
}

function query(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

const call = <T = object>(method: string, path: string, body?: object) =>
  asPlayer<T>(method, `clubs/${path}`, body);

export const clubs = {
  create: (name: string) => asPlayer<{ id: string }>("POST", "clubs", { name }),
  own: () => asPlayer<{ clubs: OwnClub[] }>("GET", "players/me/clubs"),
  get: (id: string) => call<Club>("GET", id),
  join: (id: string, invite: string) => call<OwnClub>("POST", `${id}/members`, { invite }),
  rename: (id: string, name: string) => call("PATCH", id, { name }),
  delete: (id: string) => call("DELETE", id),
  renewInvite: (id: string) => call("POST", `${id}/invite`),
  setRole: (id: string, player: string, role: Role) =>
    call("PATCH", `${id}/members/${player}`, { role }),
  remove: (id: string, player: string) => call("DELETE", `${id}/members/${player}`),
  merge: (id: string, player: string, from: string) =>
    call("POST", `${id}/members/${player}/merge`, { from }),
  standings: (id: string, scope: Scope) =>
    call<{ standings: ClubStanding[] }>("GET", `${id}/standings${query(scope)}`),
  csv: (id: string, scope: Scope) =>
    call<Blob>("GET", `${id}/standings${query({ ...scope, format: "csv" })}`),
  totals: (id: string, scope: Scope) => call<RunningTotals>("GET", `${id}/totals${query(scope)}`),
  matches: (id: string, cursor: string | null) =>
    call<{ matches: ClubMatch[]; next: string | null }>("GET", `${id}/matches${query({ cursor })}`),
  count: (id: string, match: string, counted: boolean) =>
    call("PATCH", `${id}/matches/${match}`, { counted }),
};
