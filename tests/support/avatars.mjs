// An avatar's way from a player to their tables, clubs and hands, for one server or two nodes.
import assert from "node:assert/strict";
import { Club } from "./clubs.mjs";
import { closeAll, connect, matchIsOver, startMatch } from "./players.mjs";

/** Plays at `home`, and changes the avatar at `other`. Leaves the player with 16, at `code`. */
export async function checkAvatarsTravel(home, other = home) {
  const owner = await home.api("POST", "/api/players", { body: { name: "Ann", avatar: 3 } });
  const change = (body) => other.api("PATCH", "/api/players/me", { token: owner.token, body });
  assert.equal(owner.avatar, 3);
  const club = await Club.found(home, { owner });
  const code = await home.addTable(owner, { game: "niuniu", hands: 1, club: club.id });
  const client = await connect(home, owner, code);
  await client.call("Sit");
  await client.call("AddBot", "easy");
  await startMatch([client]);
  await client.play(matchIsOver);
  const avatarsIn = (people) => people.filter(Boolean).flatMap(({ avatar }) => avatar ?? []);
  const atTable = ({ table }) =>
    avatarsIn([table.owner, table.host, ...table.seats, ...table.dealt, ...table.standings]);
  assert.deepEqual(atTable(client), [3, 3, 3, 3, 3]);

  assert.deepEqual(await change({ avatar: 16 }), { id: owner.id, name: "Ann", avatar: 16 });
  await client.until(() => atTable(client).join() === "16,16,16,16,16");
  assert.deepEqual(await change({ name: "Anna" }), { id: owner.id, name: "Anna", avatar: 16 });
  await client.until(({ table }) => table.owner.name === "Anna");
  await client.call("Say", "hello");
  await client.until(() => client.all("Chat").length > 0);
  const { members, tables } = await club.view();
  const lists = [
    client.all("Chat"),
    members,
    tables[0].sitting,
    (await club.ask(owner, "GET", "/standings")).standings,
    (await home.api("GET", `/api/matches/${client.table.matchId}`, owner)).standings,
    (await home.api("GET", `/api/hands/${client.game.id}/avatars`)).avatars,
  ];
  assert.deepEqual(lists.map(avatarsIn), Array(6).fill([16]));
  await closeAll([client]);
  return { owner, code, handId: client.game.id };
}
