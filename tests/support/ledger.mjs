// All that the clients of one table were shown and told, to be held against the server's records.
import assert from "node:assert/strict";
import { byId, wholeSheet } from "./sheets.mjs";

/** "play 3S 3H" and "play 33" are the same move. */
function withoutSuits(move) {
  if (!move.startsWith("play ")) return move;
  return [...move.slice(5).replace(/[SHCD ]/g, "")].sort().join("");
}

export class Ledger {
  /** The furthest point that any client knows of: a number that grows with every move. */
  reached = 0;
  #hands = new Map();
  #facts = new Map();
  #matches = new Set();

  constructor(code) {
    this.code = code;
  }

  /** A fact has one value for ever, whoever is told it and by whichever node. */
  #establish(fact, value) {
    const text = JSON.stringify(value);
    assert.equal(
      text,
      this.#facts.get(fact) ?? text,
      `table ${this.code}: two versions of ${fact}`,
    );
    this.#facts.set(fact, text);
  }

  pointOf({ number, seq }) {
    return (number + 1) * 1000 + seq;
  }

  #reach({ number }, seq) {
    const point = this.pointOf({ number, seq });
    this.reached = Math.max(this.reached, point);
    return point;
  }

  /** `floor` is what had been reached when the connection was begun. */
  noteGame(seat, game, floor) {
    const point = this.#reach(game, game.seq);
    assert.ok(point >= floor, `table ${this.code}: went back from ${floor} to ${point}`);
    this.#establish(`deal ${game.number}`, game.id);
    this.#establish(`seat ${seat}'s view at ${game.id}/${game.seq}`, [game.cards, game.last]);
    if (!this.#hands.has(game.id)) this.#hands.set(game.id, { seen: [], answers: new Map() });
    const hand = this.#hands.get(game.id);
    if (game.last && !hand.seen[game.seq]?.move) hand.seen[game.seq] = game.last;
    if (game.result) {
      this.#establish(`the result of ${game.id}`, [game.seq, game.result.scores]);
      hand.scores = game.result.scores;
    }
  }

  noteTable(table) {
    if (!table.matchId) return;
    this.#matches.add(table.matchId);
    const scores = table.seats.map((seat) => seat.score);
    this.#establish(`the scores of ${table.matchId} after ${table.handsPlayed}`, scores);
  }

  noteAnswer(seat, { game, turn, move }, seq) {
    this.#reach(game, seq);
    this.#establish(`the answer to seat ${seat}'s turn ${turn}`, seq);
    this.#hands.get(game.id).answers.set(`${seat}/${turn}`, { seat, seq, move });
  }

  #checkHand(record, { seen, answers, scores }) {
    const where = `table ${this.code}, hand ${record.id}`;
    seen.forEach(({ seat, move }, seq) => {
      const stored = record.moves[seq - 1];
      assert.deepEqual(stored, { seat, move: move ?? stored?.move }, `${where}: move ${seq}`);
    });
    if (scores) assert.deepEqual(record.scores, scores, where);
    // Nobody is timed out and every call is repeated until answered, so the two must be the same.
    const answered = [...answers.values()].sort((a, b) => a.seq - b.seq);
    const stored = record.moves
      .map(({ seat, move }, index) => ({ seat, seq: index + 1, move }))
      .filter(({ seat }) => !record.players[seat].bot);
    const plain = (moves) => moves.map((each) => ({ ...each, move: withoutSuits(each.move) }));
    assert.deepEqual(plain(stored), plain(answered), `${where}: people's moves and their answers`);
  }

  /** For when the last match is over. Returns the counts of what it checked. */
  async check(server, handsInMatch) {
    for (const [id, hand] of this.#hands) {
      this.#checkHand(await server.api("GET", `/api/hands/${id}`), hand);
    }
    for (const id of this.#matches) {
      const { hands, standings } = await wholeSheet(server, id);
      assert.equal(hands.length, handsInMatch, `table ${this.code}: hands in match ${id}`);
      const totals = hands[0].scores.map((_, seat) =>
        hands.reduce((sum, { scores }) => sum + scores[seat], 0),
      );
      const lines = hands[0].players.map((player) =>
        player ? byId(standings)[player.id].score : 0,
      );
      assert.deepEqual(lines, totals, `table ${this.code}: the ledger of match ${id}`);
      this.#establish(`the scores of ${id} after ${handsInMatch}`, totals);
    }
    const answers = [...this.#hands.values()].reduce((sum, hand) => sum + hand.answers.size, 0);
    return { matches: this.#matches.size, hands: this.#hands.size, answers };
  }
}
