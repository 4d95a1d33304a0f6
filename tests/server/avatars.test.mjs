import assert from "node:assert/strict";
import { test } from "node:test";
import { checkAvatarsTravel } from "../support/avatars.mjs";
import { runSql } from "../support/data.mjs";
import { closeAll, connect } from "../support/players.mjs";
import { scratchFolder, startServer } from "../support/server.mjs";

test("an avatar travels as a name does, outlasts a restart, and is forgotten", async (t) => {
  const data = scratchFolder();
  let server = await startServer({ data });
  t.after(() => server.stop());
  const { owner, code, handId } = await checkAvatarsTravel(server);
  await server.stop();
  // Without them, only the table's snapshot knows the avatar.
  runSql(data, "DELETE FROM notices");
  server = await startServer({ data });
  const client = await connect(server, owner, code);
  assert.equal(client.table.owner.avatar, 16);
  await closeAll([client]);
  await server.api("DELETE", "/api/players/me", owner);
  assert.deepEqual(await server.api("GET", `/api/hands/${handId}/avatars`), { avatars: [] });
  await assert.rejects(server.api("GET", `/api/hands/${"0".repeat(32)}/avatars`), /404/);
});

test("an avatar that does not exist is refused, and nothing changes", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const { id, token } = await server.addPlayer("Bo");
  const change = (body) => server.api("PATCH", "/api/players/me", { token, body });
  for (const avatar of [0, 17, 257, 1.5, "3", true]) {
    const body = { name: "Other", avatar };
    await assert.rejects(change(body), /avatar must be a whole number from 1 to 16/);
    await assert.rejects(server.api("POST", "/api/players", { body }), /avatar must be/);
  }
  await assert.rejects(change({}), /a name, an avatar or both/);
  await assert.rejects(change({ name: " ", avatar: 2 }), /400/);
  assert.deepEqual(await server.api("GET", "/api/players/me", { token }), { id, name: "Bo" });
});
