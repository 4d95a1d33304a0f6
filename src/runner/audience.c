#include "runner/audience.h"

#include "table/views.h"

void audience_show(struct viewer *viewers, const runner_ports *ports, const struct table *table,
                   int64_t now_ms, bool paused) {
    static const table_change deal_steps[] = {SHOW_VOID, SHOW_COMMIT, SHOW_REVEAL};
    for (struct viewer *viewer = viewers; viewer; viewer = viewer->next) {
        if (!viewer->greeted && !viewer->noticed && !paused)
            continue;
        unsigned changes = table_changes(table) | (viewer->greeted ? 0 : SHOW_TABLE | SHOW_GAME);
        viewer->greeted = true;
        if (changes & SHOW_TABLE) {
            view_table(table, viewers, viewer, paused, ports->begin_event(viewer, "Table"));
            ports->end(viewer);
        }
        for (size_t i = 0; i < PZ_COUNT(deal_steps); i++) {
            if (changes & deal_steps[i]) {
                view_deal(table, viewer, deal_steps[i], ports->begin_event(viewer, "Deal"));
                ports->end(viewer);
            }
        }
        if ((changes & SHOW_GAME) && table_has_hand(table)) {
            view_game(table, viewer, now_ms, ports->begin_event(viewer, "Game"));
            ports->end(viewer);
        }
    }
}

static void send_chat(struct viewer *viewer, const runner_ports *ports, const struct call *call) {
    pz_writer *writer = ports->begin_event(viewer, "Chat");
    pz_write_object(writer);
    pz_put_int_or_null(writer, "seat", call->result);
    view_put_person(&call->caller, writer);
    pz_put_string(writer, "text", call->text);
    pz_write_end(writer);
    ports->end(viewer);
}

void audience_answer(struct viewer *viewers, const runner_ports *ports, const struct table *table,
                     const struct call *call) {
    if (call->type->is_chat)
        for (struct viewer *viewer = viewers; viewer; viewer = viewer->next)
            if (viewer->greeted)
                send_chat(viewer, ports, call);
    if (!call->viewer || !call->id[0])
        return;
    pz_writer *writer = ports->begin_result(call->viewer, call->id);
    if (call->type->write_result)
        call->type->write_result(table, call, writer);
    else
        pz_write_null(writer);
    ports->end(call->viewer);
}
