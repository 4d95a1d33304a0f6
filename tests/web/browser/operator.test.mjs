// What the operator does, as people see it on the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { admin, adminLink } from "../../support/admin.mjs";
import { connect } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch, Visitor } from "./browser.mjs";

const [server, browser] = await Promise.all([
  startServer({ settings: { "server.players": "invited" } }),
  launch(),
]);
after(() => Promise.all([browser.close(), server.stop()]));

const where = ["--data", server.data];
const arrive = (options) => Visitor.arrive(browser, server.url, { device: "portrait", ...options });
const seated = ({ page }, name) => page.locator(".seat-card.own", { hasText: name }).waitFor();
const saved = ({ page }) =>
  page.evaluate(() => JSON.parse(localStorage.getItem(`paizhuo:${location.pathname}:player`)));

async function invitedPlayer(name) {
  const { key } = await adminLink(where, "invite");
  return server.api("POST", "/api/players", { body: { name, invite: key } });
}

test("a closed server says so, and the operator's link lets one person in", async () => {
  const visitor = await arrive();
  await visitor.open();
  await visitor.sees("这里需要邀请才能进入");
  await visitor.assertAccessible("by invitation");
  await visitor.open(`?invite=${"ab".repeat(16)}`);
  await visitor.press("继续");
  await visitor.sees("这个链接已失效");

  const { link } = await adminLink(where, "invite");
  await visitor.page.goto(`${link}。`);
  await visitor.open("rules/niuniu");
  await visitor.open();
  await visitor.type("昵称", "小满");
  await visitor.press("继续");
  await visitor.sees("快速开始");
  assert.equal((await admin(where, "players", "小满")).length, 1);
  await visitor.leave();
});

test("a table's link lets a newcomer in, who is told of a ban and of the table's end", async () => {
  const host = await invitedPlayer("Host");
  const code = await server.addTable(host, { game: "niuniu" });
  const { table } = await connect(server, host, code);
  const visitor = await arrive({ locale: "en-GB" });
  await visitor.open(`table/${code}`);
  await visitor.sees("This server is by invitation");
  await visitor.open(`table/${code}?invite=${table.invite}`);
  await visitor.type("Nickname", "Guest");
  await visitor.press("Take a seat");
  await seated(visitor, "Guest");

  const { id } = await saved(visitor);
  await admin(where, "ban", id);
  await visitor.sees("has banned this player");
  await visitor.page.reload();
  await visitor.sees("has banned this player");
  await admin(where, "unban", id);
  await seated(visitor, "Guest");
  await admin(where, "close", code);
  await visitor.sees("operator has closed this table");
  await visitor.leave();
});

test("a relink is used up only by a tap, and the player who was there stays", async () => {
  const [lost, present] = [await invitedPlayer("<b>丢了手机"), await invitedPlayer("家里人")];
  const { link } = await adminLink(where, "relink", lost.id);
  const visitor = await arrive({ player: present });
  await visitor.page.goto(link);
  await visitor.sees("<b>丢了手机");
  await visitor.page.reload();
  await visitor.sees("家里人");
  await visitor.assertAccessible("relink");
  assert.deepEqual(await saved(visitor), present);

  await visitor.button("继续").dblclick();
  await visitor.sees("快速开始");
  const { id } = await server.api("GET", "/api/players/me", await saved(visitor));
  assert.equal(id, lost.id);
  await visitor.page.goto(link);
  await visitor.sees("它已经用过");
  await visitor.open();
  await visitor.press("我的资料");
  await visitor.sees("家里人");
  await visitor.leave();
});

test("a club's link makes a newcomer a player and a member", async () => {
  const owner = await invitedPlayer("群主");
  const club = await server.api("POST", "/api/clubs", { ...owner, body: { name: "周五局" } });
  const visitor = await arrive();
  await visitor.open();
  await visitor.sees("这里需要邀请才能进入");
  await visitor.open(`club/${club.id}?invite=${club.invite}`);
  await visitor.type("昵称", "新人");
  await visitor.press(visitor.page.locator("button[type=submit]"));
  await visitor.sees("周五局");
  const { members } = await server.api("GET", `/api/clubs/${club.id}`, owner);
  assert.deepEqual(members.map(({ name }) => name).sort(), ["新人", "群主"]);
  await visitor.leave();
});
