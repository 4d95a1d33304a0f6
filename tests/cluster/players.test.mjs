// What becomes of a player reaches every node.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { checkAvatarsTravel } from "../support/avatars.mjs";
import { Cluster } from "../support/cluster.mjs";
import { playOneHand } from "../support/data.mjs";
import { closeAll, connect } from "../support/players.mjs";
import { Postgres } from "../support/postgres.mjs";
import { eventually } from "../support/wire.mjs";

const postgres = await Postgres.start();
const cluster = await Cluster.start(postgres, 2, { "limits.rate": "on" });
after(async () => {
  await cluster.stop();
  await postgres.remove();
});

async function nodesOf(code) {
  const owner = await cluster.ownerOf(code);
  return { owner, other: cluster.nodes.find((node) => node !== owner) };
}

test("renames made at once on two nodes all reach the table", async () => {
  const players = await Promise.all(Array.from({ length: 10 }, () => cluster.nodes[0].addPlayer()));
  const code = await cluster.nodes[0].addTable(players[0]);
  const clients = await Promise.all(players.map((each) => connect(cluster.nodes[0], each, code)));
  await Promise.all(
    players.map(async ({ token }, i) => {
      for (const name of ["a", "b", "c", "last"])
        await cluster.nodes[i % 2].api("PATCH", "/api/players/me", { token, body: { name } });
    }),
  );
  await clients[0].until(({ table }) => table.spectators.every(({ name }) => name === "last"));
  assert.deepEqual([clients[0].table.spectators.length, clients[0].table.name], [10, "last"]);
  await closeAll(clients);
});

test("a player who is forgotten at another node is disconnected, and erased", async () => {
  const { player, code, handId } = await playOneHand(cluster.nodes[0]);
  const { owner, other } = await nodesOf(code);
  const client = await connect(owner, player, code);
  await other.api("DELETE", "/api/players/me", player);
  await client.until(({ closed }) => closed);
  assert.match(client.closeError.message, /unauthorized/);
  assert.equal((await owner.api("GET", `/api/hands/${handId}`)).players[0].name, "");
  const holders = `SELECT 1 FROM (SELECT summary || record AS bytes FROM paizhuo.hands
    UNION ALL SELECT summary || snapshot FROM paizhuo.live_tables) stored
    WHERE position('${player.name}'::bytea IN bytes) > 0`;
  await eventually(async () => (await cluster.query(holders)).length === 0);
});

test("a table that is between nodes does not miss that its player was forgotten", async () => {
  const player = await cluster.nodes[0].addPlayer("Ann");
  const code = await cluster.nodes[0].addTable(player);
  const { owner, other } = await nodesOf(code);
  await owner.kill();
  await other.api("DELETE", "/api/players/me", player);
  assert.equal((await other.api("GET", `/api/tables/${code}`)).name, "Ann");
  await owner.start();
  await eventually(async () => (await other.api("GET", `/api/tables/${code}`)).name === "");
});

test("a node at which the guesses are used up still sends on invites and a table's people", async () => {
  const [host, guest] = [await cluster.nodes[0].addPlayer(), await cluster.nodes[0].addPlayer()];
  const code = await cluster.nodes[0].addTable(host, { game: "niuniu", password: "sesame" });
  const { other } = await nodesOf(code);
  const useUpGuesses = async () => {
    while ((await other.request("GET", "/api/tables/000000")).status !== 429);
  };
  // One guess comes back every few seconds.
  await eventually(async () => {
    await useUpGuesses();
    const { error } = await other.api("POST", `/hub/negotiate?table=${code}`, guest);
    return /^rate_limited/.test(error);
  });
  const hosting = await connect(other, host, code);
  await useUpGuesses();
  const headers = { "Paizhuo-Invite": hosting.table.invite };
  await closeAll([hosting, await connect(other, guest, code, { headers })]);
});

test("an avatar chosen at one node shows at the other", () => checkAvatarsTravel(...cluster.nodes));
