// Niu Niu with the most bets and the highest stakes.
import { addPlayers, BASE, scoreAt } from "./extremes.mjs";
import { MATCH_OVER, StagedTable } from "./staged-table.mjs";

const BETS = [100, 200, 300, 400, 500, 600, 800, 1000];
const CLASSES = ["straight_flush", "five_small", "full_house", "five_faces", "niuniu"];
const CARDS = ["TS", "JH", "QC", "KD", "TH"];
const RULES = {
  ranking: "full",
  bets: BETS,
  base: BASE,
  multipliers: Object.fromEntries(CLASSES.map((name) => [name, 100])),
};

const handAt = (seat) => ({ cards: CARDS, class: CLASSES[seat % CLASSES.length], multiplier: 100 });

/** The changes to a real view for each state. The viewer is in seat 0, and seat 1 banks. */
function statesOf(count) {
  const everySeat = (make) => Array.from({ length: count }, (_, seat) => make(seat));
  const seats = (make) => everySeat((seat) => ({ bid: 4, bet: null, shown: null, ...make(seat) }));
  const staked = (seat) => ({ bet: seat === 1 ? null : 1000 });
  const four = { cards: CARDS.slice(0, 4), odds: { win: 0.888, points: -88.88 } };
  const banked = { banker: 1, bid: 4, candidates: [] };
  const five = { ...banked, cards: CARDS, odds: null, best: handAt(0) };
  return {
    bidding: {
      ...four,
      phase: "bidding",
      legal: ["pass", "bid 1", "bid 2", "bid 3", "bid 4"],
      seats: seats((seat) => ({ bid: seat === 0 ? null : 4 })),
    },
    betting: {
      ...four,
      ...banked,
      phase: "betting",
      legal: BETS.map((bet) => `bet ${bet}`),
      seats: seats((seat) => (seat === 0 ? {} : staked(seat))),
    },
    showing: {
      ...five,
      phase: "showing",
      legal: ["show"],
      seats: seats((seat) => ({ ...staked(seat), shown: seat === 0 ? null : handAt(seat) })),
    },
    over: {
      ...five,
      phase: "over",
      seats: seats((seat) => ({ ...staked(seat), shown: handAt(seat) })),
      result: { scores: everySeat((seat) => (seat === 1 ? 1 : -1) * Math.abs(scoreAt(seat))) },
    },
  };
}

/** With fewer than ten seats, only what changes with their number is looked at. */
export async function tourNiuniu(walker, server, seats) {
  const players = await addPlayers(server, seats, walker.player);
  const table = await StagedTable.open(walker, server, players, { game: "niuniu", rules: RULES });
  const states = statesOf(seats);
  const name = `niuniu${seats}`;
  const look = (screen, game, shown, changes) =>
    table.look(`${name}-${screen}`, { game, shown, table: changes });
  // A board that comes up anew opens all hands at once.
  const anew = (game, digit) => ({ ...game, id: digit.repeat(32) });

  await look("betting", states.betting, "[data-phase=betting] .actions");
  await look("over", anew(states.over, "1"), ".middle.settled");
  if (seats < 10) return table.close();

  await look("result", null, ".result-links", MATCH_OVER);
  await walker.lookAtDialog("score-sheet", ".result-links button:nth-child(2)");
  await walker.lookAtDialog("picture", ".result-links button");
  await walker.click(".result-links button:first-child");
  await look("room", null, ".seat-card", MATCH_OVER);
  await look("bidding", states.bidding, "[data-phase=bidding] .actions");
  await table.show({ game: anew(states.showing, "2"), shown: "[data-phase=showing] .actions" });
  await walker.lookAtDialog(`${name}-peel`, ".actions button:first-child");
  await walker.page.keyboard.press("h");
  await look("showing", null, ".own-note .class-label");
  await table.lookAtTalk(`${name}-talk`);

  await table.openReplay([states.showing, states.over]);
  await walker.look(`${name}-replay-start`);
  await walker.page.keyboard.press("ArrowRight");
  await walker.look(`${name}-replay`);
  await walker.open("history", "a.table-row");
  await walker.look("history");
  await table.close();
}
