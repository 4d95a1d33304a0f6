#include "lib/games/doudizhu/bot/model.h"

#include <math.h>

void pz_ddz_player_scores(const ddz_model *model, const ddz_board *board, ddz_ranks hand,
                          const ddz_play *moves, int count, float *scores) {
    const ddz_kernels *kernels = pz_ddz_kernels();
    ddz_inputs inputs;
    ddz_row common;
    ddz_layers layers;
    ddz_turn turn = pz_ddz_turn_inputs(board, hand, &inputs);
    kernels->add_rows(&common, NULL, model->player_rows, &inputs);
    for (int i = 0; i < count; i++) {
        pz_ddz_move_inputs(&turn, &moves[i], &inputs);
        kernels->add_rows(&layers.sum, &common, model->player_rows, &inputs);
        scores[i] = kernels->finish(&model->player_heads[board->turn], &layers);
    }
}

void pz_ddz_softmax(float *scores, int count) {
    float highest = scores[ddz_best_of(scores, count)];
    float total = 0;
    for (int i = 0; i < count; i++) {
        scores[i] = expf(scores[i] - highest);
        total += scores[i];
    }
    for (int i = 0; i < count; i++)
        scores[i] /= total;
}

bool pz_ddz_skip_to_choice(ddz_world *world) {
    const ddz_board *board = &world->board;
    if (ddz_is_over(board))
        return false;
    while (board->to_beat.cards &&
           !pz_ddz_can_beat(world->hands[board->turn], board->held[board->turn], &board->to_beat))
        ddz_world_move(world, &(ddz_play){0});
    ddz_play last;
    int held = board->held[board->turn];
    bool may_fit = !board->to_beat.cards || held <= 4 || held == ddz_size(board->to_beat.cards);
    if (!may_fit || !pz_doudizhu_classify(world->hands[board->turn], &last) ||
        !pz_doudizhu_beats(&last, &board->to_beat))
        return true;
    ddz_world_move(world, &last);
    return false;
}

float pz_ddz_judge(const ddz_model *model, ddz_world world) {
    if (!pz_ddz_skip_to_choice(&world))
        return world.board.owner == DDZ_LANDLORD;
    const ddz_kernels *kernels = pz_ddz_kernels();
    ddz_inputs inputs;
    ddz_layers layers;
    pz_ddz_world_inputs(&world, &inputs);
    kernels->add_rows(&layers.sum, NULL, model->judge_rows, &inputs);
    return 1 / (1 + expf(-kernels->finish(&model->judge_heads[world.board.turn], &layers)));
}
