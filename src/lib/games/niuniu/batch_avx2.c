/* nn_judge for 32 hands at once, one in each byte of a vector. It needs no table, and does not
 * branch on the cards. A condition is a vector with all bits set in the bytes where it holds. */
#include "lib/games/niuniu/ranker.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) static inline
#define UNROLL _Pragma("GCC unroll 10")
/* Shuffles work within each half of a vector, so their tables stand in both. */
#define TABLE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

enum { HALF = 16, BLOCK = 2 * HALF, BLOCKS_A_PASS = 32 };

typedef __m256i bytes;

typedef struct block {
    bytes cards[NN_HAND]; /* from each hand's lowest to its highest */
} block;

typedef struct verdicts {
    bytes classes, tie_breaks;
    bytes digit_sum; /* of the points, with a ten counted as 0 */
} verdicts;

AVX2_INLINE bytes all(int value) {
    return _mm256_set1_epi8((char)value);
}

AVX2_INLINE bytes equal(bytes a, bytes b) {
    return _mm256_cmpeq_epi8(a, b);
}

AVX2_INLINE bytes below(bytes a, int limit) {
    return _mm256_cmpgt_epi8(all(limit), a);
}

AVX2_INLINE bytes where(bytes condition, bytes then, bytes otherwise) {
    return _mm256_blendv_epi8(otherwise, then, condition);
}

/* Subtracts `amount` wherever that does not go below zero. */
AVX2_INLINE bytes reduce(bytes value, int amount) {
    return _mm256_min_epu8(value, _mm256_sub_epi8(value, all(amount)));
}

/* In the columns where `condition` holds, moves each row's byte `by` rows on, round the five. */
AVX2_INLINE void rotate_rows(bytes rows[NN_HAND], bytes condition, int by) {
    const bytes before[] = {rows[0], rows[1], rows[2], rows[3], rows[4]};
    UNROLL
    for (int row = 0; row < NN_HAND; row++)
        rows[row] = where(condition, before[(row + NN_HAND - by) % NN_HAND], before[row]);
}

/* Turns 32 hands of five cards into five vectors with one card of each hand.
 *
 * Sixteen hands fill five rows of 16 bytes, where byte p of row r is card (r + p) % 5 of its hand.
 * Rotating column p by p % 5 rows therefore gathers card k of every hand in row k, and a shuffle
 * then puts each row in the order of the hands. */
AVX2_INLINE void load_hands(const pz_card *from, bytes cards[NN_HAND]) {
    const bytes first_card_column = TABLE(0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11);
    UNROLL
    for (int row = 0; row < NN_HAND; row++)
        cards[row] = _mm256_loadu2_m128i((const __m128i *)(from + HALF * (NN_HAND + row)),
                                         (const __m128i *)(from + HALF * row));
    rotate_rows(cards, TABLE(0, -1, 0, -1, 0, 0, -1, 0, -1, 0, 0, -1, 0, -1, 0, 0), 1);
    rotate_rows(cards, TABLE(0, 0, -1, -1, 0, 0, 0, -1, -1, 0, 0, 0, -1, -1, 0, 0), 2);
    rotate_rows(cards, TABLE(0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0), 4);
    UNROLL
    for (int k = 0; k < NN_HAND; k++)
        cards[k] = _mm256_shuffle_epi8(cards[k], _mm256_add_epi8(first_card_column, all(k)));
}

AVX2_INLINE void sort_hands(bytes cards[NN_HAND]) {
    static const int network[][2] = {{0, 3}, {1, 4}, {0, 2}, {1, 3}, {0, 1},
                                     {2, 4}, {1, 2}, {3, 4}, {2, 3}};
    UNROLL
    for (size_t i = 0; i < PZ_COUNT(network); i++) {
        bytes a = cards[network[i][0]];
        bytes b = cards[network[i][1]];
        cards[network[i][0]] = _mm256_min_epu8(a, b);
        cards[network[i][1]] = _mm256_max_epu8(a, b);
    }
}

/* Looks for two cards that end in the same digit as all five. */
AVX2_INLINE verdicts find_nius(const bytes ranks[NN_HAND], bytes highest_cards) {
    const bytes digit_of_rank = TABLE(1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0, 0);
    const bytes last_digit = TABLE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5);
    const bytes class_of_digit = TABLE(10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0);
    bytes digits[NN_HAND];
    bytes sum = all(0);
    UNROLL
    for (int i = 0; i < NN_HAND; i++) {
        digits[i] = _mm256_shuffle_epi8(digit_of_rank, ranks[i]);
        sum = _mm256_add_epi8(sum, digits[i]);
    }
    /* The sum is at most 45, which these two steps bring within the table. */
    bytes total = _mm256_shuffle_epi8(last_digit, reduce(reduce(sum, 20), 10));
    bytes has_niu = all(0);
    UNROLL
    for (int i = 0; i < NN_HAND - 1; i++) {
        bytes wanted = _mm256_sub_epi8(total, digits[i]);
        wanted = _mm256_min_epu8(wanted, _mm256_add_epi8(wanted, all(10)));
        UNROLL
        for (int j = i + 1; j < NN_HAND; j++)
            has_niu |= equal(wanted, digits[j]);
    }
    return (verdicts){has_niu & _mm256_shuffle_epi8(class_of_digit, total), highest_cards, sum};
}

/* A hand that fits several classes takes the highest. */
AVX2_INLINE void offer_class(verdicts *hands, bytes condition, pz_niuniu_class hand_class) {
    hands->classes = _mm256_max_epu8(hands->classes, condition & all((int)hand_class));
}

AVX2_INLINE void add_classic_specials(verdicts *hands, const bytes cards[NN_HAND],
                                      const bytes r[NN_HAND], bytes full_house) {
    bytes five_small = below(r[4], NN_FIVE) & below(hands->digit_sum, 11);
    bytes bomb = equal(r[0], r[3]) | equal(r[1], r[4]);
    offer_class(hands, ~below(r[0], NN_JACK), PZ_NIUNIU_FIVE_FACES);
    offer_class(hands, full_house, PZ_NIUNIU_FULL_HOUSE);
    offer_class(hands, bomb, PZ_NIUNIU_BOMB);
    offer_class(hands, five_small, PZ_NIUNIU_FIVE_SMALL);
    hands->tie_breaks =
        where((bomb | full_house) & ~five_small, cards[2] & all(~3), hands->tie_breaks);
}

AVX2_INLINE bytes in_a_row(bytes lower, bytes higher) {
    return equal(_mm256_add_epi8(lower, all(1)), higher);
}

AVX2_INLINE void add_full_specials(verdicts *hands, const bytes cards[NN_HAND],
                                   const bytes r[NN_HAND]) {
    bytes differences = all(0);
    UNROLL
    for (int i = 1; i < NN_HAND; i++)
        differences |= cards[0] ^ cards[i];
    bytes flush = equal(differences & all(3), all(0));
    bytes last_four = in_a_row(r[1], r[2]) & in_a_row(r[2], r[3]) & in_a_row(r[3], r[4]);
    bytes ace_high = last_four & equal(r[0], all(NN_ACE)) & equal(r[1], all(NN_TEN));
    bytes straight = ace_high | (last_four & in_a_row(r[0], r[1]));
    offer_class(hands, straight, PZ_NIUNIU_STRAIGHT);
    offer_class(hands, flush, PZ_NIUNIU_FLUSH);
    offer_class(hands, straight & flush, PZ_NIUNIU_STRAIGHT_FLUSH);
    hands->tie_breaks =
        where(ace_high, _mm256_add_epi8(cards[0], all(NN_HIGH_ACE * PZ_SUITS)), hands->tie_breaks);
    bytes full_house =
        equal(r[0], r[1]) & equal(r[3], r[4]) & (equal(r[1], r[2]) | equal(r[2], r[3]));
    add_classic_specials(hands, cards, r, full_house);
}

AVX2_INLINE void store_strengths(verdicts hands, pz_niuniu_strength *to) {
    bytes low = _mm256_unpacklo_epi8(hands.tie_breaks, hands.classes);  /* hands 0-7, 16-23 */
    bytes high = _mm256_unpackhi_epi8(hands.tie_breaks, hands.classes); /* hands 8-15, 24-31 */
    _mm256_storeu_si256((bytes *)to, _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((bytes *)(to + HALF), _mm256_permute2x128_si256(low, high, 0x31));
}

/* The work goes in two passes, because a processor overlaps the rounds of a short loop better than
 * those of one long chain of steps. */
AVX2 static void sort_blocks(const pz_card *from, size_t count, block *sorted) {
    for (size_t i = 0; i < count; i++) {
        bytes cards[NN_HAND];
        load_hands(from + i * BLOCK * NN_HAND, cards);
        sort_hands(cards);
        UNROLL
        for (int k = 0; k < NN_HAND; k++)
            sorted[i].cards[k] = cards[k];
    }
}

AVX2_INLINE void judge_blocks_under(nn_ranking ranking, const block *sorted, size_t count,
                                    pz_niuniu_strength *to) {
    for (size_t i = 0; i < count; i++) {
        const bytes *cards = sorted[i].cards;
        bytes ranks[NN_HAND];
        UNROLL
        for (int k = 0; k < NN_HAND; k++)
            ranks[k] = _mm256_srli_epi16(cards[k], 2) & all(0x0F);
        verdicts hands = find_nius(ranks, cards[NN_HAND - 1]);
        if (ranking == NN_CLASSIC)
            add_classic_specials(&hands, cards, ranks, all(0));
        else if (ranking == NN_FULL)
            add_full_specials(&hands, cards, ranks);
        store_strengths(hands, to + i * BLOCK);
    }
}

/* Each ranking gets a loop of its own, with only its own constants in the registers. */
AVX2 static void judge_blocks(nn_ranking ranking, const block *sorted, size_t count,
                              pz_niuniu_strength *to) {
    if (ranking == NN_PLAIN)
        judge_blocks_under(NN_PLAIN, sorted, count, to);
    else if (ranking == NN_CLASSIC)
        judge_blocks_under(NN_CLASSIC, sorted, count, to);
    else
        judge_blocks_under(NN_FULL, sorted, count, to);
}

size_t pz_nn_batch_avx2(nn_ranking ranking, const pz_card *cards, size_t count,
                        pz_niuniu_strength *strengths) {
    if (!__builtin_cpu_supports("avx2"))
        return 0;
    size_t done = 0;
    while (count - done >= BLOCK) {
        block sorted[BLOCKS_A_PASS];
        size_t blocks = (count - done) / BLOCK;
        if (blocks > BLOCKS_A_PASS)
            blocks = BLOCKS_A_PASS;
        sort_blocks(cards + done * NN_HAND, blocks, sorted);
        judge_blocks(ranking, sorted, blocks, strengths + done);
        done += blocks * BLOCK;
    }
    return done;
}

#else

size_t pz_nn_batch_avx2(nn_ranking ranking, const pz_card *cards, size_t count,
                        pz_niuniu_strength *strengths) {
    (void)ranking;
    (void)cards;
    (void)count;
    (void)strengths;
    return 0;
}

#endif
