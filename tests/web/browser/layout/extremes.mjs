// The longest names and the largest numbers that the server accepts (see docs/rules.md).

const WIDE = "W".repeat(24);
const CHINESE = "山楂树下那只名字特别长而且从来不肯叫地主的大花猫";

/** Pairs of namesakes, who get tags, and then a short name and one with spaces. */
const NAMES = [WIDE, WIDE, CHINESE, CHINESE, "Bartholomew the Magnific", "青团🍡"];
export const nameAt = (index) => NAMES[index % NAMES.length];

export const MESSAGE = `${CHINESE} ${WIDE} `.repeat(4);
export const BASE = 1_000_000;
export const HANDS = 1000;

/** A whole match of Niu Niu at the highest stakes comes to sixteen digits. */
const LARGEST = 3_588_888_888_888_888;
/** A number is at its widest just before it is rounded to a larger unit, so each length is here. */
const SCORES = [-LARGEST, 8_888_888, -88_888, 888_888_888_888, -888_888, 88_888_888];
export const scoreAt = (index) => SCORES[index % SCORES.length];

/** `count` players, of whom `players` are the first. */
export async function addPlayers(server, count, ...players) {
  while (players.length < count) players.push(await server.addPlayer(nameAt(players.length)));
  return players;
}

/** From now on the page finds such scores in every answer of the HTTP API. */
export function inflateScores(page) {
  return page.route(/\/api\/(players\/me\/|matches\/|clubs\/.+\/)/, async (route) => {
    const response = await route.fetch().catch(() => null);
    const text = await response?.text().catch(() => null);
    if (!text) return route.abort().catch(() => {});
    let count = 0;
    const json = JSON.parse(text, (key, value) => {
      if (key === "score" || key === "points") return scoreAt(count++);
      const isList = key === "scores" || key === "totals";
      return isList ? value.map((_, i) => scoreAt(value.length - 1 - i)) : value;
    });
    await route.fulfill({ response, json });
  });
}
