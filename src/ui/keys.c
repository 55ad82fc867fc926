// The keyboard and the gamepad, as the UI reads them.
#include "ui/state.h"

enum { STEPS_BEFORE_REPEAT = 24, STEPS_A_REPEAT = 4 };
static const float scroll_a_key = 40;

static const char *const intent_buttons[RG_INTENT_COUNT][4] = {
    [RG_INTENT_LEFT] = {"left", "gamepad_left", "left_stick_left"},
    [RG_INTENT_RIGHT] = {"right", "gamepad_right", "left_stick_right"},
    [RG_INTENT_UP] = {"up", "gamepad_up", "left_stick_up"},
    [RG_INTENT_DOWN] = {"down", "gamepad_down", "left_stick_down"},
    [RG_INTENT_NEXT] = {"tab"},
    [RG_INTENT_ERASE_BEFORE] = {"backspace"},
    [RG_INTENT_ERASE_AFTER] = {"delete"},
    [RG_INTENT_START] = {"home"},
    [RG_INTENT_END] = {"end"},
    [RG_INTENT_ACCEPT] = {"enter", "keypad_enter", "space", "gamepad_a"},
    [RG_INTENT_CANCEL] = {"escape", "gamepad_b"},
};

RgUiKeys rg_ui_keys(void) {
    RgUiKeys keys = {.click = rg_button_find("mouse_left"),
                     .right_click = rg_button_find("mouse_right"),
                     .shift = rg_button_find("shift"),
                     .space = rg_button_find("space"),
                     .escape = rg_button_find("escape")};
    for (RgIntent intent = 0; intent < RG_INTENT_COUNT; intent++) {
        for (size_t i = 0; i < RG_COUNT(intent_buttons[0]) && intent_buttons[intent][i]; i++) {
            RgButton button = rg_button_find(intent_buttons[intent][i]);
            rg_buttons_add(&keys.intents[intent], button);
            if (intent <= RG_INTENT_NEXT || intent >= RG_INTENT_ACCEPT) rg_buttons_add(&keys.navigation, button);
        }
    }
    for (RgButton button = 0; rg_button_device(button) != RG_DEVICE_GAMEPAD; button++)
        rg_buttons_add(button >= keys.click ? &keys.mouse : &keys.keyboard, button);
    return keys;
}

static RgWidget *first_list(RgWidget *widget) {
    if (!widget->visible) return NULL;
    if (widget->placed.overflow > 0) return widget;
    RgWidget *list = NULL;
    RG_EACH (child, widget->children)
        if (!list) list = first_list(*child);
    return list;
}

static bool holds_control(const RgWidget *widget) {
    bool holds = rg_widget_is_control(widget);
    RG_EACH (child, widget->children) holds = holds || holds_control(*child);
    return holds;
}

// A list of plain text has nothing to focus, so up and down scroll it before they move the focus.
static bool scroll_text(RgUi *ui, RgIntent intent) {
    RgWidget *menu = rg_ui_widget(ui, ui->menu), *list = menu ? first_list(menu) : NULL;
    if ((intent != RG_INTENT_UP && intent != RG_INTENT_DOWN) || !list || holds_control(list)) return false;
    float before = rg_scrolled(list);
    list->scroll = fmaxf(before + (intent == RG_INTENT_UP ? -scroll_a_key : scroll_a_key), 0);
    rg_ui_touch(ui);
    return rg_scrolled(list) != before;
}

static void act(RgUi *ui, const RgInput *input, RgIntent intent) {
    RgWidget *focused = rg_ui_widget(ui, ui->focused), *menu = rg_ui_widget(ui, ui->menu);
    ui->by_keys = ui->needs_drawing = true;
    if (intent == RG_INTENT_CANCEL && menu) rg_ui_tell(ui, RG_UI_CANCEL, menu);
    else if (intent == RG_INTENT_CANCEL) rg_ui_focus(ui, 0);
    if (intent == RG_INTENT_CANCEL || scroll_text(ui, intent) || !focused) return;
    bool typing = focused->kind == RG_WIDGET_FIELD, sideways = intent == RG_INTENT_LEFT || intent == RG_INTENT_RIGHT;
    if (typing && rg_field_edit(ui, focused, intent)) return;
    if (sideways && rg_control_adjust(ui, focused, intent == RG_INTENT_LEFT ? -1 : 1)) return;
    if (intent <= RG_INTENT_DOWN) rg_focus_move(ui, intent);
    if (intent == RG_INTENT_NEXT) rg_focus_cycle(ui, rg_buttons_has(&input->down, ui->keys.shift) ? -1 : 1);
    if (intent != RG_INTENT_ACCEPT || (typing && rg_buttons_has(&input->pressed, ui->keys.space))) return;
    rg_control_activate(ui, focused);
    if (typing && !menu) rg_ui_focus(ui, 0); // Gives the keyboard back to the game.
}

static bool repeats(RgUi *ui, const RgInput *input) {
    if (ui->repeating == RG_INTENT_COUNT) return false;
    if (rg_buttons_meet(&input->down, &ui->keys.intents[ui->repeating]))
        return ++ui->repeating_steps >= STEPS_BEFORE_REPEAT && ui->repeating_steps % STEPS_A_REPEAT == 0;
    ui->repeating = RG_INTENT_COUNT;
    return false;
}

void rg_keys_step(RgUi *ui, const RgInput *input) {
    if (!ui->focused && !ui->menu) {
        ui->repeating = RG_INTENT_COUNT;
        return;
    }
    if (input->typed[0] && rg_ui_is_typing(ui)) rg_field_type(ui, rg_ui_widget(ui, ui->focused), input->typed);
    if (repeats(ui, input)) act(ui, input, ui->repeating);
    for (RgIntent intent = 0; intent < RG_INTENT_COUNT; intent++) {
        if (!rg_buttons_meet(&input->pressed, &ui->keys.intents[intent])) continue;
        rg_ui_lay_out(ui, input->view_width, input->view_height);
        act(ui, input, intent);
        ui->repeating = intent <= RG_INTENT_ERASE_AFTER ? intent : RG_INTENT_COUNT;
        ui->repeating_steps = 0;
    }
}
