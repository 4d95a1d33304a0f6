// Play in a club, for its page to show.
import { closeAll, matchIsOver, startMatch } from "../../support/players.mjs";

/** A whole match of `people`, who then leave the table. Returns its ledger. */
export async function playAt(club, people, choices) {
  const code = await club.addTable(people[0], { seats: people.length, ...choices });
  const clients = [];
  for (const person of people) clients.push(await club.seat(person, code));
  await startMatch(clients);
  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  const { standings } = clients[0].table;
  for (const client of clients) await client.call("Stand");
  await closeAll(clients);
  return standings;
}

/** As on coming back to the page, which asks the server at once. */
export const pollNow = ({ page }) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
