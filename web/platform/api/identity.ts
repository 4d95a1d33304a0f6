import { storedSignal } from "../storage";
import type { Identity } from "./types";

/** The player on this device. There is no sign-up: the token is the player. */
export const identity = storedSignal<Identity | null>("player", null);

/** Outlives the token, so that a player whom the server has forgotten need not type it again. */
export const lastName = storedSignal("name", "");

export function setIdentity(player: Identity | null) {
  if (player) lastName.value = player.name;
  identity.value = player;
}
