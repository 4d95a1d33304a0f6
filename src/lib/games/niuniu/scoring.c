/* The names of the rankings and classes, and what each class pays. */
#include "lib/games/niuniu/list.h"
#include "lib/games/niuniu/ranking.h"

const char *const pz_nn_ranking_names[] = {"plain", "classic", "full", NULL};

static const struct {
    const char *name;
    uint8_t multipliers[NN_FULL + 1]; /* 0 where a ranking lacks the class */
} classes[NN_CLASSES] = {
    [PZ_NIUNIU_NO_NIU] = {"no_niu", {1, 1, 1}},
    [PZ_NIUNIU_NIU1] = {"niu1", {1, 1, 1}},
    [PZ_NIUNIU_NIU2] = {"niu2", {1, 1, 1}},
    [PZ_NIUNIU_NIU3] = {"niu3", {1, 1, 1}},
    [PZ_NIUNIU_NIU4] = {"niu4", {1, 1, 1}},
    [PZ_NIUNIU_NIU5] = {"niu5", {1, 1, 1}},
    [PZ_NIUNIU_NIU6] = {"niu6", {1, 1, 1}},
    [PZ_NIUNIU_NIU7] = {"niu7", {2, 2, 2}},
    [PZ_NIUNIU_NIU8] = {"niu8", {2, 2, 2}},
    [PZ_NIUNIU_NIU9] = {"niu9", {2, 3, 3}},
    [PZ_NIUNIU_NIUNIU] = {"niuniu", {3, 4, 4}},
    [PZ_NIUNIU_STRAIGHT] = {"straight", {0, 0, 5}},
    [PZ_NIUNIU_FIVE_FACES] = {"five_faces", {0, 5, 5}},
    [PZ_NIUNIU_FLUSH] = {"flush", {0, 0, 6}},
    [PZ_NIUNIU_FULL_HOUSE] = {"full_house", {0, 0, 7}},
    [PZ_NIUNIU_BOMB] = {"bomb", {0, 6, 8}},
    [PZ_NIUNIU_FIVE_SMALL] = {"five_small", {0, 8, 9}},
    [PZ_NIUNIU_STRAIGHT_FLUSH] = {"straight_flush", {0, 0, 10}},
};

const char *pz_niuniu_class_name(pz_niuniu_class hand_class) {
    return (unsigned)hand_class < NN_CLASSES ? classes[hand_class].name : NULL;
}

int pz_nn_multiplier(const nn_scoring *scoring, pz_niuniu_class hand_class) {
    int usual = classes[hand_class].multipliers[scoring->ranking];
    return usual > 0 && scoring->overrides[hand_class] > 0 ? scoring->overrides[hand_class] : usual;
}

bool pz_nn_set_ranking(nn_scoring *scoring, const char *name, pz_error *error) {
    for (size_t i = 0; pz_nn_ranking_names[i]; i++) {
        if (strcmp(name, pz_nn_ranking_names[i]) == 0) {
            scoring->ranking = (uint8_t)i;
            return true;
        }
    }
    return pz_fail(error, PZ_BAD_ARGUMENT, "unknown ranking \"%.40s\": use plain, classic or full",
                   name);
}

/* Reads one "class=multiplier". */
static bool read_override(const char *text, uint8_t overrides[NN_CLASSES], pz_error *error) {
    char name[NN_ITEM_MAX];
    nn_take_item(&text, '=', name);
    int found = 0;
    while (found < NN_CLASSES && strcmp(name, classes[found].name) != 0)
        found++;
    if (found == NN_CLASSES)
        return pz_fail(
            error, PZ_BAD_ARGUMENT,
            "unknown class \"%s\" in multipliers: use no_niu, niu1 to niu9, niuniu, "
            "straight, five_faces, flush, full_house, bomb, five_small or straight_flush",
            name);
    if (overrides[found] > 0)
        return pz_fail(error, PZ_BAD_ARGUMENT, "multipliers names %s twice", name);
    int64_t multiplier;
    if (!text || !pz_parse_int(text + strspn(text, " "), 1, NN_MULTIPLIER_MAX, &multiplier))
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "in multipliers, %s needs a whole number from 1 to %d", name,
                       NN_MULTIPLIER_MAX);
    overrides[found] = (uint8_t)multiplier;
    return true;
}

bool pz_nn_set_multipliers(nn_scoring *scoring, const char *text, pz_error *error) {
    uint8_t overrides[NN_CLASSES] = {0};
    for (const char *rest = *text ? text : NULL; rest;) {
        char item[NN_ITEM_MAX];
        nn_take_item(&rest, ',', item);
        if (!read_override(item, overrides, error))
            return false;
    }
    memcpy(scoring->overrides, overrides, sizeof overrides);
    return true;
}
