/* How a club's scores are kept, so that any span of time is summed from few rows, and a hand's
 * commit changes few.
 *
 * - club_ledgers: One row from a club's first hand. `hands` counts them. `revision` rises whenever
 *   a match is left out or put back. Whoever changes the tables below first changes this row.
 * - club_hands: Each hand has a `place`, from 0, in the order of the commits.
 * - club_scores: What each person scored in it. Bots have no row.
 * - club_sums: Block B of a `span` is the places from B * span up to the next block's. A row is one
 *   person's total in one game over the block's hands, without the matches that are left out.
 * - club_blocks: When a game's hands finished, in each block of the smallest span.
 *
 * Blocks are cut by count and not by time, so the cost does not depend on when people play. Results
 * never rely on places being in order of time, which with several nodes they only nearly are.
 *
 * `game` is whatever keeps standings apart: the text of store_hand.game. Merged lines are joined
 * when they are read. Nothing here holds a name, and retention leaves it all alone. */
#ifndef STORE_BACKEND_CLUB_LEDGER_H
#define STORE_BACKEND_CLUB_LEDGER_H

/* Part of the stored format. */
enum { CLUB_SPAN_MIN = 256, CLUB_SPAN_STEP = 8, CLUB_SPAN_MAX = 16384 };
#define SQL_CLUB_SPAN_MIN "256"
#define SQL_CLUB_SPANS "(SELECT 256 AS span UNION ALL SELECT 2048 UNION ALL SELECT 16384) spans"

/* What goes before and after the rows that are to be added to the sums. */
#define SQL_INTO_CLUB_SUMS                                                                         \
    "INSERT INTO club_sums AS sums (ledger, span, block, game, player, hands, wins, points)"
#define SQL_ADD_TO_CLUB_SUMS                                                                       \
    " ON CONFLICT (ledger, span, block, game, player) DO UPDATE"                                   \
    " SET hands = sums.hands + excluded.hands, wins = sums.wins + excluded.wins,"                  \
    " points = sums.points + excluded.points"

#endif
