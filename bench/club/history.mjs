// A club's made-up past: as SQL that writes what commits would have, and summed here hand by hand.
export const MEMBERS = 100;
export const START_MS = Date.UTC(2015, 0, 2);
const WEEK_MS = 604_800_000;

export class History {
  /**
   * Half the hands are on 250 weekly evenings, 40% come one a millisecond, and the rest all in one
   * millisecond. Every seventh is stamped 200 ms early, as by another node. Matches have ten hands,
   * of Dou Dizhu or of Niu Niu with ten seats. The first has 1,000, among 39 other tables' hands.
   */
  constructor(hands) {
    this.hands = hands;
    this.evening = hands / 500;
    this.burstMs = START_MS + 250 * WEEK_MS;
    this.endMs = this.burstMs + hands;
  }

  timeOf(i) {
    const { hands, evening, burstMs } = this;
    if (i >= hands * 0.9) return burstMs + hands * 0.9;
    const time =
      i >= hands / 2
        ? burstMs + i
        : START_MS + Math.floor(i / evening) * WEEK_MS + (i % evening) * 7000;
    return time - (i % 7 === 0 ? 200 : 0);
  }

  /** [{hands, wins, points}] for each member. */
  sum({ game, from = 0, to = Infinity }) {
    const sums = Array.from({ length: MEMBERS }, () => ({ hands: 0, wins: 0, points: 0 }));
    for (let i = 0; i < this.hands; i++) {
      const match = i < 40_000 && i % 40 === 0 ? 1 : 2 + Math.floor(i / 10);
      const seats = match % 2 ? 10 : 3;
      const time = this.timeOf(i);
      if (time < from || time >= to || game === (seats === 3 ? "niuniu" : "doudizhu")) continue;
      for (let seat = 0; seat < seats; seat++) {
        const sum = sums[(match * 37 + seat * 11) % MEMBERS];
        const won = seat === i % seats;
        sum.hands++;
        sum.wins += Number(won);
        sum.points += (1 + (i % 13)) * (won ? seats - 1 : -1);
      }
    }
    return sums;
  }

  /** There are no records, as when history.keep_days has deleted them. */
  sql(clubId, playerIds, { blob, randomId }) {
    const { hands, evening, burstMs } = this;
    const count = (name, to) =>
      `WITH RECURSIVE ${name} (i) AS (SELECT CAST(0 AS bigint) UNION ALL SELECT i + 1 FROM ${name} WHERE i < ${to - 1})`;
    const game = "CASE match_number % 2 WHEN 1 THEN 'niuniu' ELSE 'doudizhu' END";
    const totals = "count(*), count(*) FILTER (WHERE score > 0), sum(score)";
    const wider = (span) =>
      `INSERT INTO club_sums SELECT 1, ${span}, block / 8, game, player, sum(hands), sum(wins), sum(points)
       FROM club_sums WHERE span = ${span / 8} GROUP BY 3, 4, 5 ORDER BY 3, 4, 5`;
    return `
      CREATE TEMP TABLE people (i bigint PRIMARY KEY, player bytea);
      INSERT INTO people VALUES ${playerIds.map((id, i) => `(${i}, ${blob(id)})`)};
      CREATE TEMP TABLE seats AS ${count("n", 10)} SELECT i AS seat FROM n;
      INSERT INTO club_ledgers VALUES (1, ${blob(clubId)}, ${hands}, 0);
      INSERT INTO club_hands ${count("n", hands)}
        SELECT 1, i, CASE WHEN i < 40000 AND i % 40 = 0 THEN 1 ELSE 2 + i / 10 END,
          CASE WHEN i >= ${hands * 0.9} THEN ${burstMs + hands * 0.9} ELSE
            CASE WHEN i >= ${hands / 2} THEN ${burstMs} + i
              ELSE ${START_MS} + i / ${evening} * ${WEEK_MS} + i % ${evening} * 7000 END
            - CASE i % 7 WHEN 0 THEN 200 ELSE 0 END END FROM n;
      ANALYZE;
      CREATE TEMP VIEW scores AS
        SELECT place, match_number, player,
          (1 + place % 13) * CASE seat WHEN place % size THEN size - 1 ELSE -1 END AS score
        FROM (SELECT *, 3 + 7 * (match_number % 2) AS size FROM club_hands) h
        CROSS JOIN seats CROSS JOIN people
        WHERE seat < size AND i = (match_number * 37 + seat * 11) % ${MEMBERS};
      INSERT INTO club_scores SELECT 1, place, player, score FROM scores ORDER BY place;
      INSERT INTO matches (number, id, table_id, game, first_at_ms, last_at_ms, hands, club)
        SELECT match_number, ${randomId}, ${randomId}, ${game}, min(finished_at_ms),
          max(finished_at_ms), count(*), ${blob(clubId)} FROM club_hands GROUP BY 1 ORDER BY 1;
      INSERT INTO match_players (match_number, player, hands, wins, score)
        SELECT match_number, player, ${totals} FROM scores GROUP BY 1, 2 ORDER BY 1, 2;
      INSERT INTO club_blocks SELECT 1, place / 256, ${game}, min(finished_at_ms), max(finished_at_ms)
        FROM club_hands GROUP BY 2, 3 ORDER BY 2, 3;
      INSERT INTO club_sums SELECT 1, 256, place / 256, ${game}, player, ${totals}
        FROM scores GROUP BY 3, 4, 5 ORDER BY 3, 4, 5;
      ${wider(2048)}; ${wider(16384)};`;
  }
}
