import type { TableView } from "../../platform/api/types";

export const ownSeat = (table: TableView) => (table.you === null ? null : table.seats[table.you]);

export const freeSeats = (table: TableView) => table.seats.filter((seat) => !seat).length;

export const unreadyGuests = (table: TableView) =>
  table.seats.filter((seat) => seat && !seat.bot && !seat.host && !seat.ready).length;
