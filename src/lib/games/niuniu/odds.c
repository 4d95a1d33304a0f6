/* The odds of one start, fast enough for an event loop.
 *
 * The 48 other cards make 1.7 million opposing hands but only about 6,000 sets of five ranks, so we
 * judge each set once and count the hands that have it. Three things need more than ranks:
 *
 * - Our fifth card is not the opponent's. Each count therefore comes with how often its hands hold
 *   each rank, from which follows how many are left once one card of that rank is gone.
 * - Suits break ties. An opponent with k cards of the top rank loses the tie only if all k are of
 *   lower suits, so hands are counted apart for each k.
 * - Flushes. They are first counted as if their suits were mixed, and then moved, suit by suit. */
#include "lib/games/niuniu/odds.h"

enum { TOPS = NN_HIGH_ACE + 1 };

typedef struct tally {
    int32_t hands;
    int32_t cards[NN_RANKS]; /* of each rank, in all those hands together */
} tally;

/* Opposing hands by class and top rank. Counts are negative where flushes are taken out. */
typedef struct census {
    tally by_top[NN_CLASSES][TOPS];
    tally by_class[NN_CLASSES];
} census;

typedef struct start {
    nn_ranking ranking;
    int multipliers[NN_CLASSES];
    unsigned free_suits[NN_RANKS]; /* bit s: the card of that suit is not one of our four */
    int free_count[NN_RANKS];
    int fifth_count;
    struct fifth {
        int rank, suit;
        pz_niuniu_class hand_class; /* of our hand with this card */
        int top, top_suit;
    } fifths[NN_DECK];
    int64_t wins, points;
} start;

/* choose[n][k], for the cards of one rank. */
static const int32_t choose[PZ_SUITS + 1][NN_HAND + 1] = {
    {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

static inline void count_hands(census *into, nn_verdict verdict, const int ranks[NN_HAND],
                               int32_t hands) {
    tally *cell = &into->by_top[verdict.hand_class][verdict.top];
    cell->hands += hands;
#pragma GCC unroll 5
    for (int i = 0; i < NN_HAND; i++)
        cell->cards[ranks[i]] += hands;
}

static void add_up_classes(census *counts) {
    for (int hand_class = 0; hand_class < NN_CLASSES; hand_class++) {
        tally *sum = &counts->by_class[hand_class];
        for (int top = 0; top < TOPS; top++) {
            const tally *cell = &counts->by_top[hand_class][top];
            if (cell->hands == 0)
                continue;
            sum->hands += cell->hands;
            for (int rank = 0; rank < NN_RANKS; rank++)
                sum->cards[rank] += cell->cards[rank];
        }
    }
}

/* How one fifth card thins out a census, and how its ties fall. */
typedef struct removal {
    int rank;
    int64_t copies; /* cards of that rank in the census, which are all held equally often */
    bool applies;   /* false if the census has only hands of another suit */
    int64_t ties_won, ties_in_all;
} removal;

/* The hands that lack the fifth card, times `copies`. */
static inline int64_t scaled_hands(const tally *cell, const removal *fifth) {
    return cell->hands * fifth->copies - (fifth->applies ? cell->cards[fifth->rank] : 0);
}

/* Plays our hand with one fifth card against a whole census. Every division is exact. */
static void play_census(start *ours, const struct fifth *fifth, const census *counts,
                        const removal *gone) {
    const tally *same_class = counts->by_top[fifth->hand_class];
    int64_t wins = 0;
    if (gone->ties_won > 0)
        wins = scaled_hands(&same_class[fifth->top], gone) * gone->ties_won / gone->ties_in_all;
    for (int top = 0; top < fifth->top; top++)
        wins += scaled_hands(&same_class[top], gone);
    int64_t multiplier = ours->multipliers[fifth->hand_class];
    int64_t paid = multiplier * (scaled_hands(&counts->by_class[fifth->hand_class], gone) - wins);
    for (int lower = 0; lower < (int)fifth->hand_class; lower++)
        wins += scaled_hands(&counts->by_class[lower], gone);
    for (int higher = (int)fifth->hand_class + 1; higher < NN_CLASSES; higher++)
        paid += ours->multipliers[higher] * scaled_hands(&counts->by_class[higher], gone);
    ours->wins += wins / gone->copies;
    ours->points += (wins * multiplier - paid) / gone->copies;
}

/* The ways to draw some ranks, from low to high. */
typedef struct draw {
    int rank, run; /* the last rank, and how many times it stands at the end */
    int32_t ways, ways_before_run;
} draw;

static inline draw draw_next(const start *ours, draw so_far, int rank) {
    int run = rank == so_far.rank ? so_far.run + 1 : 1;
    int32_t before = rank == so_far.rank ? so_far.ways_before_run : so_far.ways;
    return (draw){rank, run, before * choose[ours->free_count[rank]][run], before};
}

/* Counts every set of ranks that begins with these three. */
static void count_from_three(const start *ours, const int three[3], draw so_far,
                             census by_top_cards[PZ_SUITS]) {
    for (int fourth = three[2]; fourth < NN_RANKS; fourth++) {
        draw four = draw_next(ours, so_far, fourth);
        for (int last = fourth; last < NN_RANKS; last++) {
            draw five = draw_next(ours, four, last);
            if (five.ways == 0)
                continue;
            const int ranks[] = {three[0], three[1], three[2], fourth, last};
            count_hands(&by_top_cards[five.run - 1], nn_judge(ours->ranking, ranks, false), ranks,
                        five.ways);
        }
    }
}

static void count_rank_sets(const start *ours, census by_top_cards[PZ_SUITS]) {
    const draw none = {.rank = -1, .ways = 1};
    for (int a = 0; a < NN_RANKS; a++) {
        draw one = draw_next(ours, none, a);
        for (int b = a; b < NN_RANKS; b++) {
            draw two = draw_next(ours, one, b);
            for (int c = b; c < NN_RANKS; c++)
                count_from_three(ours, (const int[]){a, b, c}, draw_next(ours, two, c),
                                 by_top_cards);
        }
    }
}

static int count_suits(unsigned suits) {
    return (int)((suits & 1) + (suits >> 1 & 1) + (suits >> 2 & 1) + (suits >> 3 & 1));
}

static void play_rank_sets(start *ours, census by_top_cards[PZ_SUITS]) {
    memset(by_top_cards, 0, PZ_SUITS * sizeof(census));
    count_rank_sets(ours, by_top_cards);
    for (int k = 1; k <= PZ_SUITS; k++)
        add_up_classes(&by_top_cards[k - 1]);
    for (int i = 0; i < ours->fifth_count; i++) {
        const struct fifth *fifth = &ours->fifths[i];
        int top_rank = fifth->top % NN_RANKS;
        unsigned rivals = ours->free_suits[top_rank];
        if (fifth->rank == top_rank)
            rivals &= ~(1U << fifth->suit);
        const int32_t *ways_lower = choose[count_suits(rivals & ((1U << fifth->top_suit) - 1))];
        const int32_t *ways = choose[count_suits(rivals)];
        for (int k = 1; k <= PZ_SUITS; k++) {
            removal gone = {fifth->rank, ours->free_count[fifth->rank], true, ways_lower[k],
                            ways[k]};
            play_census(ours, fifth, &by_top_cards[k - 1], &gone);
        }
    }
}

/* Moves the flushes with these five ranks from the class they were counted in to their own. */
static inline void move_flush(const start *ours, const int ranks[NN_HAND],
                              census by_suit[PZ_SUITS]) {
    unsigned suits = ours->free_suits[ranks[0]];
    for (int i = 1; i < NN_HAND; i++)
        suits &= ours->free_suits[ranks[i]];
    nn_verdict as_counted = nn_judge(NN_FULL, ranks, false);
    nn_verdict as_it_is = nn_judge(NN_FULL, ranks, true);
    for (; suits != 0; suits &= suits - 1) {
        count_hands(&by_suit[__builtin_ctz(suits)], as_counted, ranks, -1);
        count_hands(&by_suit[__builtin_ctz(suits)], as_it_is, ranks, 1);
    }
}

static void play_flushes(start *ours, census by_suit[PZ_SUITS]) {
    memset(by_suit, 0, PZ_SUITS * sizeof(census));
    for (int a = 0; a < NN_RANKS; a++)
        for (int b = a + 1; b < NN_RANKS; b++)
            for (int c = b + 1; c < NN_RANKS; c++)
                for (int d = c + 1; d < NN_RANKS; d++)
                    for (int e = d + 1; e < NN_RANKS; e++)
                        move_flush(ours, (const int[]){a, b, c, d, e}, by_suit);
    for (int suit = 0; suit < PZ_SUITS; suit++) {
        add_up_classes(&by_suit[suit]);
        for (int i = 0; i < ours->fifth_count; i++) {
            const struct fifth *fifth = &ours->fifths[i];
            removal gone = {fifth->rank, 1, fifth->suit == suit, suit < fifth->top_suit, 1};
            play_census(ours, fifth, &by_suit[suit], &gone);
        }
    }
}

static void list_fifths(start *ours, const pz_card cards[NN_START]) {
    pz_card hand[NN_HAND];
    memcpy(hand, cards, NN_START);
    for (int card = 0; card < NN_DECK; card++) {
        if (memchr(cards, card, NN_START))
            continue;
        hand[NN_START] = (pz_card)card;
        pz_niuniu_strength strength = pz_nn_strength(ours->ranking, hand);
        int tie_break = (uint8_t)strength;
        ours->fifths[ours->fifth_count++] =
            (struct fifth){card / PZ_SUITS, card % PZ_SUITS, nn_class_of(strength),
                           tie_break / PZ_SUITS, tie_break % PZ_SUITS};
        ours->free_suits[card / PZ_SUITS] |= 1U << card % PZ_SUITS;
        ours->free_count[card / PZ_SUITS]++;
    }
}

pz_niuniu_odds pz_nn_odds(const nn_scoring *scoring, const pz_card cards[NN_START]) {
    start ours = {.ranking = scoring->ranking};
    for (int hand_class = 0; hand_class < NN_CLASSES; hand_class++)
        ours.multipliers[hand_class] = pz_nn_multiplier(scoring, (pz_niuniu_class)hand_class);
    list_fifths(&ours, cards);
    census counts[PZ_SUITS];
    play_rank_sets(&ours, counts);
    if (ours.ranking == NN_FULL)
        play_flushes(&ours, counts);
    return nn_odds_from_sums(ours.wins, ours.points);
}
