// A club as its people meet it: the pinned link, its tables, its standings and its admins' tools.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Club } from "../../support/clubs.mjs";
import { closeAll } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch, Visitor } from "./browser.mjs";
import { playAt, pollNow } from "./clubs.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const arrive = (player, options) =>
  Visitor.arrive(browser, server.url, { player, device: "portrait", locale: "en-GB", ...options });

async function visit(club, player, query = "", options = {}) {
  const visitor = await arrive(player, options);
  await visitor.open(`club/${club.id}${query}`);
  return visitor;
}

const shownLink = ({ page }) =>
  page.getByRole("dialog").getByRole("textbox", { name: "Link" }).inputValue();
const openRow = (visitor, name) =>
  visitor.press(visitor.page.locator("button.person-row", { hasText: name }));

/** Waits until the list shows these lines, as [name, points], in any order. */
function ranksAre({ page }, lines) {
  const shows = (wanted) =>
    [...document.querySelectorAll(".ranking .rank")]
      .map((row) => [".name", ".points"].map((part) => row.querySelector(part).textContent))
      .map(([name, points]) => `${name} ${Number(points.replace("−", "-"))}`)
      .sort()
      .join() === wanted;
  return page.waitForFunction(
    shows,
    lines
      .map((line) => line.join(" "))
      .sort()
      .join(),
  );
}

test("from the lobby to a club, and by its table's link from no player to a seat", async () => {
  const owner = await arrive();
  await owner.open();
  await owner.press("Start a club");
  await owner.type("Club name", "<i>Friday</i>");
  await owner.press("Start a club");
  await owner.type("Nickname", "Heron");
  await owner.press("Continue");
  await owner.press("Invite to the club");
  const pinned = await shownLink(owner);
  await owner.press("Close");
  await owner.press("Open a table");
  await owner.press(owner.page.getByRole("dialog").getByRole("radio", { name: "Niu Niu" }));
  await owner.choose("Hands", "3");
  assert.equal(await owner.page.getByText(/Password|List in the lobby/).count(), 0);
  await owner.press("Create a table");
  await owner.press("Invite friends");
  const code = await owner.page.locator(".room-code").textContent();
  assert.equal(await shownLink(owner), `${pinned}&table=${code}`);

  const guest = await arrive();
  await guest.open(`table/${code}`);
  await guest.sees("use the club’s invite link");
  await guest.page.goto(`${await shownLink(owner)}。`);
  await guest.type("Nickname", "Lychee");
  await guest.press("Join the club");
  await guest.page.locator(".seat-card.own", { hasText: "Lychee" }).waitFor();

  await guest.press("Back");
  await guest.page.locator(".sitting", { hasText: "Heron" }).waitFor();
  await guest.assertAccessible("a club");
  await guest.press("Open another");
  await guest.sees("Niu Niu · Table code");
  await guest.sees("3 hands");
  assert.notEqual(await guest.page.locator(".room-code").textContent(), code);

  await owner.open();
  await owner.press(owner.page.getByRole("link", { name: /<i>Friday<\/i>/ }));
  await owner.page.locator(".sitting", { hasText: "Lychee" }).waitFor();
  await guest.open();
  await guest.press("Join a table");
  await guest.type("Table code", code);
  await guest.page.locator(".seat-card", { hasText: "Heron" }).waitFor();
  await Promise.all([owner.leave(), guest.leave()]);
});

test("a removed member is told so until let back; an old link serves members only", async () => {
  const club = await Club.gather(server);
  const pinned = `?invite=${club.invite}`;
  const member = await visit(club, club.member, pinned);
  await member.sees("Tonight’s tables");
  const admin = await visit(club, club.admin, "?view=members");
  await openRow(admin, "owner");
  assert.equal(await admin.button("Remove").count(), 0);
  await openRow(admin, "member");
  await admin.press("Remove");
  await admin.press("Remove");
  await admin.sees("2 members");
  await pollNow(member);
  await member.sees("This club is for its members");
  await member.open(`club/${club.id}${pinned}`);
  await member.sees("You have been removed from this club");
  await admin.press(admin.page.locator(".person-row", { hasText: "member" }).getByRole("button"));
  await admin.sees("member is a member again");
  await member.press("Try again");
  await member.sees("Tonight’s tables");

  await admin.press("Invite to the club");
  await admin.press("Change the link");
  await admin.press("Change the link");
  assert.ok((await shownLink(admin)).endsWith(`?invite=${(await club.view()).invite}`));
  await member.open();
  await member.open(`club/${club.id}${pinned}`);
  await member.press("Club settings");
  await member.press("Leave the club");
  await member.press("Leave the club");
  await member.sees("Play now");
  await member.open(`club/${club.id}${pinned}`);
  await member.sees("This invite link no longer works");
  assert.deepEqual((await club.roles()).sort(), ["admin:admin", "owner:owner"]);
  await Promise.all([admin.leave(), member.leave()]);
});

test("the standings follow the ledger, a match that is left out, and a line given back", async () => {
  const club = await Club.gather(server, ["new phone"]);
  const ledger = await playAt(club, [club.owner, club.admin, club.member], { hands: 2 });
  const lines = ledger.map(({ name, score }) => [name, score]);
  const owner = await visit(club, club.owner);
  const { page } = owner;
  await ranksAre(owner, lines);
  assert.equal(await page.locator(".plot .followed").count(), 3);
  await owner.press(page.locator(".rank.own"));
  assert.equal(await page.locator(".plot .followed").count(), 2);
  await owner.assertAccessible("a club's standings");

  const [file] = await Promise.all([page.waitForEvent("download"), owner.press("Download as CSV")]);
  const headers = { Authorization: `Bearer ${club.owner.token}` };
  const csv = await fetch(`${server.url}${club.path}/standings?format=csv`, { headers });
  assert.deepEqual(readFileSync(await file.path()), Buffer.from(await csv.arrayBuffer()));

  await owner.choose("Game", "Dou Dizhu");
  await owner.sees("No hands were played");
  await owner.choose("Game", "Niu Niu");
  await ranksAre(owner, lines);
  await owner.press("Earlier");
  await owner.sees("No hands were played");

  await owner.choose("Show", "Matches");
  await owner.press(page.locator(".match"));
  await owner.follow("Replay hand 2");
  await page.waitForSelector(".replay-dock");
  await owner.press("Back");
  await owner.press(page.getByRole("checkbox"));
  await owner.sees("Not counted");
  assert.deepEqual((await club.ask(club.owner, "GET", "/standings")).standings, []);
  await owner.press(page.getByRole("checkbox"));
  await page.getByText("Not counted").waitFor({ state: "detached" });
  await owner.press("Close");

  await owner.choose("Show", "Members");
  await openRow(owner, "new phone");
  await owner.press("Give old line back");
  await owner.press(page.locator(".rank", { hasText: "member" }));
  await owner.press("Join the lines");
  await owner.sees("3 members");
  await owner.choose("Show", "Standings");
  await ranksAre(
    owner,
    lines.map(([name, score]) => [name === "member" ? "new phone" : name, score]),
  );
  await owner.choose("Show", "Members");
  await owner.sees("Line given to new phone");
  await owner.press("Undo");
  await owner.press("Undo");
  await owner.sees("4 members");
  await owner.choose("Show", "Standings");
  await ranksAre(owner, lines);
  await owner.leave();
});

test("an admin at a member's table gets ready as a guest, and has the host's tools", async () => {
  const club = await Club.gather(server);
  const code = await club.addTable(club.member);
  const host = await club.seat(club.member, code);
  const admin = await visit(club, club.admin);
  await admin.follow("Join");
  await admin.press("Ready");
  await host.until(({ table }) => table.seats[1]?.ready);
  await admin.press("Menu");
  await admin.press("Host's controls");
  await admin.sees("Lock the table");
  assert.equal(await admin.page.getByText(/password|act as host/i).count(), 0);
  await admin.press("Close");
  await admin.press("Free the seat of member");
  await host.until(({ table }) => table.you === null);
  await admin.press("Back");
  await admin.sees("Tonight’s tables");
  await host.until(({ table }) => table.seats.every((seat) => !seat));
  assert.equal(host.table.owner.id, club.member.id);
  await Promise.all([admin.leave(), closeAll([host])]);
});

test("the owner appoints, renames, hands over, and the next owner deletes", async () => {
  const club = await Club.gather(server);
  const owner = await visit(club, club.owner, "?view=members");
  await openRow(owner, "member");
  await owner.press("Make admin");
  await owner.button("Make member").waitFor();
  await owner.press("Make owner");
  await owner.press("Make owner");
  await owner.page.locator(".person-row", { hasText: /member.*Owner/ }).waitFor();
  await owner.press("Club settings");
  await owner.type("Club name", "Saturday");
  await owner.press("Save");
  await owner.sees("Saturday");
  assert.deepEqual((await club.roles()).sort(), ["admin:admin", "member:owner", "owner:admin"]);

  const heir = await visit(club, club.member, "", { locale: "zh-CN" });
  await heir.press("圈子设置");
  await heir.press("解散圈子");
  await heir.press("解散圈子");
  await heir.sees("快速开始");
  await pollNow(owner);
  await owner.sees("This club is for its members");
  await Promise.all([owner.leave(), heir.leave()]);
});

test("the organiser's manual calls each button what the page calls it", () => {
  const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
  for (const [manual, language] of [
    ["organiser.md", "en"],
    ["organiser.zh.md", "zh"],
  ]) {
    const words = read(`web/text/${language}.ts`) + read("web/pages/club/text.ts");
    const steps = read(`docs/${manual}`).split("## 1.")[1];
    const labels = [...steps.matchAll(/\*\*(.+?)\*\*/g)].map(([, label]) => label);
    assert.ok(labels.length > 30);
    assert.deepEqual(
      labels.filter((label) => !words.includes(`"${label}"`)),
      [],
    );
  }
});
