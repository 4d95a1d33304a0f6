// Keeps the player: the same in every tab, in storage and in the cookie, and as the server has them.
// Only forgetPlayer lets go of a token.
import { batch, signal } from "@preact/signals";
import { heldInvite, route } from "../router";
import { storageWorks } from "../storage";
import { exchangeCookie } from "./cookie";
import { takeInstalledToken } from "./home-screen";
import { api } from "./http";
import {
  bannedToken,
  earlierTokens,
  identity,
  isBanned,
  refusedToken,
  savedPlayer,
} from "./identity";
import type { Identity } from "./types";

const CHECK_MS = 4000;

/** Neither storage nor the cookie works, so the player lasts only as long as the page. */
export const keepsNothing = signal(false);

/** Those who played in this browser before, and whom the server knows. */
export const earlierPlayers = signal<Identity[]>([]);

function allTokens(): string[] {
  const present = savedPlayer.peek();
  return [...(present ? [present.token] : []), ...earlierTokens.peek()];
}

function makePresent(player: Identity) {
  batch(() => {
    earlierTokens.value = allTokens().filter((token) => token !== player.token);
    earlierPlayers.value = earlierPlayers.peek().filter(({ token }) => token !== player.token);
    savedPlayer.value = player;
  });
}

/** Storage and the cookie each get what only the other has. Storage says who is present. */
async function reconcile() {
  const known = allTokens();
  const kept = await exchangeCookie(storageWorks && known.length > 0 ? known : undefined);
  // The answer is out of date if the player has changed meanwhile.
  if (!kept || allTokens().join() !== known.join()) return;
  const [first] = kept.tokens;
  const isNews = storageWorks ? known.length === 0 : first !== savedPlayer.peek()?.token;
  if (first && isNews) makePresent({ id: "", name: "", token: first });
  const missing = kept.tokens.filter((token) => !allTokens().includes(token));
  if (missing.length > 0) earlierTokens.value = [...earlierTokens.peek(), ...missing];
}

export async function findEarlierPlayers() {
  const ask = async (token: string) => ({ ...(await api.whoIs(token)), token });
  const found = await Promise.all(earlierTokens.peek().map((t) => ask(t).catch(() => null)));
  earlierPlayers.value = found.filter(
    (player): player is Identity => !!player && earlierTokens.peek().includes(player.token),
  );
}

/** Asks the server whether it knows the player, and by what name. */
export async function checkPlayer() {
  const asked = savedPlayer.peek();
  const answer = asked && (await api.whoIs(asked.token).catch(() => null));
  if (asked && answer && savedPlayer.peek() === asked) {
    batch(() => {
      if (answer.id !== asked.id || answer.name !== asked.name || answer.avatar !== asked.avatar)
        savedPlayer.value = { ...answer, token: asked.token };
      refusedToken.value = bannedToken.value = null;
    });
  }
  if (!identity.peek()) await findEarlierPlayers();
}

/** Whoever was present stays in this browser, as an earlier player. */
export async function continueAs(player: Identity) {
  batch(() => {
    makePresent(player);
    refusedToken.value = null;
  });
  await exchangeCookie(allTokens());
}

/** Makes a player, unless it turns out that this browser has one, as from another tab. */
export async function signUp(name: string, avatar?: number) {
  await reconcile();
  await checkPlayer();
  if (identity.peek()) return;
  const player = await api.createPlayer(name, avatar, heldInvite.peek());
  if (!identity.peek()) await continueAs(player);
}

export async function renamePlayer(name: string, avatar?: number) {
  const changed = await api.rename(name, avatar);
  const player = savedPlayer.peek();
  if (player?.id === changed.id) savedPlayer.value = { ...player, ...changed };
}

export async function forgetPlayer({ token }: Identity) {
  await api.forget(token);
  if (savedPlayer.peek()?.token === token) savedPlayer.value = null;
  await exchangeCookie(allTokens(), token);
}

async function findOutIfAnythingIsKept() {
  await exchangeCookie([]);
  keepsNothing.value = (await exchangeCookie())?.found === false;
}

async function refresh() {
  await reconcile();
  await checkPlayer();
}

/** Resolves once it is known who is playing, as far as that can be found out. */
export async function keepPlayer() {
  const wasSaved = savedPlayer.peek() !== null;
  const token = takeInstalledToken();
  if (token && !wasSaved) makePresent({ id: "", name: "", token });
  const refreshed = refresh();
  if (!storageWorks) void refreshed.then(findOutIfAnythingIsKept);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setInterval(() => {
    // A table tells its people of a new name by itself.
    const isTold = route.peek().page === "table" && identity.peek()?.id && !isBanned.peek();
    if (!document.hidden && !isTold) void checkPlayer();
  }, CHECK_MS);
  if (!wasSaved) await refreshed;
}
