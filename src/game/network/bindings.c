#include "game/network/client_state.h"

// The first pass takes away the usual buttons of each control that was bound anew. The second has the first of them do
// what the chosen ones did.
static void translate(const RgInput *input, const RgButtons *usual, const RgButtons *chosen, bool adds, RgInput *out) {
    if (memcmp(usual, chosen, sizeof *usual) == 0) return;
    for (int word = 0; word < RG_BUTTON_WORDS; word++) {
        uint64_t bits = usual->bits[word], first = bits & -bits;
        if (!adds) {
            out->down.bits[word] &= ~bits;
            out->pressed.bits[word] &= ~bits;
            out->released.bits[word] &= ~bits;
        } else if (first) {
            if (rg_buttons_meet(&input->down, chosen)) out->down.bits[word] |= first;
            if (rg_input_pressed(input, chosen)) out->pressed.bits[word] |= first;
            if (rg_input_released(input, chosen)) out->released.bits[word] |= first;
            return;
        }
    }
}

RgInput rg_input_as_usual(const RgInput *input, const RgPlayerOptions *options) {
    const RgInputMap *usual = &options->usual.input_map, *chosen = &options->now.input_map;
    RgInput out = *input;
    for (int adds = 0; adds < 2; adds++) {
        RG_EACH (action, usual->actions)
            RG_EACH (other, chosen->actions)
                if (strcmp(action->name, other->name) == 0)
                    translate(input, &action->buttons, &other->buttons, adds, &out);
        RG_EACH (axis, usual->axes) {
            RG_EACH (other, chosen->axes) {
                if (strcmp(axis->name, other->name) != 0) continue;
                translate(input, &axis->negative, &other->negative, adds, &out);
                translate(input, &axis->positive, &other->positive, adds, &out);
            }
        }
    }
    return out;
}
