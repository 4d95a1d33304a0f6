// The page on a cluster: sent to the table's node, and on to another when nodes go away.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { trustAnyCertificate } from "../../support/certificate.mjs";
import { Cluster, startBehindNginx } from "../../support/cluster.mjs";
import { Postgres } from "../../support/postgres.mjs";
import { eventually } from "../../support/wire.mjs";
import { launch, Visitor } from "./browser.mjs";
import { doudizhuMove } from "./hands.mjs";
import { dealTo } from "./tables.mjs";

trustAnyCertificate();
const [postgres, browser] = await Promise.all([Postgres.start(), launch()]);
after(() => Promise.all([browser.close(), postgres.remove()]));

/** A node learns of later ones within a second, and a page asks for the list only each minute. */
async function originsOnceAcquainted({ nodes }) {
  for (const node of nodes)
    await eventually(
      async () => (await node.api("GET", "/api/nodes")).nodes.length === nodes.length,
    );
  return nodes.map(({ url }) => url);
}

/** Stops the nodes during the visitor's turn, and then has the visitor make the move. */
async function leadAfterStopping(nodes, visitor) {
  await Promise.all(nodes.map((node) => node.stop()));
  await visitor.page.waitForSelector(".actions .clock");
  await doudizhuMove(visitor, ["提示", "出牌"]);
  await visitor.page.waitForSelector(".own-front .laid");
}

test("with direct addresses, play outlives both the table's node and the page's own", async (t) => {
  const cluster = await Cluster.start(postgres, 3);
  t.after(() => cluster.stop());
  const origins = await originsOnceAcquainted(cluster);
  const home = cluster.nodes[1];
  const { code, visitor, finish } = await dealTo(cluster.nodes[0], browser, {
    url: home.url,
    origins,
  });
  await leadAfterStopping([...new Set([home, await cluster.ownerOf(code)])], visitor);
  await finish();
});

test("a password goes on to the table's node, with no secret in a URL", async (t) => {
  const cluster = await Cluster.start(postgres, 2);
  t.after(() => cluster.stop());
  const origins = await originsOnceAcquainted(cluster);
  const [host, player] = await Promise.all(cluster.nodes.map((node) => node.addPlayer()));
  const code = await cluster.nodes[0].addTable(host, { game: "niuniu", password: "sesame" });
  const owner = await cluster.ownerOf(code);
  const home = cluster.nodes.find((node) => node !== owner);
  const visitor = await Visitor.arrive(browser, home.url, { player, origins });
  const urls = [];
  for (const event of ["request", "websocket"])
    visitor.page.on(event, (each) => urls.push(each.url()));
  await visitor.open(`table/${code}`);
  await visitor.page.getByRole("textbox").fill("sesame");
  await visitor.press("继续");
  await visitor.page.waitForSelector(".seat-card.own");
  assert.ok(urls.some((url) => url.startsWith(`${owner.url.replace("http", "ws")}/hub`)));
  assert.doesNotMatch(urls.join(" "), new RegExp(`sesame|${player.token}`));
  await visitor.leave();
});

test("behind one nginx, play outlives the table's node", async (t) => {
  const cluster = await startBehindNginx(postgres);
  t.after(() => cluster.stop());
  const { code, visitor, finish } = await dealTo(cluster.front, browser, {
    ignoreHTTPSErrors: true,
  });
  await leadAfterStopping([await cluster.ownerOf(code)], visitor);
  await finish();
});

test("the page leaves a node that is cut off from the database", async (t) => {
  const cluster = await Cluster.start(postgres, 2);
  t.after(() => cluster.stop());
  const origins = await originsOnceAcquainted(cluster);
  const { code, visitor, finish } = await dealTo(cluster.nodes[0], browser, { origins });
  (await cluster.ownerOf(code)).cable.cut();
  await visitor.sees("已暂停计时");
  await leadAfterStopping([], visitor);
  await finish();
});
