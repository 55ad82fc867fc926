#include "editor/state.h"

static const float least_drag = 4;        // Points.
static const double longest_frame = 0.25; // Seconds.

void rg_editor_send(RgEditor *editor, const RgEvent *event) {
    RgEvent copy = *event;
    copy.text = event->text ? rg_copy_text(event->text) : NULL;
    RG_PUSH(editor->input.queue, copy);
}

bool rg_editor_has_events(const RgEditor *editor) {
    return editor->input.queue.count;
}

static void take_button(RgEditorInput *input, const RgEvent *event) {
    if (event->button == RG_NO_BUTTON) return;
    bool is_mouse = rg_button_device(event->button) == RG_DEVICE_MOUSE;
    if (event->down && is_mouse) input->pressed_at = input->pointer;
    if (event->down && !is_mouse) input->stroke = event->button;
    input->repeated = event->repeat;
    rg_input_set_button(&input->keys, event->button, event->down);
    if (event->place != RG_NO_BUTTON) rg_input_set_button(&input->places, event->place, event->down);
}

static void take_event(RgEditor *editor, const RgEvent *event) {
    RgEditorInput *input = &editor->input;
    bool captured = editor->playing.has_pointer || editor->view.drag == RG_DRAG_LOOK;
    if ((event->kind == RG_EVENT_MOVE && !captured) || event->kind == RG_EVENT_DROP)
        input->pointer = (RgVec2){{event->x / editor->scale, event->y / editor->scale}};
    switch (event->kind) {
    case RG_EVENT_MOVE: input->moved = glms_vec2_add(input->moved, (RgVec2){{event->moved_x, event->moved_y}}); break;
    case RG_EVENT_BUTTON: take_button(input, event); break;
    case RG_EVENT_WHEEL: input->wheel += event->moved_y; break;
    case RG_EVENT_TEXT: rg_input_type(&input->keys, event->text); break;
    case RG_EVENT_DROP: input->dropped = rg_copy_text(event->text); break;
    case RG_EVENT_EXPOSE: editor->drawn_signature = 0; break;
    case RG_EVENT_CLOSE: input->close_asked = true; break;
    }
    rg_playing_hear(editor, event);
}

static bool can_share_frame(const RgEvent *event) {
    return event->kind == RG_EVENT_MOVE || event->kind == RG_EVENT_WHEEL || event->kind == RG_EVENT_EXPOSE;
}

// ImGui sees only each frame's state. So a press gets a frame to itself, at its own time, and however slow the
// drawing is no click or double click is lost.
void rg_events_take(RgEditor *editor, double now) {
    RgEditorInput *input = &editor->input;
    rg_input_take(&input->keys);
    free(input->dropped);
    input->dropped = NULL;
    input->moved = (RgVec2){{0, 0}};
    input->wheel = 0;
    input->stroke = RG_NO_BUTTON;
    input->close_asked = false;

    RgEvent *events = input->queue.items;
    uint32_t taken = 0;
    while (taken < input->queue.count && (!taken || (can_share_frame(events) && can_share_frame(&events[taken]))))
        take_event(editor, &events[taken++]);
    if (taken) input->last_event_at = now;
    if (taken) now = events[taken - 1].seconds;
    for (uint32_t i = 0; i < taken; i++) free((char *)events[i].text);
    input->queue.count -= taken;
    for (uint32_t i = 0; i < input->queue.count; i++) events[i] = events[i + taken];

    input->seconds = (float)fmin(fmax(now - input->now, 0), longest_frame);
    input->now = fmax(now, input->now);
    input->ctrl = rg_is_down(input, "ctrl");
    input->shift = rg_is_down(input, "shift");
    input->alt = rg_is_down(input, "alt");
}

void rg_events_free(RgEditorInput *input) {
    RG_EACH (event, input->queue) free((char *)event->text);
    free(input->queue.items);
    free(input->dropped);
}

bool rg_is_down(const RgEditorInput *input, const char *button) {
    return rg_buttons_has(&input->keys.down, rg_button_find(button));
}

bool rg_was_released(const RgEditorInput *input, const char *button) {
    return rg_buttons_has(&input->keys.released, rg_button_find(button));
}

bool rg_was_struck(const RgEditorInput *input, const char *key) {
    return input->stroke != RG_NO_BUTTON && input->stroke == rg_button_find(key);
}

bool rg_has_dragged(const RgEditorInput *input) {
    return glms_vec2_distance(input->pointer, input->pressed_at) > least_drag;
}
