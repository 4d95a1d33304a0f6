// What a table's view says about its seats and people.
import type { Person, Seat, TableView } from "../../platform/api/types";
import { isMe } from "../common/me";

export const ownSeat = (table: TableView) => (table.you === null ? null : table.seats[table.you]);

export const seated = (table: TableView) => table.seats.filter((seat): seat is Seat => !!seat);

export const seatOf = (table: TableView, { id }: Person) =>
  seated(table).find((seat) => seat.id === id);

export const freeSeats = (table: TableView) => table.seats.length - seated(table).length;

/** At a quick table a newcomer may also take a bot's seat. */
export const hasRoom = (table: TableView) =>
  table.seats.some((seat) => !seat || (table.quick && seat.bot));

/** Those whom a `Start` by the viewer would have to wait for. */
export const unreadyGuests = (table: TableView) =>
  seated(table).filter(
    (seat) => !seat.ready && !seat.bot && !isMe(seat) && seat.id !== table.owner.id,
  );

/** The table is the viewer's own. A club's admins have `youOwner` too, but it is not theirs. */
export const isYours = (table: TableView) => isMe(table.owner);

/** Whether the viewer may free this person's seat, or remove them. */
export const mayUnseat = (table: TableView, person: Person) =>
  table.youHost && !isMe(person) && (table.youOwner || person.id !== table.owner.id);

/** Who gets the table if its owner leaves now. */
export function heirOf(table: TableView) {
  const others = seated(table).filter((seat) => !seat.bot && !seat.leaving && !isMe(seat));
  return others.find(({ online }) => online) ?? others[0];
}

/** The ledger, without those whose only deals were passed out. */
export const rankedOf = (table: TableView) => table.standings.filter(({ hands }) => hands > 0);

/** A match is over, and the table is still set for the game that it was. */
export const hasResult = (table: TableView) =>
  table.state === "waiting" && table.handsPlayed > 0 && table.dealt !== null;

export const everyoneAt = (table: TableView): (Person | null)[] => [
  table.owner,
  ...table.removed,
  ...table.spectators,
  ...table.standings,
  ...(table.dealt ?? []),
  ...table.seats,
];
