/* Reads a record that anybody may have written. Errors name the field by its path. Fields that we
 * do not know are ignored, since later versions may add some. */
#include "lib/base/text.h"
#include "lib/games/list.h"
#include "record/record.h"

#include <inttypes.h>
#include <stdio.h>

#define UTF8_BOM "\xEF\xBB\xBF"

/* A value, or NULL if it is missing, and the way to it. */
typedef struct field {
    const value *item;
    const struct field *parent;
    const char *key; /* NULL for an item of an array */
    size_t index;
} field;

static field member(const field *object, const char *key) {
    return (field){value_get(object->item, key), object, key, 0};
}

static field element(const field *array, size_t index) {
    return (field){&array->item->items[index], array, NULL, index};
}

/* Writes a path such as "moves[3].seat". */
static void write_path(const field *at, char *path, size_t size) {
    if (!at->parent) {
        path[0] = '\0';
        return;
    }
    write_path(at->parent, path, size);
    size_t used = strlen(path);
    if (at->key)
        (void)snprintf(path + used, size - used, "%s%s", used > 0 ? "." : "", at->key);
    else
        (void)snprintf(path + used, size - used, "[%zu]", at->index);
}

static void describe(field at, pz_error *error, const char *format, ...) PZ_PRINTF(3, 4);
static void describe(field at, pz_error *error, const char *format, ...) {
    char path[64];
    char expected[128];
    write_path(&at, path, sizeof path);
    va_list args;
    va_start(args, format);
    (void)vsnprintf(expected, sizeof expected, format, args);
    va_end(args);
    if (at.item)
        pz_set_error(error, PZ_BAD_ARGUMENT, "%s must be %s", path, expected);
    else
        pz_set_error(error, PZ_BAD_ARGUMENT, "%s is missing", path);
}

#define must_be(...) (describe(__VA_ARGS__), false)

static bool is_object(field at, pz_error *error) {
    return value_is(at.item, VALUE_OBJECT) || must_be(at, error, "an object");
}

static bool is_array(field at, int min, int max, pz_error *error) {
    if (value_is(at.item, VALUE_ARRAY) && at.item->count >= (size_t)min &&
        at.item->count <= (size_t)max)
        return true;
    return min == max ? must_be(at, error, "an array of %d items", min)
                      : must_be(at, error, "an array of %d to %d items", min, max);
}

static bool read_int(field at, int64_t min, int64_t max, int64_t *result, pz_error *error) {
    if (value_is(at.item, VALUE_INT) && at.item->integer >= min && at.item->integer <= max) {
        *result = at.item->integer;
        return true;
    }
    return min == max ? must_be(at, error, "%" PRId64, min)
                      : must_be(at, error, "a whole number from %" PRId64 " to %" PRId64, min, max);
}

static bool read_text(field at, char *text, size_t size, pz_error *error) {
    if (!value_is(at.item, VALUE_STRING) || at.item->count == 0 || at.item->count >= size)
        return must_be(at, error, "a string of 1 to %zu bytes", size - 1);
    memcpy(text, at.item->string, at.item->count + 1);
    return true;
}

static bool read_hex(field at, uint8_t *bytes, size_t count, pz_error *error) {
    return (value_is(at.item, VALUE_STRING) && pz_hex_parse(at.item->string, bytes, count)) ||
           must_be(at, error, "%zu hex digits", 2 * count);
}

static bool read_hash(field at, fair_hash *hash, pz_error *error) {
    return read_hex(at, hash->bytes, FAIR_HASH_SIZE, error);
}

static bool read_format(const field *root, pz_error *error) {
    if (!value_get(root->item, "format"))
        return pz_fail(error, PZ_BAD_ARGUMENT, "this is not a hand record: format is missing");
    int64_t format;
    if (!read_int(member(root, "format"), 1, INT32_MAX, &format, error))
        return false;
    return format == RECORD_FORMAT ||
           pz_fail(error, PZ_BAD_ARGUMENT,
                   "the record has format %" PRId64 ", which needs a newer paizhuo", format);
}

static bool read_form(const field *root, hand_record *record, pz_error *error) {
    char name[32];
    if (!read_text(member(root, "game"), name, sizeof name, error))
        return false;
    const pz_game_type *game = pz_games_find(name, error);
    field rules = member(root, "rules");
    field players = member(root, "players");
    if (!game || !is_object(rules, error) || !rules_read(game, rules.item, record->rules, error) ||
        !is_array(players, game->min_seats, game->max_seats, error))
        return false;
    record->seats = (int)players.item->count;
    record->form = pz_form_of(game, record->rules, record->seats, error);
    return record->form != NULL;
}

static bool read_setup(field setup, hand_record *record, pz_error *error) {
    const pz_setup_field *fields = record->form->game->setup_fields;
    if (!is_object(setup, error))
        return false;
    for (int i = 0; i < PZ_SETUP_MAX && fields[i].key; i++) {
        field given = member(&setup, fields[i].key);
        int64_t number = -1;
        if (!(fields[i].is_seat && value_is(given.item, VALUE_NULL)) &&
            !read_int(given, 0, fields[i].is_seat ? record->seats - 1 : UINT8_MAX, &number, error))
            return false;
        record->setup.numbers[i] = (int16_t)number;
    }
    return true;
}

static bool read_players(field players, hand_record *record, pz_error *error) {
    for (int seat = 0; seat < record->seats; seat++) {
        field player = element(&players, (size_t)seat);
        if (value_is(player.item, VALUE_NULL))
            continue;
        if (!is_object(player, error))
            return false;
        field name = member(&player, "name");
        bool erased = value_is(name.item, VALUE_STRING) && name.item->count == 0;
        record->players[seat].name[0] = '\0';
        if (!erased && !read_text(name, record->players[seat].name, RECORD_NAME_MAX, error))
            return false;
        field id = member(&player, "id");
        if (id.item && !read_hex(id, record->players[seat].id, RECORD_ID_SIZE, error))
            return false;
        field bot = member(&player, "bot");
        if (!value_is(bot.item, VALUE_BOOL))
            return must_be(bot, error, "true or false");
        record->players[seat].bot = bot.item->boolean;
        record->dealt_in |= pz_seat_bit(seat);
    }
    return true;
}

static bool read_context(const field *deal, hand_record *record, pz_error *error) {
    fair_context *context = &record->context;
    field scheme = member(deal, "scheme");
    if (!value_is(scheme.item, VALUE_STRING) || strcmp(scheme.item->string, FAIR_SCHEME) != 0)
        return must_be(scheme, error, "\"" FAIR_SCHEME "\"");
    int64_t number;
    int64_t deck_size = pz_deck_size(record->form->engine);
    if (!read_hex(member(deal, "tableId"), context->table_id, FAIR_TABLE_ID_SIZE, error) ||
        !read_int(member(deal, "number"), 0, UINT32_MAX, &number, error) ||
        !read_int(member(deal, "deckSize"), deck_size, deck_size, &deck_size, error) ||
        !read_text(member(deal, "rules"), record->rules_text, RULES_TEXT_MAX, error))
        return false;
    context->number = (uint32_t)number;
    context->deck_size = (uint8_t)deck_size;
    context->players = (uint8_t)__builtin_popcount(record->dealt_in);
    context->rules_hash = fair_sha256(record->rules_text, strlen(record->rules_text));
    return true;
}

static bool read_player_seeds(const field *deal, hand_record *record, pz_error *error) {
    int count = record->context.players;
    field seeds = member(deal, "playerSeeds");
    field commits = member(deal, "commits");
    if (!is_array(seeds, count, count, error) || !is_array(commits, count, count, error))
        return false;
    for (size_t i = 0; i < (size_t)count; i++) {
        field seed = element(&seeds, i);
        field commit = element(&commits, i);
        bool no_seed = value_is(seed.item, VALUE_NULL);
        if (!no_seed && !read_hash(seed, &record->seeds[i], error))
            return false;
        /* Other programs may write the commitment of a seat without a seed as null too. */
        if (!value_is(commit.item, VALUE_NULL) && !read_hash(commit, &record->commits[i], error))
            return false;
        if (no_seed != fair_is_zero(&record->commits[i]))
            return no_seed ? must_be(seed, error, "a seed, since its seat committed to one")
                           : must_be(seed, error, "null, since its seat committed to none");
    }
    return true;
}

static bool read_deal(field deal, hand_record *record, pz_error *error) {
    return is_object(deal, error) && read_context(&deal, record, error) &&
           read_hash(member(&deal, "serverSeed"), &record->server_seed, error) &&
           read_hash(member(&deal, "serverCommit"), &record->server_commit, error) &&
           read_hash(member(&deal, "lock"), &record->lock, error) &&
           read_player_seeds(&deal, record, error);
}

static bool read_moves(field moves, hand_record *record, pz_error *error) {
    if (!is_array(moves, 0, PZ_MOVES_MAX, error))
        return false;
    record->move_count = moves.item->count;
    for (size_t i = 0; i < record->move_count; i++) {
        field move = element(&moves, i);
        int64_t seat;
        if (!is_object(move, error) ||
            !read_int(member(&move, "seat"), 0, record->seats - 1, &seat, error) ||
            !read_text(member(&move, "move"), record->moves[i].text, PZ_MOVE_MAX, error))
            return false;
        record->moves[i].seat = (uint8_t)seat;
    }
    return true;
}

static bool read_scores(field scores, hand_record *record, pz_error *error) {
    const int64_t limit = INT64_C(1) << 53;
    if (!is_array(scores, record->seats, record->seats, error))
        return false;
    for (size_t seat = 0; seat < scores.item->count; seat++)
        if (!read_int(element(&scores, seat), -limit, limit, &record->scores[seat], error))
            return false;
    return true;
}

/* `rules` must spell out each option that was committed to, and not leave it to a default. It may
 * lack those that came after the record's time. record_verify compares the values. */
static bool check_rules_are_whole(field rules, const char *text, pz_error *error) {
    const char *json = strchr(text, '{');
    value *committed = json ? value_read_json(json, strlen(json), NULL) : NULL;
    if (!committed)
        return true;
    bool whole = true;
    for (size_t i = 0; whole && i < committed->count; i++) {
        field option = member(&rules, committed->items[i].key);
        whole = option.item || must_be(option, error, "there");
    }
    value_free(committed);
    return whole;
}

static bool read_fields(const field *root, hand_record *record, pz_error *error) {
    return read_format(root, error) &&
           read_hex(member(root, "id"), record->id, RECORD_ID_SIZE, error) &&
           read_form(root, record, error) && read_players(member(root, "players"), record, error) &&
           read_setup(member(root, "setup"), record, error) &&
           read_deal(member(root, "deal"), record, error) &&
           check_rules_are_whole(member(root, "rules"), record->rules_text, error) &&
           read_moves(member(root, "moves"), record, error) &&
           read_scores(member(root, "scores"), record, error);
}

bool record_read(const char *text, size_t length, hand_record *record, pz_error *error) {
    if (length > RECORD_BYTES_MAX)
        return pz_fail(error, PZ_BAD_ARGUMENT, "this is not a hand record: it is over %d bytes",
                       RECORD_BYTES_MAX);
    size_t skip = length >= strlen(UTF8_BOM) && memcmp(text, UTF8_BOM, strlen(UTF8_BOM)) == 0
                      ? strlen(UTF8_BOM)
                      : 0;
    value *root = value_read_json(text + skip, length - skip, error);
    if (!root)
        return false;
    memset(record, 0, sizeof *record);
    bool ok = read_fields(&(field){.item = root}, record, error);
    value_free(root);
    return ok;
}
