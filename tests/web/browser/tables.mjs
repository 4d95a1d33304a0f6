// Tables set up through the API, for tests that are about something else.
import { closeAll, seatTable, startMatch } from "../../support/players.mjs";
import { Visitor } from "./browser.mjs";

/**
 * A hand of Dou Dizhu in which the visitor is the landlord and about to lead. `own` is a second
 * connection of the same player, and `others` are the farmers in playing order.
 */
export async function dealTo(server, browser, { url = server.url, ...options } = {}) {
  const choices = { game: "doudizhu", hands: 1, turnSeconds: 300, rules: { bidding: "random" } };
  const { code, clients } = await seatTable(server, { ...choices, private: true });
  await startMatch(clients);
  const { landlord } = clients[0].game;
  const [own, ...others] = [0, 1, 2].map((i) => clients[(landlord + i) % 3]);
  const visitor = await Visitor.arrive(browser, url, { player: own.player, ...options });
  await visitor.open(`table/${code}`);
  await visitor.page.waitForSelector(".actions");
  const finish = () => Promise.all([visitor.leave(), closeAll(clients)]);
  return { code, visitor, own, others, clients, finish };
}
