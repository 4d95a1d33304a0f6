/* A club's standings, as JSON or CSV, and the running totals for its chart. */
#include "lib/base/text.h"
#include "lib/games/list.h"
#include "server/api/api.h"
#include "server/api/club_job.h"
#include "server/http/csv.h"
#include "table/views.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct standings_job {
    club_job club;
    store_club_range range;
    enum { STANDINGS, STANDINGS_CSV, CHART } shape;
    store_club about; /* for the name of a CSV */
} standings_job;

static void write_standings(pz_writer *json, const store_club_standings *standings) {
    pz_write_object(json);
    pz_put_array(json, "standings");
    for (size_t i = 0; i < standings->line_count; i++) {
        const store_club_line *line = &standings->lines[i];
        pz_write_object(json);
        pz_put_hex(json, "id", line->id, STORE_ID_SIZE);
        pz_put_string(json, "name", line->name);
        view_put_avatar(line->avatar, json);
        pz_put_int(json, "hands", line->hands);
        pz_put_int(json, "wins", line->wins);
        pz_put_int(json, "points", line->points);
        pz_write_end(json);
    }
    pz_write_end(json);
    pz_write_end(json);
}

/* The name comes first: where Excel parts cells at semicolons, only there do its quotes hold. */
static void write_csv(pz_buffer *csv, const store_club_standings *standings) {
    pz_buffer_append_text(csv, CSV_START "name,hands,wins,points,id" CSV_ROW_END);
    for (size_t i = 0; i < standings->line_count; i++) {
        const store_club_line *line = &standings->lines[i];
        char id[2 * STORE_ID_SIZE + 1];
        pz_hex_format(id, line->id, STORE_ID_SIZE);
        csv_write_text(csv, line->name);
        pz_buffer_printf(csv, ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%s" CSV_ROW_END, line->hands,
                         line->wins, line->points, id);
    }
}

/* Every `stride`th value, counted back from the last. */
static void put_series(pz_writer *json, const char *key, const int64_t *values, size_t count,
                       size_t stride) {
    pz_put_array(json, key);
    for (size_t i = (count + stride - 1) % stride; i < count; i += stride)
        pz_write_int(json, values[i]);
    pz_write_end(json);
}

static void write_chart(pz_writer *json, const store_club_standings *chart, size_t stride) {
    pz_write_object(json);
    put_series(json, "times", chart->times_ms, chart->time_count, stride);
    pz_put_array(json, "members");
    for (size_t i = 0; i < chart->line_count; i++) {
        const store_club_line *line = &chart->lines[i];
        pz_write_object(json);
        pz_put_hex(json, "id", line->id, STORE_ID_SIZE);
        pz_put_string(json, "name", line->name);
        view_put_avatar(line->avatar, json);
        put_series(json, "totals", line->totals, chart->time_count, stride);
        pz_write_end(json);
    }
    pz_write_end(json);
    pz_write_end(json);
}

/* A club of many hundreds gets fewer times. */
static void fit_chart(struct job *job, const store_club_standings *chart) {
    write_chart(&job->json, chart, 1);
    for (size_t stride = 2; job->body.failed && stride < 2 * STORE_TIMES_MAX; stride *= 2) {
        pz_buffer_clear(&job->body);
        pz_writer_init(&job->json, &job->body, PZ_JSON);
        write_chart(&job->json, chart, stride);
    }
}

static store_status sum_club(struct job *job, store *db) {
    standings_job *asked = (standings_job *)job;
    if (asked->shape == STANDINGS_CSV &&
        store_find_club(db, asked->club.club, &asked->about) == STORE_FAILED)
        return STORE_FAILED;
    store_club_standings standings;
    store_status status = store_sum_club(db, &asked->range, asked->shape == CHART, &standings);
    if (asked->shape == CHART)
        fit_chart(job, &standings);
    else if (asked->shape == STANDINGS_CSV)
        write_csv(&job->body, &standings);
    else
        write_standings(&job->json, &standings);
    free(standings.lines);
    return status;
}

static void reply_csv(struct job *job) {
    const standings_job *asked = (standings_job *)job;
    if (club_job_end_if_refused(job))
        return;
    const char *game = asked->range.game;
    char kind[STORE_GAME_MAX + 16];
    (void)snprintf(kind, sizeof kind, "standings%s%s", game[0] ? "-" : "", game);
    csv_reply(job->request, asked->about.name, kind, &job->body);
    job_end(job);
}

/* An empty parameter is as good as none. */
static const char *parameter(const standings_job *asked, const char *name) {
    const char *text = http_query(asked->club.job.request, name);
    return text && text[0] ? text : NULL;
}

static bool read_time(const standings_job *asked, const char *name, int64_t *time_ms,
                      refusal *why) {
    const char *text = parameter(asked, name);
    if (!text || pz_parse_int(text, 0, INT64_MAX, time_ms))
        return true;
    refusal_set(why, BAD_ARGUMENT, "%s must be a whole number of milliseconds since 1970", name);
    return false;
}

static bool read_range(standings_job *asked, refusal *why) {
    store_club_range *range = &asked->range;
    *range = (store_club_range){.club = asked->club.club, .game = "", .to_ms = INT64_MAX};
    const char *name = parameter(asked, "game");
    const pz_form *form = name ? pz_games_find_form(name) : NULL;
    if (name && !form)
        return refuse(why, BAD_ARGUMENT,
                      "unknown game \"%.40s\": use the ID of a form in /api/games", name);
    if (form)
        range->game = form->id;
    if (!read_time(asked, "from", &range->from_ms, why) ||
        !read_time(asked, "to", &range->to_ms, why))
        return false;
    refusal_set(why, BAD_ARGUMENT, "from must not be later than to");
    return range->from_ms <= range->to_ms;
}

static void answer(standings_job *asked) {
    refusal why;
    if (!read_range(asked, &why))
        club_job_refuse(&asked->club, why.code, why.reason.message);
    club_job_read(&asked->club, STORE_CLUB_MEMBER, sum_club,
                  asked->shape == STANDINGS_CSV ? reply_csv : club_job_reply);
}

void api_get_club_standings(http_request *request) {
    standings_job *asked = club_job_create(request, sizeof *asked);
    if (!asked)
        return;
    const char *format = parameter(asked, "format");
    if (format && strcmp(format, "csv") == 0)
        asked->shape = STANDINGS_CSV;
    else if (format && strcmp(format, "json") != 0)
        club_job_refuse(&asked->club, BAD_ARGUMENT, "format must be json or csv");
    answer(asked);
}

void api_get_club_totals(http_request *request) {
    standings_job *asked = club_job_create(request, sizeof *asked);
    if (!asked)
        return;
    asked->shape = CHART;
    answer(asked);
}
