// Tables set up through the API, for tests that are about something else.
import { closeAll, seatTable, startMatch } from "../../support/players.mjs";
import { Visitor } from "./browser.mjs";

/**
 * A hand of Dou Dizhu in which the visitor is the landlord and about to lead. `own` is a second
 * connection of the same player, and `others` are the farmers in playing order. `prepare` gets the
 * visitor before the page opens.
 */
export async function dealTo(server, browser, { url = server.url, prepare, ...options } = {}) {
  const choices = { game: "doudizhu", hands: 1, turnSeconds: 300, rules: { bidding: "random" } };
  const { code, clients } = await seatTable(server, { ...choices, private: true });
  await startMatch(clients);
  const { landlord } = clients[0].game;
  const [own, ...others] = [0, 1, 2].map((i) => clients[(landlord + i) % 3]);
  const visitor = await Visitor.arrive(browser, url, { player: own.player, ...options });
  await prepare?.(visitor);
  await visitor.open(`table/${code}`);
  await visitor.page.waitForSelector(".actions");
  const finish = () => Promise.all([visitor.leave(), closeAll(clients)]);
  return { code, visitor, own, others, clients, finish };
}

/** A page at the table `code`, in English unless `options` say otherwise. */
export async function visit(server, browser, player, code, options) {
  const settings = { player, device: "portrait", locale: "en-GB", ...options };
  const visitor = await Visitor.arrive(browser, server.url, settings);
  await visitor.open(code && `table/${code}`);
  return visitor;
}

/** From its next connection on, the page is sent each `target` event as `edit` leaves it. */
export function editViews({ page }, target, edit) {
  const editRecord = (record) => {
    if (!record.includes(`"target":"${target}"`)) return record;
    const message = JSON.parse(record);
    edit(message.arguments[0]);
    return JSON.stringify(message);
  };
  return page.routeWebSocket(/hub/, (socket) =>
    socket
      .connectToServer()
      .onMessage((text) => socket.send(text.split("\x1e").map(editRecord).join("\x1e"))),
  );
}
