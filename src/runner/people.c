/* Viewers coming and going, and news of them from outside the table. */
#include "runner/state.h"

#include <stdlib.h>

enum { CONNECTIONS_PER_PERSON = 8 };

void runner_enter(struct runner *runner, struct viewer *newcomer) {
    refusal why;
    if (runner->rank_of)
        newcomer->person.rank = (uint8_t)runner->rank_of(runner->ranks, newcomer->person.id);
    /* The door may have shut since the connection was negotiated. */
    if (!table_admits(runner->stored.table, &newcomer->person, newcomer->ticket, &why)) {
        runner->ports->dismiss(newcomer, &why, false);
        return;
    }
    struct viewer *oldest = NULL;
    int connections = 0;
    for (struct viewer *viewer = runner->viewers; viewer; viewer = viewer->next) {
        if (table_same_id(viewer->person.id, newcomer->person.id)) {
            viewer->person = newcomer->person; /* who may have a new name */
            oldest = connections++ == 0 ? viewer : oldest;
        }
    }
    if (connections == 0 &&
        !table_has_room_for(runner->stored.table, runner->settings, &newcomer->person, &why)) {
        runner->ports->dismiss(newcomer, &why, false);
        return;
    }
    /* The oldest goes, not the newest: it is most likely a page that was reloaded long ago. */
    if (oldest && connections >= CONNECTIONS_PER_PERSON) {
        refusal_set(&why, RATE_LIMITED, "you have opened this table in too many places");
        runner_dismiss(runner, oldest, &why, false);
    }
    struct viewer **link = &runner->viewers;
    while (*link)
        link = &(*link)->next;
    *link = newcomer;
    *newcomer = (struct viewer){
        .person = newcomer->person, .ticket = newcomer->ticket, .token = newcomer->token};
    runner->viewers_changed = true;
    runner_wake(runner);
}

void runner_leave(struct runner *runner, struct viewer *viewer) {
    runner_remove_viewer(runner, viewer);
    runner_wake(runner);
}

/* A person has at most one piece waiting, beside one that is being stored. */
static void keep_news(struct runner *runner, const table_news *news) {
    struct news **link = &runner->news;
    if (*link && runner->step && runner->step->tells_news)
        link = &(*link)->next;
    while (*link && !table_same_id((*link)->of.person.id, news->person.id))
        link = &(*link)->next;
    if (!*link)
        *link = calloc(1, sizeof **link);
    if (*link)
        (*link)->of = (table_news){.person = news->person, .gone = news->gone || (*link)->of.gone};
}

bool runner_news_ends(const table_news *news, const struct viewer *viewer) {
    return news->gone || (news->token && news->token != viewer->token);
}

void runner_hear(struct runner *runner, const table_news *news, const refusal *why) {
    const uint8_t *id = news->person.id;
    if (!viewer_find(runner->viewers, id) && !table_mentions(runner->stored.table, id))
        return;
    for (struct viewer *viewer = runner->viewers, *next; viewer; viewer = next) {
        next = viewer->next;
        if (table_same_id(viewer->person.id, id) && runner_news_ends(news, viewer))
            runner_dismiss(runner, viewer, why, false);
        else if (table_same_id(viewer->person.id, id))
            person_update(&viewer->person, &news->person);
    }
    if (news->gone)
        queue_cancel_calls_of(&runner->calls, id);
    runner->viewers_changed = true;
    keep_news(runner, news);
    runner_wake(runner);
}

static void unseat_outsider(void *context, const person *who) {
    struct runner *runner = context;
    if (runner->rank_of(runner->ranks, who->id) != CLUB_OUTSIDER)
        return;
    table_news news = {.person = *who, .gone = true};
    /* News that waits has a newer name than the table, and may be that the name is erased. */
    for (const struct news *each = runner->news; each; each = each->next)
        if (table_same_id(each->of.person.id, who->id))
            news.person = each->of.person;
    keep_news(runner, &news);
}

void runner_hear_ranks(struct runner *runner, rank_finder *rank_of, void *context) {
    refusal why;
    refusal_set(&why, REMOVED, "you are no longer a member of this table's club");
    runner->rank_of = rank_of;
    runner->ranks = context;
    for (struct viewer *viewer = runner->viewers, *next; viewer; viewer = next) {
        next = viewer->next;
        club_rank rank = rank_of(context, viewer->person.id);
        viewer->greeted &= rank == viewer->person.rank; /* so that it is told its new rights */
        viewer->person.rank = (uint8_t)rank;
        if (rank == CLUB_OUTSIDER)
            runner_dismiss(runner, viewer, &why, false);
    }
    for (struct call *call = runner->calls.first; call; call = call->next)
        call->caller.rank = (uint8_t)rank_of(context, call->caller.id);
    table_each_holder(runner->stored.table, unseat_outsider, runner);
    runner->viewers_changed = true;
    runner_wake(runner);
}
