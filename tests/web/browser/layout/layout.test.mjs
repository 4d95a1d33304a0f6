// Every screen, at four sizes and in both languages, with the longest names and largest numbers.
// With PAIZHUO_PICTURES=FOLDER it also writes a picture of each screen there.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { startServer } from "../../../support/server.mjs";
import { launch } from "../browser.mjs";
import { FORMS, tourDoudizhu } from "./doudizhu.mjs";
import { addPlayers } from "./extremes.mjs";
import { tourNiuniu } from "./niuniu.mjs";
import { tourAsStranger, tourClub, tourRoom } from "./pages.mjs";
import { Walker } from "./walker.mjs";

const server = await startServer();
const browser = await launch();
after(async () => {
  await browser.close();
  await server.stop();
});

/** `walk` gets a walker, who is a player with the widest name unless it is a `stranger`. */
function tour(title, walk, { stranger = false } = {}) {
  test(title, async () => {
    const [player] = stranger ? [] : await addPlayers(server, 1);
    const walker = await Walker.arrive(browser, server, player);
    await walk(walker, server);
    const faults = await walker.leave();
    assert.ok(faults.length === 0, faults.join("\n"));
  });
}

// Tours overlap, since each spends some of its time waiting for a result to be shown.
describe("everything fits", { concurrency: 3 }, () => {
  for (const form of Object.keys(FORMS)) tour(form, (...tools) => tourDoudizhu(...tools, form));
  for (const seats of [10, 7, 4])
    tour(`niuniu for ${seats}`, (...tools) => tourNiuniu(...tools, seats));
  tour("the waiting room, the lobby and its forms", tourRoom);
  tour("a first visit", tourAsStranger, { stranger: true });
  tour("a club", tourClub);
});
