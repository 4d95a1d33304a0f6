// What is left out of the first load comes when it is wanted, or says that it did not.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../../support/server.mjs";
import { launch, Visitor } from "./browser.mjs";
import { startProxy } from "./proxy.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
const proxy = await startProxy(server.port, "/cards/here");
after(() => Promise.all([browser.close(), proxy.close(), server.stop()]));

const arrive = (options) => Visitor.arrive(browser, proxy.url, { locale: "en-GB", ...options });

test("the first load has none of the parts' words or styles", async () => {
  const read = async (file) => (await fetch(`${server.url}/${file}`)).text();
  const page = await read("");
  const textOf = async (files) => (await Promise.all(files.map(read))).join("");
  const first = await textOf([...page.matchAll(/(?:src|href)="(.*?)"/g)].map(([, file]) => file));
  const later = await textOf(/name="parts" content="(.*?)"/.exec(page)[1].split(" "));
  for (const mark of [
    "Costly moves",
    ".replay-dock",
    "一样大怎么办",
    ".examples",
    "本周",
    ".club-table",
    "press and hold",
  ]) {
    assert.deepEqual([mark, first.includes(mark), later.includes(mark)], [mark, false, true]);
  }
});

for (const kind of ["js", "css"]) {
  test(`a part whose ${kind} fails is tried again in place, under a path prefix`, async () => {
    const player = await server.addPlayer();
    const visitor = await arrive({ player });
    const { page } = visitor;
    await visitor.open(`table/${await server.addTable(player, { game: "niuniu" })}`);
    // A page that is in sight would also try by itself.
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await page.route(new RegExp(`rules-\\w+\\.${kind}`), (route) => route.abort(), { times: 2 });
    await visitor.press("Menu");
    await visitor.press("Rules");
    await visitor.sees("This part did not load");
    assert.equal(await visitor.button("Reload").count(), 0);
    await visitor.press("Try again");
    await visitor.button("Reload").waitFor();
    await visitor.press("Try again");
    await visitor.sees("Making a niu");
    const examples = page.getByRole("dialog").locator(".examples").first();
    assert.equal(await examples.evaluate((part) => getComputedStyle(part).display), "grid");
    await visitor.leave();
  });
}
