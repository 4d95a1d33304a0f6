// Takes a picture of every screen and phase at four sizes, to be looked at after a change.
//
//   node tests/web/browser/screenshots.mjs FOLDER [zh-CN|en] [pages|club|doudizhu|niuniu]...
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Club } from "../../support/clubs.mjs";
import { closeAll, connect, eagerMove, matchIsOver } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { DEVICES, LAN_HOST, launch, Visitor } from "./browser.mjs";
import { playAt } from "./clubs.mjs";

const [folder, locale = "zh-CN", ...wanted] = process.argv.slice(2);
if (!folder) throw new Error("usage: screenshots.mjs FOLDER [LOCALE] [TOUR]...");
mkdirSync(folder, { recursive: true });

const NAMES = {
  "zh-CN": "小满,听雨,老周,青团🍡,山楂树下的一只很长名字的猫,Leo,阿竹,晚风,松子,南星",
  en: "Heron,Lychee,Bartholomew the Magnific,Mochi🍡,Old Zhou,Leo,Ana,Sam,Kit,Noor",
}[locale].split(",");

const SIZES = {
  desktop: DEVICES.desktop,
  landscape: DEVICES.landscape,
  small: { viewport: { width: 320, height: 568 } },
  portrait: DEVICES.portrait,
};

const server = await startServer();
const browser = await launch();
const url = `http://${LAN_HOST}:${server.port}`;
const players = [];
for (const name of NAMES) players.push(await server.addPlayer(name));
const arrive = (player) => Visitor.arrive(browser, url, { device: "portrait", locale, player });
const visitor = await arrive(players[0]);
const { page } = visitor;

/** `top` is what to scroll to. */
async function shoot(name, target = page, top = null) {
  for (const [device, { viewport }] of Object.entries(SIZES)) {
    await target.setViewportSize(viewport);
    if (top) await target.locator(top).evaluate((part) => part.scrollIntoView());
    await target.waitForTimeout(100);
    await target.screenshot({ path: join(folder, `${name}-${device}.png`) });
  }
}

async function shootDialog(name, ...openers) {
  for (const opener of openers) await page.locator(opener).last().tap();
  await shoot(name);
  await page.keyboard.press("Escape");
}

/** Every seat is driven through the hub; the page is a second connection of the first. */
async function fillTable(choices, count) {
  const code = await server.addTable(players[0], { turnSeconds: 60, ...choices });
  const clients = [];
  for (const player of players.slice(0, count)) {
    const client = await connect(server, player, code);
    await client.call("Sit");
    await client.call("Ready", true);
    clients.push(client);
  }
  await visitor.open(`table/${code}`);
  await page.waitForSelector(".seat-card");
  return clients;
}

/** Makes moves, other seats first, until `done(view of the first seat)`. */
async function playUntil(clients, done, choose = eagerMove) {
  const [own] = clients;
  await own.until(({ game }) => game);
  while (!done(own.game) && !matchIsOver(own)) {
    const { id, seq, movers } = own.game;
    if (movers.length > 0) {
      const seat = movers.at(-1);
      await clients[seat].until(({ game }) => game?.id === id && game.seq === seq);
      const { turn, legal } = clients[seat].game.prompt;
      await clients[seat].call("Act", turn, choose(legal, seat));
    }
    await own.until(({ game }) => game.id !== id || game.seq > seq);
  }
}

async function shootEnding(game) {
  await page.waitForSelector(".standings");
  await shoot(`${game}-result`);
  await shootDialog(`${game}-scores`, ".result-links button:nth-child(2)");
  await shootDialog(`${game}-picture`, ".result-links button");
  await page.locator(".result > .icon-button").tap();
  await shoot(`${game}-over`);
  await shootDialog(`${game}-fair`, ".fair-badge");
  await page.locator(".see-result").tap();
  await page.locator(".result-links a").tap();
  await page.waitForSelector(game === "doudizhu" ? ".graph" : ".replay-dock");
  await page.locator(".timeline input").fill("9");
  await shoot(`${game}-replay`);
}

const tours = {
  async doudizhu() {
    const rules = { doubling: "together", openHand: true, bidding: "points" };
    const clients = await fillTable({ game: "doudizhu", hands: 1, rules }, 3);
    await shoot("doudizhu-room");
    await clients[0].call("Start");
    const bidLow = (legal, seat) =>
      seat === 0 ? "bid 3" : legal.includes("bid 1") ? "bid 1" : "pass";
    await playUntil(clients, (view) => view.prompt, bidLow);
    await shoot("doudizhu-bidding");
    await playUntil(clients, (view) => view.phase === "doubling", bidLow);
    await playUntil(clients, (view) => view.movers.length === 1);
    await shoot("doudizhu-doubling");
    await playUntil(clients, (view) => view.phase === "playing");
    await clients[1].call("Say", NAMES[4]);
    for (const key of "k94") await page.keyboard.press(key);
    await shoot("doudizhu-20-cards");
    await page.keyboard.press("Escape");
    await shootDialog("chat", ".stage-corner.bottom .icon-button");
    await shootDialog("menu", ".stage-corner.right .icon-button");
    await playUntil(clients, (view) => view.toBeat?.seat === 0);
    await shoot("doudizhu-played");
    await playUntil(clients, (view) => view.prompt?.legal.length > 1 && view.toBeat?.seat > 0);
    await page.waitForTimeout(1600);
    await page.keyboard.press("h");
    await shoot("doudizhu-following");
    await playUntil(clients, (view) => view.result);
    await shootEnding("doudizhu");
    await closeAll(clients);
  },

  async niuniu() {
    const vary = (legal, seat) => legal[(seat * 3) % legal.length];
    for (const seats of [10, 6]) {
      const clients = await fillTable({ game: "niuniu", seats, hands: 1 }, seats);
      const name = `niuniu${seats}`;
      await shoot(`${name}-room`);
      await clients[0].call("Start");
      for (const phase of ["bidding", "betting", "showing"]) {
        await playUntil(clients, (view) => view.phase === phase && view.movers.length <= 2, vary);
        if (phase === "showing") {
          if (seats === 6) await shootDialog("niuniu-peel", ".actions button:first-child");
          await page
            .locator(".ring-seat .card:not(.back)")
            .nth((seats - 3) * 5 - 1)
            .waitFor();
          await page.keyboard.press("h");
        }
        await shoot(`${name}-${phase}`);
      }
      await playUntil(clients, (view) => view.result);
      await shootEnding(name);
      await closeAll(clients);
    }
  },

  async club() {
    const people = [...players];
    for (let i = 0; people.length < 25; i++) {
      people.push(await server.addPlayer(i < 2 ? NAMES[i + 1] : `${NAMES[5 + (i % 5)]} ${i}`));
    }
    const club = await Club.found(server, { owner: players[0] }, NAMES[4]);
    await visitor.open(`club/${club.id}`);
    await page.waitForSelector(".club-tables");
    await shoot("club-new");
    for (const person of people) await club.join(person);
    await club.setRole(people[1], "admin");
    await club.remove(people[24]);
    for (const first of [0, 8, 16, 4, 12, 1]) {
      await playAt(club, people.slice(first, first + 8), { hands: 4, rules: { bets: [1, 2] } });
    }
    const clients = [];
    for (const [game, first, end] of [
      ["niuniu", 1, 5],
      ["doudizhu", 9, 12],
    ]) {
      const code = await club.addTable(people[first], { game });
      for (const person of people.slice(first, end)) clients.push(await club.seat(person, code));
    }
    await page.reload();
    await page.waitForSelector(".chart");
    await shoot("club-tables");
    await shoot("club-standings", page, ".club-views");
    await page.locator(".rank").nth(12).tap();
    await shoot("club-standings-scrolled", page, ".ranks > :nth-child(9)");
    await shootDialog("club-invite", ".page-head > :nth-child(3)");
    await shootDialog("club-settings", ".page-head > :nth-child(4)");
    await page.locator(".club-views input").nth(1).tap();
    await page.waitForSelector(".match");
    await shoot("club-matches", page, ".club-views");
    await shootDialog("club-match", ".match");
    await shootDialog("club-picture", ".match", ".dialog-foot button");
    await page.locator(".dialog-foot button").tap();
    const picture = await page.getAttribute(".picture img", "src");
    writeFileSync(join(folder, "picture.png"), picture.split(",")[1], "base64");
    await visitor.open(`club/${club.id}?view=members`);
    await page.locator("button.person-row").nth(2).tap();
    await shoot("club-members", page, ".club-views");
    await shootDialog("club-merge", ".measure:first-child button");
    await visitor.open();
    await page.waitForSelector(".club-mark");
    await shoot("club-lobby");
    await closeAll(clients);
  },

  async pages() {
    const [host] = await fillTable({ game: "niuniu", seats: 6, password: "tea" }, 1);
    await host.call("AddBot", "hard");
    await shoot("room-with-free-seats");
    await shootDialog("people", ".room-links button:first-child", "button.person-row");
    await shootDialog("configure", ".room-links button");
    await shootDialog("invite", ".room-banner button");
    const stranger = await arrive();
    await stranger.open(`table/${host.table.code}`);
    await shoot("doorstep", stranger.page);
    await stranger.leave();
    const listed = await server.addTable(players[4], { game: "doudizhu", private: false });
    const lister = await connect(server, players[4], listed);
    await visitor.open();
    await page.waitForSelector(".table-row");
    await shoot("lobby");
    const create = ".lobby-actions button:first-child";
    await shootDialog("create", create);
    await shootDialog("create-niuniu", create, ".create-form > :first-child input");
    await shootDialog("join", ".lobby-actions button:nth-child(2)");
    await shootDialog("profile", ".profile-button", ".dialog-body > button");
    for (const route of ["history", "rules/doudizhu", "rules/niuniu"]) {
      await visitor.open(route);
      await shoot(route.replace("/", "-"));
    }
    await closeAll([host, lister]);
  },
};

try {
  for (const name of wanted.length > 0 ? wanted : Object.keys(tours)) await tours[name]();
  await visitor.leave();
} finally {
  await browser.close();
  await server.stop();
}
