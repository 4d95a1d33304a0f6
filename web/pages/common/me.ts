import { identity } from "../../platform/api/identity";
import type { Person } from "../../platform/api/types";

export const isMe = (person: Person | null | undefined) =>
  !!person && person.id === identity.value?.id;

/** The seat in which this device's player was dealt a hand, or null. */
export function seatAmong(players: (Person | null)[]): number | null {
  const seat = players.findIndex(isMe);
  return seat < 0 ? null : seat;
}
