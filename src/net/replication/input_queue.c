#include "net/replication/input_queue.h"

// In steps.
enum {
    FIRST_MARGIN = 4,
    LEAST_MARGIN = 2,
    WARY_MARGIN = 4, // In its place on a line that loses packets, where the next loss may be several in a row.
    WARY_STEPS = 1200,
    SPARE_MARGIN = 2,  // Above the least, before any is given back.
    URGENT_SPARE = 10, // Beyond this, a correction is better than the lag.
    LONGEST_GUESS = 4,
    LONGEST_HOLD = 20, // Then a silent player lets go of everything.
    WINDOW = 60,
};

static void miss(RgInputQueue *queue, const RgInput *input) {
    for (int word = 0; word < RG_BUTTON_WORDS; word++) {
        queue->missed_presses.bits[word] |= input->pressed.bits[word];
        queue->missed_releases.bits[word] |= input->released.bits[word];
    }
}

static const RgControls *find(const RgInputQueue *queue, uint32_t number) {
    return queue->numbers[number % RG_QUEUED_INPUTS] == number ? &queue->waiting[number % RG_QUEUED_INPUTS] : NULL;
}

static void skip(RgInputQueue *queue) {
    const RgControls *skipped = find(queue, ++queue->played);
    if (skipped) miss(queue, &skipped->input);
}

void rg_input_queue_add(RgInputQueue *queue, const RgInputPacket *packet) {
    if (!packet->count) return;
    uint32_t last = packet->first + packet->count - 1;
    if (!queue->newest) {
        queue->played = packet->first - 1;
        queue->owed = FIRST_MARGIN - (int32_t)packet->count + 1;
        queue->urgent = true;
        queue->now.input.view_width = queue->now.input.view_height = 1;
        queue->now.view_rotation = rg_quat(0, 0, 0, 1);
        queue->now.field_of_view = 1;
    }
    if (last >= queue->played + RG_QUEUED_INPUTS) {
        uint32_t resumed = last - FIRST_MARGIN;
        for (int i = 0; i < RG_QUEUED_INPUTS && queue->played < resumed; i++) skip(queue);
        queue->played = resumed;
    }
    for (uint32_t i = 0; i < packet->count; i++) {
        uint32_t number = packet->first + i, index = number % RG_QUEUED_INPUTS;
        if (number <= queue->numbers[index] || number + RG_QUEUED_INPUTS <= queue->played) continue;
        queue->numbers[index] = number;
        queue->waiting[index] = packet->controls[i];
        if (number <= queue->played) miss(queue, &packet->controls[i].input);
    }
    if (last <= queue->newest) return;
    if (queue->newest && last - queue->newest > RG_STEPS_BETWEEN_INPUTS) queue->wary_steps = WARY_STEPS;
    if (last <= queue->played) { // Too late to be played, but a better guess than the last.
        queue->now = packet->controls[packet->count - 1];
        rg_input_take(&queue->now.input);
    }
    if (last <= queue->played && queue->silent_steps > LONGEST_HOLD) { // The client stood still, and its count with it.
        queue->owed = (int32_t)(queue->played - last) + FIRST_MARGIN;
        queue->urgent = true;
        queue->window_steps = 0;
    }
    queue->newest = last;
    queue->silent_steps = 0;
}

static bool is_idle(const RgControls *controls) {
    const RgInput *input = &controls->input;
    for (int axis = 0; axis < RG_AXIS_COUNT; axis++)
        if (input->axes[axis] != 0) return false;
    return !rg_buttons_meet(&input->down, &input->down) && !rg_buttons_meet(&input->pressed, &input->pressed);
}

static void watch_margin(RgInputQueue *queue) {
    int32_t margin = (int32_t)(queue->newest - queue->played);
    if (!queue->window_steps || margin < queue->lowest_margin) queue->lowest_margin = margin;
    if (++queue->window_steps < WINDOW) return;
    int32_t spare = queue->lowest_margin - (queue->wary_steps ? WARY_MARGIN : LEAST_MARGIN);
    queue->owed = spare < 0 ? (spare < -4 ? 4 : -spare) : spare > SPARE_MARGIN ? 1 - spare : 0;
    queue->urgent = spare > URGENT_SPARE || queue->lowest_margin < -1;
    queue->window_steps = 0;
}

// What was held stays held, and nothing new happens.
static void repeat(RgInputQueue *queue) {
    RgInput *input = &queue->now.input;
    rg_input_take(input);
    queue->now.seen_step++;
    if (queue->silent_steps <= LONGEST_HOLD) return;
    input->released = input->down;
    input->down = (RgButtons){0};
    memset(input->axes, 0, sizeof input->axes);
}

void rg_input_queue_step(RgInputQueue *queue, bool at_rest) {
    if (!queue->newest) return;
    queue->silent_steps++;
    queue->wary_steps -= queue->wary_steps > 0;
    watch_margin(queue);
    const RgControls *next = find(queue, queue->played + 1);
    bool adjusts = queue->owed && (queue->urgent || (at_rest && is_idle(&queue->now) && next && is_idle(next)));
    if (adjusts && queue->owed < 0) {
        queue->owed++;
        if (queue->newest > queue->played + LEAST_MARGIN) skip(queue);
        next = find(queue, queue->played + 1);
    } else if (adjusts) {
        queue->owed--;
        repeat(queue);
        return;
    }
    // A guess stands for the missing input. It is usually right, and then the client needs no correction.
    if (next) queue->now = *next;
    else repeat(queue);
    if (queue->played < queue->newest + LONGEST_GUESS) queue->played++;
    for (int word = 0; word < RG_BUTTON_WORDS; word++) {
        queue->now.input.pressed.bits[word] |= queue->missed_presses.bits[word];
        queue->now.input.released.bits[word] |= queue->missed_releases.bits[word];
    }
    queue->missed_presses = queue->missed_releases = (RgButtons){0};
}
