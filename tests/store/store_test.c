/* What store.h promises. Every test runs on SQLite, and then on PostgreSQL. */
#include "lib/base/buffer.h"
#include "store/backend/sql.h"
#include "store/queue.h"
#include "support/stores.h"

#include <sched.h>
#include <semaphore.h>
#include <string.h>

static char directory[TEST_PATH_MAX];
static store_options options = {.directory = directory, .node_url = "http://one"};
static store *db;

static int open_empty(void **state) {
    (void)state;
    make_temporary_directory(directory);
    if (options.url)
        empty_postgres();
    db = must_open(&options);
    return 0;
}

static int close_and_remove(void **state) {
    (void)state;
    store_close(db);
    remove_directory(directory);
    return 0;
}

static void restart(void) {
    store_close(db);
    db = must_open(&options);
}

static void a_player_is_found_by_the_hash_of_the_token(void **state) {
    (void)state;
    store_player player = {.id = {1, 0, 2}, .name = "张三'); DROP TABLE players;--"};
    store_player found;
    const uint8_t hash[STORE_HASH_SIZE] = {0, 7};
    assert_int_equal(store_rename_player(db, &player), STORE_NOT_FOUND);
    assert_int_equal(store_add_player(db, &player, hash), STORE_OK);
    assert_int_equal(store_find_player(db, (uint8_t[STORE_HASH_SIZE]){0, 8}, &found),
                     STORE_NOT_FOUND);
    restart();
    assert_int_equal(store_find_player(db, hash, &found), STORE_OK);
    assert_memory_equal(found.id, player.id, STORE_ID_SIZE);
    assert_string_equal(found.name, player.name);
    assert_int_equal(store_rename_player(db, &(store_player){.id = {1, 0, 2}, .name = "李四"}),
                     STORE_OK);
    assert_int_equal(store_find_player(db, hash, &found), STORE_OK);
    assert_string_equal(found.name, "李四");
}

static void note_notice(void *text, const store_notice *notice) {
    pz_buffer_printf(text, "%lld:%lld:%d:%s ", (long long)notice->number, (long long)notice->kind,
                     notice->subject[0], notice->name);
}

static void assert_notices_after(int64_t after, const char *expected) {
    pz_buffer text = {.limit = 1024};
    pz_buffer_append_text(&text, "> ");
    assert_int_equal(store_list_notices(db, after, 10, note_notice, &text), STORE_OK);
    assert_string_equal(pz_buffer_text(&text) + 2, expected);
    pz_buffer_free(&text);
}

static void a_change_to_a_player_leaves_a_notice_whose_number_is_never_used_again(void **state) {
    (void)state;
    const store_player ann = {.id = {1}, .name = "Ann"};
    const store_player bo = {.id = {2}, .name = "Bo"};
    assert_int_equal(store_add_player(db, &ann, (uint8_t[STORE_HASH_SIZE]){1}), STORE_OK);
    assert_int_equal(store_add_player(db, &bo, (uint8_t[STORE_HASH_SIZE]){2}), STORE_OK);
    assert_false(store_add_notice(db, STORE_NOTICE_RENAMED, ann.id));
    assert_int_equal(store_rename_player(db, &(store_player){.id = {1}, .name = "安"}), STORE_OK);
    assert_int_equal(store_rename_player(db, &(store_player){.id = {2}, .name = "波"}), STORE_OK);
    assert_int_equal(store_forget_player(db, ann.id), STORE_OK);
    assert_int_equal(store_forget_player(db, ann.id), STORE_NOT_FOUND);
    assert_int_equal(store_rename_player(db, (store_player[]){ann}), STORE_NOT_FOUND);
    assert_notices_after(0, "1:1:1: 2:1:2:波 3:2:1: ");
    assert_notices_after(2, "3:2:1: ");

    assert_int_equal(store_trim_notices(db, 3, 1), STORE_OK);
    assert_int_equal(store_trim_notices(db, 1, INT64_MAX), STORE_OK);
    assert_notices_after(0, "2:1:2:波 3:2:1: ");
    assert_int_equal(store_trim_notices(db, 3, INT64_MAX), STORE_OK);
    assert_int_equal(store_rename_player(db, (store_player[]){bo}), STORE_OK);
    assert_notices_after(3, "4:1:2:Bo ");
}

static void a_table_is_its_snapshot_and_the_entries_since(void **state) {
    (void)state;
    add_table(db, 0, "zero");
    add_table(db, 7, "new");
    must_write(db, 7, STORE_APPEND, "a");
    must_write(db, 0, STORE_APPEND, "other");
    must_write(db, 7, STORE_APPEND, "b");
    assert_string_equal(load(db, 7).text, "7@2:new+a+b ");
    must_write(db, 7, STORE_SNAPSHOT, "later");
    must_write(db, 7, STORE_APPEND, "c");
    must_write(db, 7, STORE_APPEND, "");
    assert_int_equal(store_tidy(db, 0), STORE_OK);
    restart();
    assert_string_equal(load(db, 7).text, "7@5:later+c+ ");
    assert_string_equal(load(db, 0).text, "0@1:zero+other ");
}

static bool check_all_bytes(void *expected, const store_table *table) {
    assert_int_equal(table->snapshot.length, 256);
    assert_memory_equal(table->snapshot.data, expected, 256);
    assert_int_equal(table->entries[0].length, 256);
    assert_memory_equal(table->entries[0].data, expected, 256);
    return true;
}

static void snapshots_and_entries_may_hold_any_bytes(void **state) {
    (void)state;
    char all[256];
    for (size_t i = 0; i < sizeof all; i++)
        all[i] = (char)i;
    add_table(db, 1, "new");
    const store_write_kind kinds[] = {STORE_SNAPSHOT, STORE_APPEND};
    for (size_t i = 0; i < PZ_COUNT(kinds); i++) {
        store_write write = next_write(db, 1, kinds[i], "");
        write.bytes = (store_bytes){all, sizeof all};
        assert_int_equal(commit_one(db, write), STORE_OK);
    }
    restart();
    char url[STORE_URL_MAX];
    assert_int_equal(store_load_table(db, 1, check_all_bytes, all, url), STORE_OK);
}

static void a_code_is_taken_once_and_tables_have_a_limit(void **state) {
    (void)state;
    store_listing listing = {.game = "niuniu"};
    assert_int_equal(store_add_table(db, 1, bytes_of("first"), &listing, 2), STORE_OK);
    assert_int_equal(store_add_table(db, 1, bytes_of("second"), &listing, 2), STORE_EXISTS);
    assert_int_equal(store_add_table(db, 2, bytes_of("second"), &listing, 2), STORE_OK);
    assert_int_equal(store_add_table(db, 3, bytes_of("third"), &listing, 2), STORE_FULL);
    assert_string_equal(load(db, 1).text, "1@0:first ");
    must_write(db, 1, STORE_DELETE, "");
    claim(db);
    assert_int_equal(store_add_table(db, 3, bytes_of("third"), &listing, 2), STORE_OK);
}

static void a_reused_code_gets_none_of_the_old_entries(void **state) {
    (void)state;
    add_table(db, 5, "old");
    must_write(db, 5, STORE_APPEND, "a");
    must_write(db, 5, STORE_APPEND, "b");
    must_write(db, 5, STORE_DELETE, "");
    char url[STORE_URL_MAX];
    assert_int_equal(store_load_table(db, 5, see_table, &(seen){0}, url), STORE_NOT_FOUND);
    add_table(db, 5, "new");
    restart();
    assert_string_equal(load(db, 5).text, "5@0:new ");
    assert_int_equal(store_tidy(db, 0), STORE_OK);
    restart();
    must_write(db, 5, STORE_APPEND, "c");
    restart();
    assert_string_equal(load(db, 5).text, "5@1:new+c ");
}

static void a_write_out_of_step_is_fenced_and_the_rest_of_its_batch_stands(void **state) {
    (void)state;
    store_write writes[6];
    store_write *batch[6];
    for (uint32_t code = 0; code < 6; code++) {
        add_table(db, code, "new");
        must_write(db, code, STORE_APPEND, "a");
        writes[code] = next_write(db, code, code == 5 ? STORE_SNAPSHOT : STORE_APPEND, "b");
        batch[code] = &writes[code];
    }
    writes[0].revision--;
    writes[1].revision++;
    writes[2].epoch++;
    writes[3].code = 99;
    store_commit(db, batch, 6);
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(writes[i].status, i < 4 ? STORE_FENCED : STORE_OK);
    assert_string_equal(load(db, 1).text, "1@1:new+a ");
    assert_string_equal(load(db, 4).text, "4@2:new+a+b ");
    assert_string_equal(load(db, 5).text, "5@2:b ");
    assert_int_equal(commit_hand(db, writes[5], 1, 2), STORE_FENCED);
    assert_int_equal(store_find_hand(db, (uint8_t[STORE_ID_SIZE]){1}, see_summary, &(seen){0}),
                     STORE_NOT_FOUND);
}

static void a_claim_visits_each_table_once(void **state) {
    (void)state;
    add_table(db, 1, "one");
    add_table(db, 2, "two");
    must_write(db, 2, STORE_APPEND, "a");
    assert_string_equal(claim(db).text, "1@0:one ");
    assert_string_equal(claim(db).text, "");
    for (uint32_t code = 3; code <= 300; code++)
        add_table(db, code, "more");
    restart();
    assert_int_equal(claim(db).count + claim(db).count, 300);
    assert_int_equal(claim(db).count, 0);
}

static void a_table_that_cannot_be_read_is_tried_once_and_stays_whole(void **state) {
    (void)state;
    add_table(db, 1, "odd");
    seen shown = {0};
    for (int round = 0; round < 3; round++)
        assert_int_equal(store_claim_tables(db, fail_to_read, &shown), STORE_OK);
    assert_int_equal(shown.count, 1);
    char url[STORE_URL_MAX];
    assert_int_equal(store_load_table(db, 1, fail_to_read, &shown, url), STORE_UNREADABLE);
    restart();
    assert_string_equal(claim(db).text, "1@0:odd ");
}

static void set_listing(uint32_t code, store_listing listing) {
    store_write write = next_write(db, code, STORE_SNAPSHOT, "later");
    write.listing = listing;
    assert_int_equal(commit_one(db, write), STORE_OK);
}

static void the_lobby_pages_through_the_listed_tables_newest_first(void **state) {
    (void)state;
    const char *names[] = {"a", "b", "c", "d", "e"};
    for (uint32_t i = 0; i < 5; i++)
        add_table(db, 50 - i, names[i]);
    set_listing(47, (store_listing){.game = "doudizhu", .summary = bytes_of("private")});
    seen shown = {0};
    int64_t next;
    assert_int_equal(store_list_tables(db, 0, 2, see_summary, &shown, &next), STORE_OK);
    assert_string_equal(shown.text, "e c ");
    assert_int_equal(store_list_tables(db, next, 2, see_summary, &shown, &next), STORE_OK);
    assert_int_equal(next, 0);
    assert_int_equal(store_find_table(db, 47, NULL, see_flagged, &shown), STORE_OK);
    assert_int_equal(store_find_table(db, 1, NULL, see_flagged, &shown), STORE_NOT_FOUND);
    assert_string_equal(shown.text, "e c b a private ");
}

#define ID(number) ((const uint8_t[STORE_ID_SIZE]){number})

static store_listing offer(const char *game, const char *summary) {
    return (store_listing){
        .game = game, .summary = bytes_of(summary), .joinable = true, .open = true};
}

static seen quick_start(uint8_t player) {
    seen shown = {0};
    store_status status = store_find_joinable(db, "doudizhu", ID(player), see_summary, &shown);
    assert_int_equal(status, shown.text[0] ? STORE_OK : STORE_NOT_FOUND);
    return shown;
}

static void quick_start_finds_the_joinable_table_that_changed_last(void **state) {
    (void)state;
    for (uint32_t code = 1; code <= 3; code++)
        add_table(db, code, "new");
    assert_string_equal(quick_start(1).text, "");
    set_listing(2, offer("doudizhu", "two"));
    store_listing one = offer("doudizhu", "one");
    one.ties = &(store_tie){{2}, STORE_TIE_REMOVED};
    one.tie_count = 1;
    set_listing(1, one);
    set_listing(3, offer("niuniu", "three"));
    assert_string_equal(quick_start(1).text, "one ");
    assert_string_equal(quick_start(2).text, "two ");
    one.joinable = false;
    set_listing(1, one);
    assert_string_equal(quick_start(1).text, "two ");
}

/* For no player and then the players 1 to 5: "t " if they are kept out, and "t! " if not. */
static seen door_of(uint32_t code) {
    seen shown = {0};
    for (uint8_t n = 0; n <= 5; n++)
        assert_int_equal(store_find_table(db, code, n ? ID(n) : NULL, see_flagged, &shown),
                         STORE_OK);
    return shown;
}

static seen tables_of(uint8_t player) {
    seen shown = {0};
    assert_int_equal(store_list_own_tables(db, ID(player), 2, see_flagged, &shown), STORE_OK);
    return shown;
}

static void ties_stand_until_others_replace_them_and_go_with_their_table(void **state) {
    (void)state;
    const store_tie ties[] = {{{1}, STORE_TIE_OWNS},
                              {{2}, STORE_TIE_SITS},
                              {{3}, STORE_TIE_ADMITTED},
                              {{4}, STORE_TIE_REMOVED}};
    store_listing listing = {
        .game = "niuniu", .summary = bytes_of("t"), .ties = ties, .tie_count = 4};
    assert_int_equal(store_add_table(db, 1, bytes_of("new"), &listing, 9), STORE_OK);
    assert_string_equal(door_of(1).text, "t t! t! t! t t ");
    set_listing(1, (store_listing){.game = "niuniu", .summary = bytes_of("t"), .open = true});
    restart();
    assert_string_equal(door_of(1).text, "t! t! t! t! t t! ");
    assert_string_equal(tables_of(1).text, "t ");
    assert_string_equal(tables_of(2).text, "t! ");
    assert_string_equal(tables_of(3).text, "");

    listing.ties = (store_tie[]){{{1}, STORE_TIE_SITS}, {{5}, STORE_TIE_ADMITTED}};
    listing.tie_count = 2;
    store_write fenced = next_write(db, 1, STORE_SNAPSHOT, "late");
    fenced.listing = listing;
    fenced.revision++;
    assert_int_equal(commit_one(db, fenced), STORE_FENCED);
    assert_string_equal(tables_of(2).text, "t! ");
    set_listing(1, listing);
    assert_string_equal(door_of(1).text, "t t! t t t t! ");
    assert_string_equal(tables_of(1).text, "t! ");

    must_write(db, 1, STORE_DELETE, "");
    add_table(db, 1, "t");
    assert_string_equal(door_of(1).text, "t t t t t t ");
    for (uint32_t code = 2; code <= 4; code++) {
        listing.summary = (store_bytes){&"01234"[code], 1};
        assert_int_equal(store_add_table(db, code, bytes_of("new"), &listing, 9), STORE_OK);
    }
    assert_string_equal(tables_of(1).text, "4! 3! ");
}

static void finish_hand(uint8_t number, int64_t score) {
    assert_int_equal(commit_hand(db, next_write(db, 1, STORE_SNAPSHOT, "over"), number, score),
                     STORE_OK);
}

static seen stats_of(uint8_t player) {
    seen shown = {0};
    assert_int_equal(store_list_stats(db, (uint8_t[STORE_ID_SIZE]){player}, see_stats, &shown),
                     STORE_OK);
    return shown;
}

static void finished_hands_stand_in_history_and_outlast_their_table(void **state) {
    (void)state;
    add_table(db, 1, "new");
    finish_hand(1, 6);
    finish_hand(2, -2);
    finish_hand(3, 0);
    finish_hand(3, 0);
    must_write(db, 1, STORE_DELETE, "");
    restart();
    seen shown = {0};
    int64_t next;
    const uint8_t two[STORE_ID_SIZE] = {2};
    assert_int_equal(store_find_hand(db, two, see_summary, &shown), STORE_OK);
    assert_int_equal(
        store_list_match(db, (uint8_t[STORE_ID_SIZE]){9}, 3, 0, 2, see_summary, &shown, &next),
        STORE_OK);
    assert_int_equal(store_list_history(db, two, 0, 2, see_history, &shown, &next), STORE_OK);
    assert_int_equal(store_list_history(db, two, next, 2, see_history, &shown, &next), STORE_OK);
    assert_int_equal(next, 0);
    assert_string_equal(shown.text,
                        "record2 hand1 hand2 hand3/2/farmer hand2/2/farmer hand1/2/farmer ");
    assert_string_equal(stats_of(1).text, "doudizhu/landlord/3/1/4 ");
    assert_string_equal(stats_of(2).text, "doudizhu/farmer/3/1/-4 ");
    assert_string_equal(stats_of(3).text, "");
}

static void points_stop_at_the_largest_exact_number(void **state) {
    (void)state;
    add_table(db, 1, "new");
    finish_hand(1, 9007199254740990);
    finish_hand(2, 9007199254740990);
    assert_string_equal(stats_of(1).text, "doudizhu/landlord/2/2/9007199254740991 ");
    assert_string_equal(stats_of(2).text, "doudizhu/farmer/2/0/-9007199254740991 ");
}

static void retention_deletes_old_hands_and_keeps_the_totals(void **state) {
    (void)state;
    add_table(db, 1, "new");
    for (uint8_t number = 1; number <= 3; number++)
        finish_hand(number, 2);
    const uint8_t one[STORE_ID_SIZE] = {1};
    seen shown = {0};
    int64_t next;
    assert_int_equal(store_tidy(db, 0), STORE_OK);
    assert_int_equal(store_find_hand(db, one, see_summary, &shown), STORE_OK);
    assert_int_equal(store_tidy(db, 2000), STORE_OK);
    assert_int_equal(store_find_hand(db, one, see_summary, &shown), STORE_NOT_FOUND);
    assert_int_equal(store_list_history(db, one, 0, 9, see_history, &shown, &next), STORE_OK);
    assert_string_equal(shown.text, "record1 hand3/0/landlord hand2/0/landlord ");
    assert_string_equal(stats_of(1).text, "doudizhu/landlord/3/3/6 ");
    assert_int_equal(store_tidy(db, 9000), STORE_OK);
    finish_hand(4, 2);
}

/* At table 1, whose ID is {7}. The person {1} wins `score` from a bot; 0 passes the deal out. */
static void finish_deal(uint8_t match, uint8_t number, int64_t score) {
    const store_hand_player players[] = {{{1}, "Then", false, 0, "landlord", score},
                                         {{8}, "Bot", true, 1, "farmer", -score}};
    store_write write = next_write(db, 1, STORE_SNAPSHOT, "over");
    write.listing.id[0] = 7;
    write.hand = &(store_hand){.id = {number},
                               .match_id = {match},
                               .game = "doudizhu",
                               .finished_at_ms = 1000 * (int64_t)number,
                               .summary = {&"0123456789"[number], 1},
                               .passed_out = score == 0,
                               .players = players,
                               .player_count = PZ_COUNT(players)};
    assert_int_equal(commit_one(db, write), STORE_OK);
}

/* The standings, and then the hands in pages of one. */
static seen sheet_of(uint8_t match) {
    seen shown = {0};
    int64_t hands;
    int64_t next = 0;
    assert_int_equal(store_list_standings(db, ID(match), 9, see_standing, &shown, &hands),
                     STORE_OK);
    do
        assert_int_equal(
            store_list_match(db, ID(match), hands, next, 1, see_summary, &shown, &next), STORE_OK);
    while (next);
    return shown;
}

static int64_t count_of(const char *sql) {
    int64_t count = -1;
    assert_true(store_query_integer(db, sql, SQL_NONE, &count));
    return count;
}

static void a_match_has_a_ledger_without_its_passed_out_deals(void **state) {
    (void)state;
    assert_int_equal(store_add_player(db, &(store_player){.id = {1}, .name = "Now"},
                                      (uint8_t[STORE_HASH_SIZE]){1}),
                     STORE_OK);
    add_table(db, 1, "new");
    bool allowed;
    finish_deal(9, 1, 0);
    assert_int_equal(store_may_see_match(db, ID(9), ID(1), &allowed), STORE_NOT_FOUND);
    finish_deal(9, 2, 4);
    finish_deal(9, 3, 0);
    finish_deal(9, 4, -6);
    finish_deal(9, 4, -6);
    assert_string_equal(sheet_of(9).text, "Bot*/2/2 Now/-2/2 2 4 ");
    assert_string_equal(stats_of(1).text, "doudizhu/landlord/2/1/-2 ");
    assert_string_equal(stats_of(8).text, "");
    assert_int_equal(count_of("SELECT count(*) FROM hand_players"), 4);
    seen shown = {0};
    int64_t next;
    assert_int_equal(store_list_history(db, ID(1), 0, 9, see_history, &shown, &next), STORE_OK);
    assert_string_equal(shown.text, "4/0/landlord 2/0/landlord ");
}

static bool may_see(const uint8_t *asker) {
    bool allowed;
    assert_int_equal(store_may_see_match(db, ID(9), asker, &allowed), STORE_OK);
    return allowed;
}

static void a_sheet_is_not_opened_by_a_later_table_with_the_same_code(void **state) {
    (void)state;
    add_table(db, 1, "new");
    finish_deal(9, 1, 2);
    assert_true(may_see(ID(1)) && !may_see(ID(2)) && !may_see(NULL));
    set_listing(1, (store_listing){.id = {7}, .game = "doudizhu", .open = true});
    assert_true(may_see(ID(2)) && may_see(NULL));
    must_write(db, 1, STORE_DELETE, "");
    add_table(db, 1, "new");
    set_listing(1, (store_listing){.id = {6}, .game = "doudizhu", .open = true});
    assert_true(may_see(ID(1)) && !may_see(ID(2)) && !may_see(NULL));
}

static void retention_deletes_a_match_with_its_last_hand_unless_it_may_go_on(void **state) {
    (void)state;
    add_table(db, 1, "new");
    finish_deal(8, 1, 2);
    finish_deal(8, 2, 4);
    finish_deal(9, 3, 6);
    assert_int_equal(store_tidy(db, 2000), STORE_OK);
    assert_string_equal(sheet_of(8).text, "/6/2 Bot*/-6/2 2 ");
    assert_int_equal(store_tidy(db, 4000), STORE_OK);
    assert_string_equal(sheet_of(8).text, "");
    finish_deal(9, 5, 2);
    assert_string_equal(sheet_of(9).text, "/8/2 Bot*/-8/2 5 ");
    must_write(db, 1, STORE_DELETE, "");
    assert_int_equal(store_tidy(db, 9000), STORE_OK);
    assert_int_equal(count_of("SELECT (SELECT count(*) FROM matches)"
                              " + (SELECT count(*) FROM match_players)"
                              " + (SELECT count(*) FROM hand_players)"),
                     0);
}

static void only_a_cluster_has_nodes(void **state) {
    (void)state;
    seen shown = {0};
    assert_int_equal(store_list_nodes(db, see_summary, &shown), STORE_OK);
    assert_string_equal(shown.text, options.url ? "http://one " : "");
}

static sem_t gate;
static size_t writes_done;

static void wait_at_gate(store_job *job, store *unused) {
    (void)job, (void)unused;
    sem_wait(&gate);
}

static void count_write(store_queued_write *queued, const char *failure) {
    (void)failure;
    writes_done += queued->write.status == STORE_OK;
}

static void the_queue_shares_commits_and_finishes_before_it_stops(void **state) {
    (void)state;
    enum { TABLES = 40 };
    store_queued_write writes[TABLES];
    for (uint32_t code = 0; code < TABLES; code++) {
        add_table(db, code, "new");
        writes[code] = (store_queued_write){.write = next_write(db, code, STORE_APPEND, "a"),
                                            .done = count_write};
    }
    sem_init(&gate, 0, 0);
    store_queue *queue = store_queue_start(db, NULL);
    store_job job = {.run = wait_at_gate};
    store_queue_job(queue, &job);
    while (store_queue_read_stats(queue).jobs_waiting > 0)
        sched_yield();
    for (size_t i = 0; i < TABLES; i++)
        store_queue_write(queue, &writes[i]);
    sem_post(&gate);
    while (store_queue_read_stats(queue).writes < TABLES)
        sched_yield();
    assert_int_equal(store_queue_read_stats(queue).commits, 1);
    writes[0].write.revision++;
    store_queue_write(queue, &writes[0]);
    store_queue_stop(queue);
    assert_int_equal(writes_done, TABLES + 1);
    assert_string_equal(load(db, 0).text, "0@2:new+a+a ");
    assert_string_equal(load(db, TABLES - 1).text, "39@1:new+a ");
    writes_done = 0;
}

typedef struct named_job {
    store_job job;
    char name;
} named_job;

static char jobs_run[4];

static void note_job(store_job *job, store *unused) {
    (void)unused;
    jobs_run[strlen(jobs_run)] = ((named_job *)job)->name;
}

static void jobs_run_in_order_but_for_an_urgent_one(void **state) {
    (void)state;
    memset(jobs_run, 0, sizeof jobs_run);
    store_job first = {.run = wait_at_gate};
    named_job jobs[] = {
        {{.run = note_job}, 'a'}, {{.run = note_job}, 'b'}, {{.run = note_job}, '!'}};
    sem_init(&gate, 0, 0);
    store_queue *queue = store_queue_start(db, NULL);
    store_queue_urgent_job(queue, &first);
    store_queue_job(queue, &jobs[0].job);
    store_queue_job(queue, &jobs[1].job);
    store_queue_urgent_job(queue, &jobs[2].job);
    sem_post(&gate);
    store_queue_stop(queue);
    assert_string_equal(jobs_run, "!ab");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_empty, close_and_remove)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_player_is_found_by_the_hash_of_the_token),
        TEST(a_change_to_a_player_leaves_a_notice_whose_number_is_never_used_again),
        TEST(a_table_is_its_snapshot_and_the_entries_since),
        TEST(snapshots_and_entries_may_hold_any_bytes),
        TEST(a_code_is_taken_once_and_tables_have_a_limit),
        TEST(a_reused_code_gets_none_of_the_old_entries),
        TEST(a_write_out_of_step_is_fenced_and_the_rest_of_its_batch_stands),
        TEST(a_claim_visits_each_table_once),
        TEST(a_table_that_cannot_be_read_is_tried_once_and_stays_whole),
        TEST(the_lobby_pages_through_the_listed_tables_newest_first),
        TEST(quick_start_finds_the_joinable_table_that_changed_last),
        TEST(finished_hands_stand_in_history_and_outlast_their_table),
        TEST(points_stop_at_the_largest_exact_number),
        TEST(retention_deletes_old_hands_and_keeps_the_totals),
        TEST(ties_stand_until_others_replace_them_and_go_with_their_table),
        TEST(a_match_has_a_ledger_without_its_passed_out_deals),
        TEST(a_sheet_is_not_opened_by_a_later_table_with_the_same_code),
        TEST(retention_deletes_a_match_with_its_last_hand_unless_it_may_go_on),
        TEST(only_a_cluster_has_nodes),
        TEST(jobs_run_in_order_but_for_an_urgent_one),
        TEST(the_queue_shares_commits_and_finishes_before_it_stops),
    };
    int failed = cmocka_run_group_tests_name("SQLite", tests, NULL, NULL);
    options.url = postgres_url();
    return failed + cmocka_run_group_tests_name("PostgreSQL", tests, start_postgres, stop_postgres);
}
