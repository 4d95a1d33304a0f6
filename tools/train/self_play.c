#include "train/self_play.h"

#include "lib/games/doudizhu/bot/easy.h"

#include <math.h>
#include <stdlib.h>

enum { WEIGHED_MAX = 5 };

/* How much of a surprise is passed back to the turn before, and how much the player learns from.
 * More would make both less biased and more noisy. */
static const float hindsight = 0.65F;
static const float player_hindsight = 0.5F;
/* A move with less chance than this is weighed only if it is drawn. */
static const float unlikely = 0.03F;

/* One move that the player weighed, and how both networks came to their values. */
typedef struct option {
    ddz_inputs inputs, judge_inputs;
    ddz_layers layers, judge_layers;
    float chance;        /* of being chosen */
    float landlord_wins; /* says the judge, or the rules if the hand is decided */
    int judge_role;      /* who is to move then; DDZ_NOBODY if the hand is decided */
    bool is_bomb;
} option;

typedef struct decision {
    int role, count;
    ddz_inputs inputs;
    option options[WEIGHED_MAX]; /* the first was chosen */
} decision;

/* Leaves `world` at the next choice. */
static void judge(const ddz_model *model, ddz_world *world, option *result) {
    if (!pz_ddz_skip_to_choice(world)) {
        result->judge_role = DDZ_NOBODY;
        result->landlord_wins = world->board.owner == DDZ_LANDLORD;
        return;
    }
    const ddz_kernels *kernels = pz_ddz_kernels();
    result->judge_role = world->board.turn;
    pz_ddz_world_inputs(world, &result->judge_inputs);
    kernels->add_rows(&result->judge_layers.sum, NULL, model->judge_rows, &result->judge_inputs);
    float odds = kernels->finish(&model->judge_heads[world->board.turn], &result->judge_layers);
    result->landlord_wins = 1 / (1 + expf(-odds));
}

static int draw_move(const float *chances, int count, pz_rng *rng) {
    float left = (float)pz_rng_below(rng, 1 << 24) / (1 << 24);
    for (int i = 0; i < count; i++) {
        left -= chances[i];
        if (left < 0)
            return i;
    }
    return ddz_best_of(chances, count);
}

/* Chooses and makes a move, and weighs it together with the likeliest others. */
static void decide(learner *self, ddz_world *world, decision *made) {
    static ddz_inputs inputs[DDZ_PLAYS_MAX];
    static ddz_layers layers[DDZ_PLAYS_MAX];
    const ddz_model *model = &self->model;
    const ddz_kernels *kernels = pz_ddz_kernels();
    const ddz_world before = *world;
    ddz_play moves[DDZ_PLAYS_MAX];
    float chances[DDZ_PLAYS_MAX];
    int count = ddz_world_moves(&before, moves);

    ddz_row common;
    made->role = before.board.turn;
    ddz_turn turn = pz_ddz_turn_inputs(&before.board, before.hands[made->role], &made->inputs);
    kernels->add_rows(&common, NULL, model->player_rows, &made->inputs);
    for (int i = 0; i < count; i++) {
        pz_ddz_move_inputs(&turn, &moves[i], &inputs[i]);
        kernels->add_rows(&layers[i].sum, &common, model->player_rows, &inputs[i]);
        chances[i] = kernels->finish(&model->player_heads[made->role], &layers[i]);
    }
    pz_ddz_softmax(chances, count);

    int next = draw_move(chances, count, &self->rng);
    made->count = 0;
    do {
        option *weighed = &made->options[made->count];
        weighed->inputs = inputs[next];
        weighed->layers = layers[next];
        weighed->chance = chances[next];
        weighed->is_bomb = ddz_is_bomb(&moves[next]);
        ddz_world after = before;
        ddz_world_move(&after, &moves[next]);
        judge(model, &after, weighed);
        if (made->count++ == 0)
            *world = after;
        chances[next] = 0;
        next = ddz_best_of(chances, count);
    } while (made->count < WEIGHED_MAX && chances[next] > unlikely);
}

static void teach_judge(learner *self, const option *judged, float target) {
    float_row sum_gradient;
    learn_head(&self->model.judge_heads[judged->judge_role],
               &self->gradient.judge_heads[judged->judge_role], &judged->judge_layers,
               target - judged->landlord_wins, &sum_gradient);
    learn_rows(self->gradient.judge_rows, &judged->judge_inputs, &sum_gradient);
}

static float total_chance(const decision *made) {
    float total = 0;
    for (int i = 0; i < made->count; i++)
        total += made->options[i].chance;
    return total;
}

/* The policy gradient over the weighed moves. `surprise` is how much better for the landlord the
 * chosen one turned out than the judge had said. */
static void teach_player(learner *self, const decision *made, float surprise, float temperature) {
    float total = total_chance(made);
    float worths[WEIGHED_MAX];
    float mean = 0;
    for (int i = 0; i < made->count; i++) {
        const option *weighed = &made->options[i];
        float wins = ddz_chance_for(made->role, weighed->landlord_wins);
        worths[i] = wins + (weighed->is_bomb ? ddz_bomb_worth(wins) : 0) -
                    temperature * logf(weighed->chance + 1e-9F);
        mean += worths[i] * weighed->chance / total;
    }
    float luck = player_hindsight * (made->role == DDZ_LANDLORD ? surprise : -surprise);
    float_row common_gradient = {0};
    for (int i = 0; i < made->count; i++) {
        const option *weighed = &made->options[i];
        float share = weighed->chance / total;
        float push = share * (worths[i] - mean) + luck * ((float)(i == 0) - share);
        float_row sum_gradient;
        learn_head(&self->model.player_heads[made->role], &self->gradient.player_heads[made->role],
                   &weighed->layers, push, &sum_gradient);
        learn_rows(self->gradient.player_rows, &weighed->inputs, &sum_gradient);
        for (int unit = 0; unit < DDZ_WIDTH; unit++)
            common_gradient.units[unit] += sum_gradient.units[unit];
    }
    learn_rows(self->gradient.player_rows, &made->inputs, &common_gradient);
}

static float expected_landlord_wins(const decision *made) {
    float sum = 0;
    for (int i = 0; i < made->count; i++)
        sum += made->options[i].chance * made->options[i].landlord_wins;
    return sum / total_chance(made);
}

void self_play(learner *self, float temperature) {
    static decision decisions[DDZ_TURNS_MAX];
    ddz_world world = pz_ddz_world_deal(&self->rng);
    option dealt;
    judge(&self->model, &world, &dealt);
    int count = 0;
    while (!ddz_is_over(&world.board))
        decide(self, &world, &decisions[count++]);

    float target = world.board.owner == DDZ_LANDLORD;
    while (count-- > 0) {
        const decision *made = &decisions[count];
        float surprise = target - made->options[0].landlord_wins;
        if (made->count > 1)
            teach_player(self, made, surprise, temperature);
        target = expected_landlord_wins(made) + hindsight * surprise;
        teach_judge(self, count > 0 ? &decisions[count - 1].options[0] : &dealt, target);
    }
}

static bool landlord_wins(const ddz_model *model, ddz_world world, bool model_is_landlord) {
    while (pz_ddz_skip_to_choice(&world)) {
        ddz_play moves[DDZ_PLAYS_MAX];
        float scores[DDZ_PLAYS_MAX];
        int count = ddz_world_moves(&world, moves);
        ddz_ranks hand = world.hands[world.board.turn];
        if ((world.board.turn == DDZ_LANDLORD) == model_is_landlord)
            pz_ddz_player_scores(model, &world.board, hand, moves, count, scores);
        else
            pz_ddz_easy_scores(&world.board, hand, moves, count, scores);
        ddz_world_move(&world, &moves[ddz_best_of(scores, count)]);
    }
    return world.board.owner == DDZ_LANDLORD;
}

double win_rate_against_easy(const ddz_model *model, int deals) {
    pz_rng rng = {0};
    int wins = 0;
    for (int i = 0; i < deals; i++) {
        ddz_world world = pz_ddz_world_deal(&rng);
        wins += landlord_wins(model, world, true) + !landlord_wins(model, world, false);
    }
    return wins / (2.0 * deals);
}
