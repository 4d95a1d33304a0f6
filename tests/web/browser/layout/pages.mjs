// The screens around the games: the lobby and its forms, the waiting room, the rules and a club.
import { Club } from "../../../support/clubs.mjs";
import { closeAll, connect } from "../../../support/players.mjs";
import { playAt } from "../clubs.mjs";
import { addPlayers, BASE, HANDS, inflateScores, MESSAGE, nameAt } from "./extremes.mjs";
import { MENU } from "./staged-table.mjs";

const button = (words) => `button:has-text("${words}")`;

/** A waiting table with the first of `players` as its host, and the last watching. */
async function gather(server, players, choices) {
  const options = { name: nameAt(0), hands: HANDS, turnSeconds: 300, ...choices };
  const code = await server.addTable(players[0], options);
  const clients = [];
  for (const player of players) clients.push(await connect(server, player, code));
  for (const client of clients.slice(0, -1)) await client.call("Sit");
  return { code, clients };
}

export async function tourRoom(walker, server) {
  const players = await addPlayers(server, 5, walker.player);
  const choices = { game: "niuniu", seats: 7, private: false, rules: { base: BASE } };
  const { code, clients } = await gather(server, players, choices);
  await clients[0].call("AddBot", "normal");
  await walker.open(`table/${code}`, ".seat-card");
  await clients[1].call("Say", MESSAGE);
  await walker.page.waitForSelector(".room-chat li");
  await walker.look("room");
  await walker.lookAtDialog("invite", ".room-banner button");
  await walker.lookAtDialog("people", button("People"), "button.person-row");
  await walker.lookAtDialog("configure", button("Change game or rules"));
  await walker.lookAtDialog("host", MENU, button("controls"));

  await walker.open("", ".way-back");
  await walker.page.waitForSelector(".table-row");
  await walker.look("lobby");
  const create = button("Create a table");
  await walker.lookAtDialog("create-doudizhu", create);
  await walker.lookAtDialog(
    "create-niuniu",
    create,
    ".create-form > :first-child input",
    "summary",
  );
  await walker.lookAtDialog("forms", button("Variants"));
  await walker.lookAtDialog("join", button("Join a table"));
  await walker.lookAtDialog("start-club", button("Start a club"));
  await walker.lookAtDialog("profile", ".profile-button", button("Show the private link"));
  for (const game of [
    "doudizhu",
    "doudizhu?form=doudizhu-4",
    "doudizhu?form=doudizhu-wild2-light",
    "niuniu",
  ]) {
    await walker.open("", ".game-tile");
    await walker.open(`rules/${game}`, ".page .card");
    await walker.look(`rules-${game.replace(/.*=/, "")}`);
  }
  await closeAll(clients);
}

export async function tourAsStranger(walker, server) {
  const [host] = await addPlayers(server, 1);
  const open = await server.addTable(host, { game: "doudizhu" });
  const guarded = await server.addTable(host, { game: "doudizhu", password: "tea" });
  await walker.open("", ".game-tile");
  await walker.look("first-lobby");
  await walker.lookAtDialog("nickname", ".game-tile button");
  await walker.open(`table/${open}`, `text=${host.name}`);
  await walker.look("doorstep");
  await walker.open(`device/${host.token}`, "text=Continue as");
  await walker.look("device");
  await walker.click(".button.primary");
  await walker.page.waitForSelector(".profile-button");
  await walker.open(`table/${guarded}`, ".seat-card");
  await walker.look("room-alone");
}

export async function tourClub(walker, server) {
  // The deals decide their order, so all have the widest name.
  const people = [walker.player];
  while (people.length < 8) people.push(await server.addPlayer(nameAt(0)));
  const club = await Club.found(server, { owner: people[0] }, nameAt(0));
  for (const person of people) await club.join(person);
  await club.setRole(people[1], "admin");
  await playAt(club, people, { hands: 2 });
  await club.remove(people[7]);
  const code = await club.addTable(people[1]);
  const clients = [];
  for (const person of people.slice(1, 6)) clients.push(await club.seat(person, code));

  await inflateScores(walker.page);
  await walker.open(`club/${club.id}`, ".chart");
  await walker.look("club");
  await walker.lookAtDialog("club-invite", ".page-head > :nth-child(3)");
  await walker.lookAtDialog("club-settings", ".page-head > :nth-child(4)");
  const down = () => walker.page.locator(".club-views").evaluate((part) => part.scrollIntoView());
  await walker.look("club-standings", down);
  await walker.open(`club/${club.id}?view=matches`, ".match");
  await walker.look("club-matches", down);
  await walker.lookAtDialog("club-match", ".match");
  await walker.open(`club/${club.id}?view=members`, "button.person-row");
  await walker.page.locator("button.person-row").nth(2).dispatchEvent("click");
  await walker.look("club-members", down);
  await walker.lookAtDialog("club-merge", ".measure:first-child button");
  await closeAll(clients);
}
