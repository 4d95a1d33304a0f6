/* People: they join, leave, rename, throw each other out, change the rules, stall, repeat
 * themselves and send nonsense, until the evening calms. */
#include "lib/base/text.h"
#include "sim.h"
#include "table/stored.h"

#include <stdio.h>
#include <stdlib.h>

static value number(int64_t integer) {
    return (value){.type = VALUE_INT, .integer = integer};
}

static value text(const char *string) {
    return (value){.type = VALUE_STRING, .count = strlen(string), .string = string};
}

static value flag(bool boolean) {
    return (value){.type = VALUE_BOOL, .boolean = boolean};
}

static void call_with(actor *self, const char *name, const value *items, size_t count,
                      const sent_act *act) {
    if (!self->connected || self->calls_sent - self->calls_answered >= 100)
        return;
    char id[16];
    (void)snprintf(id, sizeof id, "%u", self->calls_sent);
    self->acts[self->calls_sent++ % ANSWERS_MAX] = act ? *act : (sent_act){0};
    value arguments = {.type = VALUE_ARRAY, .count = count, .items = items};
    runner_call(self->evening->runner, &self->viewer, name, &arguments, id);
}

static void call0(actor *self, const char *name) {
    call_with(self, name, NULL, 0, NULL);
}

static void call1(actor *self, const char *name, value argument) {
    call_with(self, name, &argument, 1, NULL);
}

static void send_act(actor *self, sent_act act) {
    self->last_sent = act;
    call_with(self, "Act", (value[]){number(act.turn), text(act.move)}, 2, &act);
}

static void send_hash(actor *self, const char *name, const fair_hash *hash) {
    char hex[2 * FAIR_HASH_SIZE + 1];
    pz_hex_format(hex, hash->bytes, sizeof hash->bytes);
    call_with(self, name, (value[]){number(self->context.number), text(hex)}, 2, NULL);
}

/* None of this may be accepted, or leave a trace. */
static void send_nonsense(actor *self) {
    static const char *const names[] = {"Act", "Commit", "Reveal", "Kick", "AddBot", "Say", "Deal"};
    static const char *const texts[] = {"", "play", "play 2222222", "bid 9", "bet -1", "\x01", " "};
    evening *night = self->evening;
    const char *name = names[roll(night, PZ_COUNT(names))];
    value items[] = {number(roll(night, 2) ? self->prompt.turn + 10 : INT64_MIN),
                     text(texts[roll(night, PZ_COUNT(texts))]), flag(true)};
    if (self->prompt.turn && roll(night, 2) && strcmp(name, "Act") == 0)
        items[0] = number(self->prompt.turn);

    runner_wake(night->runner);
    bool quiet = self->connected && night->store_ms == TABLE_NEVER && !night->held;
    pz_buffer before = {.limit = 1 << 20};
    pz_buffer after = before;
    stored_write_snapshot((struct table *)runner_table(night->runner), &before);
    call_with(self, name, items, roll(night, 4), &(sent_act){.turn = -1});
    stored_write_snapshot((struct table *)runner_table(night->runner), &after);
    PROMISE(night,
            !quiet || (before.length == after.length &&
                       memcmp(before.data, after.data, after.length) == 0),
            "a refused call changes nothing");
    pz_buffer_free(&before);
    pz_buffer_free(&after);
}

void actor_forget_connection(actor *self) {
    /* A move that went unanswered may have been stored, and so be the last accepted. */
    for (unsigned call = self->calls_answered; call != self->calls_sent; call++)
        if (self->acts[call % ANSWERS_MAX].turn > self->last_accepted.turn)
            self->last_accepted.turn = 0;
    self->connected = self->seated = self->hosting = false;
    self->calls_sent = self->calls_answered = 0;
    self->prompt.turn = 0;
    self->owes = OWES_NOTHING;
    self->seq = -1;
}

static void come_in(actor *self) {
    evening *night = self->evening;
    self->connected = true;
    self->hands_unseen = 0;
    self->viewer.ticket = roll(night, 4) ? table_ticket_now(runner_table(night->runner)) : 0;
    runner_enter(night->runner, &self->viewer);
    if (roll(night, 3))
        call1(self, "Contribute", flag(true));
    if (self->last_sent.turn && roll(night, 2)) {
        night->tally->retries++;
        send_act(self, self->last_sent);
    }
}

/* Among so few names, two people often share one. */
static void rename_self(actor *self) {
    static const char *const names[] = {"小明", "Ann", "玩家0", "Bot 2"};
    person *who = &self->viewer.person;
    table_news news = {.person = *who};
    pz_text_copy(news.person.name, sizeof who->name, names[roll(self->evening, PZ_COUNT(names))]);
    runner_hear(self->evening->runner, &news, NULL);
    *who = news.person;
}

static void call_about_someone(actor *self, const char *name) {
    evening *night = self->evening;
    char id[2 * TABLE_ID_SIZE + 1];
    const actor *other = &night->actors[roll(night, (uint32_t)night->people)];
    pz_hex_format(id, other->viewer.person.id, TABLE_ID_SIZE);
    call1(self, name, text(id));
}

static void configure(actor *self) {
    evening *night = self->evening;
    const pz_form *form = form_in_turn(roll(night, UINT32_MAX));
    value options[PZ_FORM_CHOICES_MAX];
    value rules = {.type = VALUE_OBJECT, .items = options};
    for (; rules.count < PZ_FORM_CHOICES_MAX && form->choices[rules.count].key; rules.count++) {
        options[rules.count] = text(form->choices[rules.count].word);
        options[rules.count].key = form->choices[rules.count].key;
    }
    value members[] = {text(form->game->name), number(roll_seats(night, form)), rules,
                       number(TURN_SECONDS_MIN), number(1 + roll(night, 8))};
    static const char *const keys[] = {"game", "seats", "rules", "turnSeconds", "hands"};
    for (size_t i = 0; i < PZ_COUNT(keys); i++)
        members[i].key = keys[i];
    call1(self, "Configure",
          (value){.type = VALUE_OBJECT, .count = 1 + roll(night, 5), .items = members});
}

/* Anyone tries these, so they are also refused at every moment. */
static void act_the_host(actor *self) {
    evening *night = self->evening;
    switch (roll(night, 8)) {
    case 0:
    case 1:
        call_about_someone(self, "Remove");
        break;
    case 2:
    case 3:
        call_about_someone(self, "Admit");
        break;
    case 4:
        self->offered_table = true;
        call_about_someone(self, "MakeHost");
        break;
    case 5:
        call1(self, "SetPassword", text(roll(night, 2) ? "secret" : ""));
        break;
    case 6:
        call0(self, "EndMatch");
        break;
    default:
        configure(self);
    }
}

static void misbehave(actor *self) {
    static const char *const levels[] = {"random", "easy", "easy", "easy", "normal", "hard"};
    evening *night = self->evening;
    switch (roll(night, 21)) {
    case 0:
    case 1:
        actor_forget_connection(self);
        runner_leave(night->runner, &self->viewer);
        self->next_ms += roll(night, 2) ? roll(night, 2000) : roll(night, 150000);
        break;
    case 2:
        self->next_ms += roll(night, 40000);
        break;
    case 3:
        self->offered_table = true;
        call0(self, "Stand");
        break;
    case 4:
        call1(self, "AutoPlay", flag(roll(night, 4) == 0));
        break;
    case 5:
        call1(self, "Kick", number(roll(night, PZ_SEATS_MAX)));
        break;
    case 6:
        call1(self, "AddBot", text(levels[roll(night, PZ_COUNT(levels))]));
        break;
    case 7:
        call1(self, "Lock", flag(roll(night, 4) == 0));
        break;
    case 8:
        call0(self, "Hint");
        call1(self, "Say", text("快点吧"));
        break;
    case 9:
    case 10:
        night->tally->retries += self->last_sent.turn != 0;
        if (self->last_sent.turn)
            send_act(self, self->last_sent);
        break;
    case 11:
        rename_self(self);
        break;
    case 12:
    case 13:
    case 14:
    case 15:
        act_the_host(self);
        break;
    default:
        send_nonsense(self);
    }
}

static void take_part(actor *self) {
    evening *night = self->evening;
    int owes = self->owes;
    self->owes = OWES_NOTHING;
    if (owes != OWES_NOTHING) {
        send_hash(self, owes == OWES_COMMIT ? "Commit" : "Reveal",
                  owes == OWES_COMMIT ? &self->commit : &self->seed);
    } else if (self->prompt.turn) {
        sent_act act = self->prompt;
        self->prompt.turn = 0;
        send_act(self, act);
    } else if (!night->calm && !self->seated && roll(night, 2)) {
        call0(self, "Sit");
    } else if (self->hosting && self->held_up && night->calm) {
        call0(self, "EndMatch");
    } else if (self->hosting && self->held_up) {
        call1(self, "AddBot", text("easy"));
    } else if (!night->calm && !self->playing) {
        if (self->hosting && roll(night, 12) == 0)
            configure(self);
        call1(self, "Ready", flag(true));
        if (self->hosting && roll(night, 4) == 0)
            call1(self, "AddBot", text("easy"));
        if (self->hosting)
            call0(self, "Start");
    }
}

void actor_step(actor *self) {
    evening *night = self->evening;
    self->next_ms = night->now_ms + 1 + roll(night, self->playing ? 20000 : 3000);
    if (!self->connected)
        come_in(self);
    else if (!night->calm && roll(night, 10) == 0)
        misbehave(self);
    else
        take_part(self);
}

static void answer_soon(actor *self) {
    int64_t soon_ms = self->evening->now_ms + roll(self->evening, 400);
    if (soon_ms < self->next_ms && (self->evening->calm || roll(self->evening, 50) != 0))
        self->next_ms = soon_ms;
}

static void hear_prompt(actor *self, const value *prompt) {
    self->prompt.turn = 0;
    if (!value_is(prompt, VALUE_OBJECT))
        return;
    const value *legal = value_get(prompt, "legal");
    PROMISE(self->evening, legal->count > 0, "a seat that is to move has a legal move");
    self->prompt = (sent_act){.turn = value_get(prompt, "turn")->integer};
    memcpy(self->prompt.hand_id, self->hand_id, sizeof self->hand_id);
    pz_text_copy(self->prompt.move, sizeof self->prompt.move,
                 legal->items[roll(self->evening, (uint32_t)legal->count)].string);
    answer_soon(self);
}

static void hear_commit_step(actor *self, const value *step) {
    const value *rules = value_get(step, "rules");
    self->context = (fair_context){
        .number = (uint32_t)value_get(step, "number")->integer,
        .deck_size = (uint8_t)value_get(step, "deckSize")->integer,
        .players = (uint8_t)value_get(step, "seats")->integer,
        .rules_hash = fair_sha256(rules->string, rules->count),
    };
    pz_hex_parse(value_get(step, "tableId")->string, self->context.table_id, FAIR_TABLE_ID_SIZE);
    pz_hex_parse(value_get(step, "serverCommit")->string, self->server_commit.bytes,
                 FAIR_HASH_SIZE);
    const value *index = value_get(step, "index");
    self->owes = value_is(index, VALUE_INT) ? OWES_COMMIT : OWES_NOTHING;
    self->index = self->owes ? (int)index->integer : -1;
    if (!self->owes)
        return;
    uint64_t random = pz_rng_next(&self->evening->rng);
    self->seed = fair_sha256(&random, sizeof random);
    self->commit = fair_player_commit(&self->context, self->index, &self->seed);
    answer_soon(self);
}

static void hear_reveal_step(actor *self, const value *step) {
    if (value_get(step, "number")->integer != self->context.number)
        return;
    const value *listed = value_get(step, "commits");
    fair_hash commits[PZ_SEATS_MAX];
    for (size_t i = 0; i < listed->count; i++)
        pz_hex_parse(listed->items[i].string, commits[i].bytes, FAIR_HASH_SIZE);
    self->saw_lock = true;
    self->lock_number = self->context.number;
    self->lock = fair_lock(&self->context, &self->server_commit, commits);
    bool mine =
        self->index >= 0 && memcmp(&commits[self->index], &self->commit, FAIR_HASH_SIZE) == 0;
    self->owes = mine ? OWES_REVEAL : OWES_NOTHING;
    if (mine)
        answer_soon(self);
}

void actor_hear(actor *self, const char *event, const value *view) {
    if (strcmp(event, "Table") == 0) {
        self->seated = value_is(value_get(view, "you"), VALUE_INT);
        self->hosting = value_get(view, "youHost")->boolean;
        self->playing = strcmp(value_get(view, "state")->string, "playing") == 0;
        self->held_up = value_is(value_get(view, "waitingFor"), VALUE_ARRAY);
        /* A seat that was given up takes its last call with it. */
        if (!self->seated)
            self->last_accepted.turn = 0;
    } else if (strcmp(event, "Game") == 0) {
        hear_prompt(self, value_get(view, "prompt"));
    } else if (strcmp(event, "Deal") == 0) {
        const char *step = value_get(view, "step")->string;
        if (strcmp(step, "commit") == 0)
            hear_commit_step(self, view);
        else if (strcmp(step, "reveal") == 0)
            hear_reveal_step(self, view);
    }
}

static void hear_act_refused(actor *self, const sent_act *act, const refusal *why) {
    evening *night = self->evening;
    PROMISE(night, why->code != ILLEGAL_MOVE, "every move in `legal` is accepted");
    bool repeat =
        act->turn == self->last_accepted.turn && strcmp(act->move, self->last_accepted.move) == 0;
    PROMISE(night, !repeat || why->code == UNAVAILABLE || why->code == NOT_SEATED,
            "a repeat of the last accepted call is accepted: %s", why->reason.message);
    if (why->code == UNAVAILABLE) { /* it may have been stored, and so be the last accepted */
        self->prompt = *act;
        self->last_accepted.turn = repeat ? act->turn : 0;
    }
}

void actor_hear_answer(actor *self, const char *call_id, const value *result, const refusal *why) {
    evening *night = self->evening;
    PROMISE(night, strtoul(call_id, NULL, 10) == self->calls_answered,
            "calls are answered once each, in order");
    sent_act *act = &self->acts[self->calls_answered++ % ANSWERS_MAX];
    night->tally->refusals += !result;
    PROMISE(night, act->turn >= 0 || !result, "nonsense is refused");
    if (act->turn > 0 && !result) {
        hear_act_refused(self, act, why);
    } else if (act->turn > 0) {
        act->seq = (int)value_get(result, "seq")->integer;
        witness_accepted(self, act);
        self->last_accepted = self->seated ? *act : (sent_act){0};
    }
}
