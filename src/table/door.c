/* Who may come to a table: its password, its invite key and its lock. */
#include "lib/base/text.h"
#include "table/table.h"

static fair_hash hash_password(const struct table *table, const char *password) {
    struct {
        uint8_t salt[TABLE_ID_SIZE];
        fair_hash password;
    } salted = {.password = fair_sha256(password, strlen(password))};
    memcpy(salted.salt, table->id, sizeof salted.salt);
    return fair_sha256(&salted, sizeof salted);
}

/* Takes as long wherever the first difference is. */
static bool same_secret(const uint8_t *a, const uint8_t *b, size_t size) {
    unsigned difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= (unsigned)(a[i] ^ b[i]);
    return difference == 0;
}

static bool knows_a_secret(const struct table *table, const char *password, const char *invite) {
    uint8_t key[TABLE_INVITE_SIZE];
    if (invite && pz_hex_parse(invite, key, sizeof key) &&
        same_secret(key, table->invite, sizeof key))
        return true;
    if (!password)
        return false;
    fair_hash hash = hash_password(table, password);
    return same_secret(hash.bytes, table->password_hash.bytes, sizeof hash.bytes);
}

bool table_has_member(const struct table *table, const person *who) {
    return table_is_host(table, who) || table_seat_of(table, who) != NO_SEAT;
}

bool table_has_room_for(const struct table *table, const table_settings *settings,
                        const person *who, refusal *why) {
    /* Newcomers watch until they sit, so each free seat is room for one more. */
    int free_seats = table->plan.seats - seat_count(table_taken_seats(table));
    if (!table_has_member(table, who) && table->watchers >= settings->max_watchers + free_seats)
        return refuse(why, TABLE_FULL, "this table has as many watchers as it may");
    return true;
}

bool table_admits(const struct table *table, const table_settings *settings, const person *who,
                  const char *password, const char *invite, refusal *why) {
    if (table_has_member(table, who))
        return true;
    if (table->locked)
        return refuse(why, TABLE_LOCKED, "the host has locked this table");
    if (table->has_password && !knows_a_secret(table, password, invite))
        return refuse(why, WRONG_PASSWORD, "this table needs its password or an invite link");
    return table_has_room_for(table, settings, who, why);
}

bool table_lock(struct table *table, const person *who, bool locked, refusal *why) {
    if (!table_require_host(table, who, why))
        return false;
    if (table->locked != locked)
        table->changes |= TABLE_CHANGED;
    table->locked = locked;
    return true;
}

bool table_set_password(struct table *table, const table_world *world, const person *who,
                        const char *password, refusal *why) {
    if (!table_require_host(table, who, why) || !words_check_password(password, why))
        return false;
    table->has_password = password[0] != '\0';
    table->password_hash = hash_password(table, password);
    world->draw(world->context, table->invite, sizeof table->invite);
    table->changes |= TABLE_CHANGED;
    return true;
}
