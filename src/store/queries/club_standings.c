/* Sums the rows that backend/club_ledger.h describes.
 *
 * The range is cut into steps: one for standings, and one for each time of a chart. A full block
 * counts whole in the step of its last hand, read from the widest sums that cover only such blocks.
 * Then the few hands that this has put in the wrong step, or in none, are moved one by one.
 *
 * A full block changes only with the ledger's revision, and later hands are ignored, so the
 * statements need no transaction. */
#include "store/queries/club_standings.h"

#include "store/backend/club_ledger.h"
#include "store/queries/club_lines.h"
#include "store/queries/readers.h"

#include <stdlib.h>

enum {
    /* A chart is cut at the ends of the widest blocks that give it this many times. */
    ENOUGH_TIMES = 15,
    TIMES_BYTES_MAX = 64 << 20,
    ATTEMPTS = 5,
};

/* In place of a step. Sums that would add nothing may go to any. */
enum { NO_STEP = -1, ANY_STEP = -2 };

/* One of the smallest span. */
typedef struct block {
    int64_t first_at_ms, last_at_ms;
    bool played; /* has hands of the game */
    int step;    /* to which its sums go */
    bool summed; /* by wider ones */
} block;

typedef struct ledger {
    int64_t number, hands, revision;
} ledger;

typedef struct summing {
    store *db;
    const store_club_range *range;
    ledger ledger;
    block *blocks;
    int64_t block_count;

    int step_count;
    struct {
        int64_t end_ms; /* excluded */
        int64_t latest_ms, scores;
    } steps[STORE_TIMES_MAX];
    club_lines book; /* whose totals are not running yet, but each step's own */

    int64_t width;  /* in blocks, of the sums being read */
    int taken_from; /* the step that the hands being read were counted in */
} summing;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The ledger and its blocks */

static void read_ledger(void *context, const sql_value *columns) {
    *(ledger *)context = (ledger){columns[0].integer, columns[1].integer, columns[2].integer};
}

static bool find_ledger(const summing *sum, ledger *found) {
    *found = (ledger){0};
    return store_query(sum->db, "SELECT number, hands, revision FROM club_ledgers WHERE club = $1",
                       SQL_WITH(sql_id(sum->range->club)), "iii", read_ledger, found);
}

static void read_block(void *context, const sql_value *columns) {
    block *each = &((summing *)context)->blocks[columns[0].integer];
    each->first_at_ms = least(each->played ? each->first_at_ms : INT64_MAX, columns[1].integer);
    each->last_at_ms = greatest(each->last_at_ms, columns[2].integer);
    each->played = true;
}

static bool find_blocks(summing *sum) {
    sum->block_count = (sum->ledger.hands + CLUB_SPAN_MIN - 1) / CLUB_SPAN_MIN;
    sum->blocks = calloc((size_t)sum->block_count + 1, sizeof *sum->blocks);
    if (!sum->blocks)
        return store_fail(sum->db, "out of memory");
    return store_query(sum->db,
                       "SELECT block, first_at_ms, last_at_ms FROM club_blocks"
                       " WHERE ledger = $1 AND $2 IN ('', game) AND block >= 0 AND block < $3",
                       SQL_WITH(sql_integer(sum->ledger.number), sql_text(sum->range->game),
                                sql_integer(sum->block_count)),
                       "iii", read_block, sum);
}

static bool meets_range(const summing *sum, const block *each) {
    return each->played && each->last_at_ms >= sum->range->from_ms &&
           each->first_at_ms < sum->range->to_ms;
}

/* The hands `h` that count. Subqueries leave PostgreSQL's planner no worse way to choose. */
#define SQL_BLOCK_HANDS                                                                            \
    "h.ledger = $1 AND h.place >= $3 AND h.place < $4 AND finished_at_ms >= $5"                    \
    " AND finished_at_ms < $6"                                                                     \
    " AND (SELECT counted = 1 AND $2 IN ('', game) FROM matches WHERE number = match_number)"

static bool query_hands(const summing *sum, const char *sql, int64_t index, int64_t from_ms,
                        int64_t to_ms, const char *columns, sql_row_visitor *visit, void *context) {
    int64_t place = index * CLUB_SPAN_MIN;
    return store_query(sum->db, sql,
                       SQL_WITH(sql_integer(sum->ledger.number), sql_text(sum->range->game),
                                sql_integer(place),
                                sql_integer(least(place + CLUB_SPAN_MIN, sum->ledger.hands)),
                                sql_integer(from_ms), sql_integer(to_ms)),
                       columns, visit, context);
}

/* Where a chart's steps end */

static void list_block_ends(const summing *sum, int64_t width, pz_buffer *times) {
    for (int64_t start = 0; start < sum->block_count; start += width) {
        int64_t last_ms = -1;
        for (int64_t i = start; i < least(start + width, sum->block_count); i++)
            if (meets_range(sum, &sum->blocks[i]))
                last_ms =
                    greatest(last_ms, least(sum->blocks[i].last_at_ms, sum->range->to_ms - 1));
        if (last_ms >= 0)
            pz_buffer_append(times, &last_ms, sizeof last_ms);
    }
}

static void read_time(void *times, const sql_value *columns) {
    pz_buffer_append(times, &columns[0].integer, sizeof(int64_t));
}

static bool list_times(const summing *sum, pz_buffer *times) {
    for (int64_t span = CLUB_SPAN_MAX; span >= CLUB_SPAN_MIN; span /= CLUB_SPAN_STEP) {
        list_block_ends(sum, span / CLUB_SPAN_MIN, times);
        if (times->length >= ENOUGH_TIMES * sizeof(int64_t))
            return true;
        pz_buffer_clear(times);
    }
    bool ok = true;
    for (int64_t i = 0; ok && i < sum->block_count; i++)
        if (meets_range(sum, &sum->blocks[i]))
            ok = query_hands(sum, "SELECT finished_at_ms FROM club_hands h WHERE " SQL_BLOCK_HANDS,
                             i, sum->range->from_ms, sum->range->to_ms, "i", read_time, times);
    return ok;
}

static int earlier_first(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* All but the last. Equal times give empty steps, which are dropped in the end. */
static bool add_chart_steps(summing *sum) {
    pz_buffer list = {.limit = TIMES_BYTES_MAX};
    bool ok = list_times(sum, &list) && (!list.failed || store_fail(sum->db, "out of memory"));
    int64_t *times = (int64_t *)(void *)list.data;
    int64_t count = ok ? (int64_t)(list.length / sizeof *times) : 0;
    int64_t steps = least(count, STORE_TIMES_MAX);
    if (count > 0)
        qsort(times, (size_t)count, sizeof *times, earlier_first);
    for (int64_t i = 1; i < steps; i++)
        sum->steps[sum->step_count++].end_ms = times[i * count / steps - 1] + 1;
    pz_buffer_free(&list);
    return ok;
}

/* Adding up */

static int step_at(const summing *sum, int64_t time_ms) {
    for (int step = 0; time_ms >= sum->range->from_ms && step < sum->step_count; step++)
        if (time_ms < sum->steps[step].end_ms)
            return step;
    return NO_STEP;
}

static int note_time(summing *sum, int64_t time_ms) {
    int step = step_at(sum, time_ms);
    if (step != NO_STEP)
        sum->steps[step].latest_ms = greatest(sum->steps[step].latest_ms, time_ms);
    return step;
}

static void add(summing *sum, int step, store_bytes player, int64_t hands, int64_t wins,
                int64_t points) {
    store_club_line *line = step >= 0 ? club_lines_find(&sum->book, player) : NULL;
    if (!line)
        return;
    sum->steps[step].scores += hands;
    line->hands += hands;
    line->wins += wins;
    line->points += points;
    line->totals[step] += points;
}

static void place_blocks(summing *sum) {
    for (int64_t i = 0; i < sum->block_count; i++) {
        block *each = &sum->blocks[i];
        bool full = i < sum->ledger.hands / CLUB_SPAN_MIN;
        each->step = !full ? NO_STEP : each->played ? note_time(sum, each->last_at_ms) : ANY_STEP;
    }
}

/* The one step of the blocks that these sums cover, if they have one and are not summed yet. */
static int step_of_sums(const summing *sum, int64_t index) {
    int64_t start = index * sum->width;
    if (start + sum->width > sum->block_count || sum->blocks[start].summed)
        return NO_STEP;
    int step = ANY_STEP;
    for (const block *each = &sum->blocks[start]; each < &sum->blocks[start + sum->width]; each++) {
        if (each->step == ANY_STEP)
            continue;
        if (step != ANY_STEP && step != each->step)
            return NO_STEP;
        step = each->step;
    }
    return step;
}

static void read_sums(void *context, const sql_value *columns) {
    summing *sum = context;
    add(sum, sum->blocks[columns[0].integer * sum->width].step, columns[1].bytes,
        columns[2].integer, columns[3].integer, columns[4].integer);
}

/* Gives the step to all the blocks under these sums. False if they cannot be used. */
static bool claim_sums(summing *sum, int64_t index) {
    int step = step_of_sums(sum, index);
    for (int64_t i = 0; step != NO_STEP && i < sum->width; i++) {
        sum->blocks[index * sum->width + i].step = step;
        sum->blocks[index * sum->width + i].summed = true;
    }
    return step != NO_STEP;
}

static bool add_sums(summing *sum, int64_t span) {
    sum->width = span / CLUB_SPAN_MIN;
    bool ok = true;
    for (int64_t start = 0, end = 0; ok && start * sum->width < sum->block_count; start = ++end) {
        while (claim_sums(sum, end))
            end++;
        ok =
            end == start ||
            store_query(sum->db,
                        "SELECT block, player, hands, wins, points FROM club_sums WHERE ledger = $1"
                        " AND $2 IN ('', game) AND span = $3 AND block >= $4 AND block < $5",
                        SQL_WITH(sql_integer(sum->ledger.number), sql_text(sum->range->game),
                                 sql_integer(span), sql_integer(start), sql_integer(end)),
                        "ibiii", read_sums, sum);
    }
    return ok;
}

static void read_score(void *context, const sql_value *columns) {
    summing *sum = context;
    int64_t score = columns[2].integer;
    int64_t won = score > 0;
    add(sum, sum->taken_from, columns[1].bytes, -1, -won, -score);
    add(sum, note_time(sum, columns[0].integer), columns[1].bytes, 1, won, score);
}

/* Without the + 0, SQLite reads the scores of the whole block for each hand. */
static bool move_hands(summing *sum, int64_t index) {
    const block *each = &sum->blocks[index];
    int64_t from_ms = sum->range->from_ms;
    int64_t to_ms = sum->range->to_ms;
    if (each->step != NO_STEP) {
        to_ms = each->step > 0 ? sum->steps[each->step - 1].end_ms : from_ms;
        from_ms = INT64_MIN;
    }
    sum->taken_from = each->step;
    return each->first_at_ms >= to_ms ||
           query_hands(
               sum,
               "SELECT finished_at_ms, player, score FROM club_hands h CROSS JOIN club_scores s"
               " WHERE s.ledger = h.ledger AND s.place = h.place + 0 AND " SQL_BLOCK_HANDS,
               index, from_ms, to_ms, "ibi", read_score, sum);
}

static bool add_up(summing *sum, bool charted) {
    bool ok = find_ledger(sum, &sum->ledger) && find_blocks(sum) &&
              club_lines_read(&sum->book, sum->db, sum->range->club) &&
              (!charted || add_chart_steps(sum));
    if (!ok)
        return false;
    sum->steps[sum->step_count++].end_ms = sum->range->to_ms;
    place_blocks(sum);
    for (int64_t span = CLUB_SPAN_MAX; ok && span >= CLUB_SPAN_MIN; span /= CLUB_SPAN_STEP)
        ok = add_sums(sum, span);
    for (int64_t i = 0; ok && i < sum->block_count; i++)
        ok = !meets_range(sum, &sum->blocks[i]) || move_hands(sum, i);
    return ok;
}

static void run_totals(const summing *sum, store_club_standings *standings) {
    for (int step = 0; step < sum->step_count; step++) {
        if (sum->steps[step].scores == 0)
            continue;
        size_t at = standings->time_count++;
        standings->times_ms[at] = sum->steps[step].latest_ms;
        for (size_t i = 0; i < standings->line_count; i++) {
            int64_t *totals = standings->lines[i].totals;
            totals[at] = totals[step] + (at > 0 ? totals[at - 1] : 0);
        }
    }
}

store_status store_sum_club(store *db, const store_club_range *range, bool charted,
                            store_club_standings *standings) {
    *standings = (store_club_standings){0};
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        summing sum = {.db = db, .range = range};
        ledger now;
        bool ok = add_up(&sum, charted) && find_ledger(&sum, &now);
        bool steady = ok && now.revision == sum.ledger.revision;
        if (steady) {
            ok = club_lines_rank(&sum.book, db, standings);
            run_totals(&sum, standings);
        }
        club_lines_free(&sum.book);
        free(sum.blocks);
        if (!ok || steady)
            return store_outcome(ok);
    }
    return store_outcome(store_fail(db, "a club's matches keep being left out or put back"));
}
