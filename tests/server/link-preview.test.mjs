// What a chat app finds when it unfolds a link.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../support/server.mjs";
import { ask } from "../support/wire.mjs";

async function pictureOf(server, headers) {
  const { body } = await ask(server.port, "GET /", headers);
  return /property="og:image" content="(.*?)"/.exec(body)[1];
}

test("the picture is at the request's host, if that is a plain one", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const picture = Buffer.from(
    await (
      await fetch(await pictureOf(server, { Host: `127.0.0.1:${server.port}` }))
    ).arrayBuffer(),
  );
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1200, 630]);
  const proxied = { Host: "cards.example", "X-Forwarded-Proto": "https" };
  assert.equal(await pictureOf(server, proxied), "https://cards.example/preview.png");
  for (const Host of ['a"><b', "a/b"])
    assert.equal(await pictureOf(server, { Host }), "preview.png");
});

test("server.url goes before the host, with its prefix", async (t) => {
  const server = await startServer({ settings: { "server.url": "https://cards.example/a&b" } });
  t.after(() => server.stop());
  assert.equal(await pictureOf(server, {}), "https://cards.example/a&#38;b/preview.png");
});
