// Each input is written as its difference from the one before.
#include "net/replication/packets.h"

enum {
    POINTER = RG_AXIS_COUNT,
    SIZE = POINTER + 2,
    ROTATION = SIZE + 2,
    OFFSET = ROTATION + 4,
    LENS = OFFSET + 3,
    CHANNELS
};
enum { MOST_TOGGLES = RG_BUTTON_WORDS * 64, FARTHEST_CHANGE = 1 << 24 };

typedef struct {
    float per_unit, min, max;
} Scale;

typedef struct {
    int64_t channels[CHANNELS];
    RgButtons down;
} Coded;

static inline Scale scale_of(int channel) {
    if (channel < RG_AXIS_LEFT_TRIGGER) return (Scale){1024, -1, 1};
    if (channel < RG_AXIS_MOUSE_X) return (Scale){1024, 0, 1};
    if (channel < POINTER) return (Scale){16, -4096, 4096};
    if (channel < SIZE) return (Scale){2, -32768, 32768};
    if (channel < ROTATION) return (Scale){1, 1, 16384};
    if (channel < OFFSET) return (Scale){16384, -1, 1};
    return channel < LENS ? (Scale){128, -10000, 10000} : (Scale){1024, 1.0F / 64, 3};
}

static void spread(const RgControls *controls, float values[CHANNELS]) {
    memcpy(values, controls->input.axes, sizeof controls->input.axes);
    values[POINTER] = controls->input.pointer_x;
    values[POINTER + 1] = controls->input.pointer_y;
    values[SIZE] = (float)controls->input.view_width;
    values[SIZE + 1] = (float)controls->input.view_height;
    memcpy(values + ROTATION, controls->view_rotation.raw, sizeof(float[4]));
    memcpy(values + OFFSET, controls->view_offset.raw, sizeof(float[3]));
    values[LENS] = controls->field_of_view;
}

static void gather(RgControls *controls, const float values[CHANNELS]) {
    memcpy(controls->input.axes, values, sizeof controls->input.axes);
    controls->input.pointer_x = values[POINTER];
    controls->input.pointer_y = values[POINTER + 1];
    controls->input.view_width = (int)values[SIZE];
    controls->input.view_height = (int)values[SIZE + 1];
    memcpy(controls->view_rotation.raw, values + ROTATION, sizeof(float[4]));
    controls->view_rotation = glms_quat_normalize(controls->view_rotation); // No length gives no turn.
    memcpy(controls->view_offset.raw, values + OFFSET, sizeof(float[3]));
    controls->field_of_view = values[LENS];
}

static void put_buttons(RgWriter *writer, const RgButtons *buttons, const RgButtons *before) {
    for (int word = 0; word < RG_BUTTON_WORDS; word++)
        for (uint64_t left = buttons->bits[word] ^ before->bits[word]; left; left &= left - 1)
            rg_put(writer, 1 | (uint64_t)(word * 64 + __builtin_ctzll(left)) << 1, 9);
    rg_put_flag(writer, false);
}

static void toggle_buttons(RgReader *reader, RgButtons *buttons) {
    for (int count = 0; rg_get(reader, 1); count++) {
        RgButton button = (RgButton)rg_get(reader, 8);
        reader->failed |= button >= rg_button_count() || count == MOST_TOGGLES;
        if (!reader->failed) buttons->bits[button / 64] ^= (uint64_t)1 << button % 64;
    }
}

static void put_controls(RgWriter *writer, const RgControls *controls, Coded *before) {
    Coded now = {.down = controls->input.down};
    float values[CHANNELS];
    spread(controls, values);
    for (int i = 0; i < CHANNELS; i++) {
        Scale scale = scale_of(i);
        now.channels[i] = rg_quantize(glm_clamp(values[i], scale.min, scale.max), scale.per_unit, INT32_MAX);
    }
    put_buttons(writer, &now.down, &before->down);
    put_buttons(writer, &controls->input.pressed, &(RgButtons){0});
    put_buttons(writer, &controls->input.released, &(RgButtons){0});
    if (rg_put_flag(writer, memcmp(now.channels, before->channels, sizeof now.channels) != 0))
        for (int i = 0; i < CHANNELS; i++)
            if (rg_put_flag(writer, now.channels[i] != before->channels[i]))
                rg_put_signed(writer, now.channels[i] - before->channels[i], 5);
    *before = now;
}

static void get_controls(RgReader *reader, RgControls *controls, Coded *coded, float values[CHANNELS], bool first) {
    *controls = (RgControls){0};
    toggle_buttons(reader, &coded->down);
    controls->input.down = coded->down;
    toggle_buttons(reader, &controls->input.pressed);
    toggle_buttons(reader, &controls->input.released);
    bool changed = rg_get(reader, 1);
    for (int i = 0; i < CHANNELS && (changed || first); i++) {
        if (changed && rg_get(reader, 1)) coded->channels[i] += rg_get_signed(reader, 5, FARTHEST_CHANGE);
        else if (!first) continue;
        Scale scale = scale_of(i);
        values[i] = (float)coded->channels[i] / scale.per_unit;
        reader->failed |= values[i] < scale.min || values[i] > scale.max;
    }
    if (!reader->failed) gather(controls, values);
}

void rg_input_packet_encode(RgWriter *writer, const RgInputPacket *packet) {
    rg_put(writer, RG_PACKET_INPUT, 8);
    rg_put(writer, packet->epoch, 8);
    rg_put(writer, packet->heard, 32);
    rg_put(writer, packet->also_heard, 32);
    rg_put(writer, packet->first, 32);
    rg_put_number(writer, packet->count, 3);
    Coded before = {0};
    uint32_t seen = 0;
    for (uint32_t i = 0; i < packet->count; i++) {
        if (rg_put_flag(writer, packet->controls[i].seen_step != seen + 1))
            rg_put(writer, packet->controls[i].seen_step, 32);
        seen = packet->controls[i].seen_step;
        put_controls(writer, &packet->controls[i], &before);
    }
}

bool rg_input_packet_decode(RgBlob blob, RgInputPacket *packet) {
    RgReader reader = {blob.bytes, blob.size};
    if (rg_get(&reader, 8) != RG_PACKET_INPUT) return false;
    packet->epoch = (uint8_t)rg_get(&reader, 8);
    packet->heard = (uint32_t)rg_get(&reader, 32);
    packet->also_heard = (uint32_t)rg_get(&reader, 32);
    packet->first = (uint32_t)rg_get(&reader, 32);
    packet->count = (uint32_t)rg_get_number(&reader, 3, RG_INPUTS_A_PACKET);
    Coded coded = {0};
    float values[CHANNELS];
    uint32_t seen = 0;
    for (uint32_t i = 0; i < packet->count; i++) {
        seen = rg_get(&reader, 1) ? (uint32_t)rg_get(&reader, 32) : seen + 1;
        get_controls(&reader, &packet->controls[i], &coded, values, i == 0);
        packet->controls[i].seen_step = seen;
    }
    return rg_reader_is_done(&reader) && packet->first >= 1 && packet->first <= INT32_MAX;
}
