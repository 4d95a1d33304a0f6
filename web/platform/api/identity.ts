// Who plays in this browser. There is no sign-up: the token is the player. player.ts changes it.
import { computed, signal } from "@preact/signals";
import { storedSignal } from "../storage";
import type { Identity } from "./types";

/** Kept whatever the server says. Until it has answered, one from the cookie has only its token. */
export const savedPlayer = storedSignal<Identity | null>("player", null);

/** The tokens of those who played here before, latest first. */
export const earlierTokens = storedSignal<string[]>("earlierTokens", []);

/** The token that the server has last refused. It may have been started on the wrong data. */
export const refusedToken = signal<string | null>(null);

/** The saved player, unless the server does not know them just now. */
export const identity = computed(() => {
  const player = savedPlayer.value;
  return player && player.token !== refusedToken.value ? player : null;
});

export function noteRefusal(token: string | undefined) {
  if (token && token === savedPlayer.peek()?.token) refusedToken.value = token;
}

/** The token of a player whom the operator has banned, for as long as the server says so. */
export const bannedToken = signal<string | null>(null);

export const isBanned = computed(() => identity.value?.token === bannedToken.value);

export function noteBan(token: string | undefined) {
  if (token && token === savedPlayer.peek()?.token) bannedToken.value = token;
}

/** The server has shown that a new player needs an invite. */
export const byInvitation = signal(false);
