/* paizhuo verify: checks the record of a hand. */
#include "cli/commands.h"
#include "cli/flags.h"
#include "lib/base/text.h"
#include "record/record.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct given_lock {
    bool given;
    fair_hash hash;
} given_lock;

static bool take_lock(void *target, const char *text, pz_error *error) {
    given_lock *lock = target;
    lock->given = pz_hex_parse(text, lock->hash.bytes, FAIR_HASH_SIZE);
    return lock->given ||
           pz_fail(error, PZ_BAD_ARGUMENT, "a lock is %d hex digits", 2 * FAIR_HASH_SIZE);
}

static bool read_stream(FILE *file, pz_buffer *bytes, pz_error *error) {
    char block[4096];
    for (size_t count; !bytes->failed && (count = fread(block, 1, sizeof block, file)) > 0;)
        pz_buffer_append(bytes, block, count);
    if (ferror(file))
        return pz_fail(error, PZ_BAD_ARGUMENT, "cannot read it: %s", strerror(errno));
    if (bytes->failed)
        return pz_fail(error, PZ_BAD_ARGUMENT, "this is not a hand record: it is over %d bytes",
                       RECORD_BYTES_MAX);
    return bytes->length > 0 || pz_fail(error, PZ_BAD_ARGUMENT, "the file is empty");
}

static bool read_file(const char *path, pz_buffer *bytes, pz_error *error) {
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, bytes, error);
    FILE *file = fopen(path, "rb");
    if (!file)
        return pz_fail(error, PZ_BAD_ARGUMENT, "cannot open it: %s", strerror(errno));
    bool ok = read_stream(file, bytes, error);
    (void)fclose(file);
    return ok;
}

static bool load_record(const char *path, hand_record *record, pz_error *error) {
    pz_buffer text = {.limit = RECORD_BYTES_MAX};
    bool ok = read_file(path, &text, error);
    if (ok && !pz_is_text(text.data, text.length))
        ok = pz_fail(error, PZ_BAD_ARGUMENT, "the file " PZ_NOT_UTF8);
    ok = ok && record_read(text.data, text.length, record, error);
    pz_buffer_free(&text);
    return ok;
}

static void print_seats(const hand_record *record) {
    int index = 0;
    for (int seat = 0; seat < record->seats; seat++) {
        if (!pz_seat_in(record->dealt_in, seat))
            continue;
        char name[RECORD_NAME_MAX];
        pz_text_copy(name, sizeof name, record->players[seat].name);
        pz_text_make_printable(name);
        printf("seat %d  %+8" PRId64 "  %-11s  %s%s\n", seat, record->scores[seat],
               fair_is_zero(&record->commits[index++]) ? "no seed" : "gave a seed", name,
               record->players[seat].bot ? " (bot)" : "");
    }
}

static void print_findings(const hand_record *record, bool lock_given) {
    char lock[2 * FAIR_HASH_SIZE + 1];
    pz_hex_format(lock, record->lock.bytes, FAIR_HASH_SIZE);
    printf("ok: the commitments, the %zu moves and the scores of this hand of %s hold\n",
           record->move_count, record->form->id);
    print_seats(record);
    printf("lock %s\n%s\n", lock,
           lock_given
               ? "It is the lock that you gave. If your seat gave a seed, nobody chose this "
                 "deck."
               : "That shows only that the record agrees with itself. To tie it to the deal "
                 "that you\nsaw, give --lock with the lock from before the cards were dealt.");
}

int command_verify(int argc, char **argv) {
    given_lock lock = {0};
    const cli_flag flags[] = {
        {"--lock", "HEX", "also require the lock that you saw before the deal", take_lock, &lock},
        {0},
    };
    const cli_usage usage = {
        "paizhuo verify",
        "FILE",
        "Checks the record of a hand, as /api/hands/ID gives it: checks the commitments,\n"
        "rebuilds the deck, replays the moves and compares the scores. Exits with 0 if\n"
        "it holds, and with 1 and the reason if not. FILE may be - for standard input.",
        flags,
    };
    int status = cli_parse(&usage, &argc, argv);
    if (status != CLI_PROCEED)
        return status;
    if (argc != 1)
        return cli_wrong_usage(usage.name, "expected one FILE, not %d", argc);
    hand_record record;
    pz_error error;
    if (!load_record(argv[0], &record, &error) ||
        !record_verify(&record, lock.given ? &lock.hash : NULL, &error))
        return cli_fail("%.700s: %s", strcmp(argv[0], "-") == 0 ? "standard input" : argv[0],
                        error.message);
    print_findings(&record, lock.given);
    return CLI_OK;
}
