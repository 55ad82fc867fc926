// Shares a step's input between the UI and the game.
#include "ui/state.h"

static bool listens(const RgUi *ui) {
    RG_EACH (widget, ui->widgets)
        if ((*widget)->kind != RG_WIDGET_LABEL || (*widget)->solid || *(*widget)->tooltip) return true;
    return false;
}

static void take_presses(RgUi *ui, const RgInput *input, const RgButtons *wanted) {
    for (int word = 0; word < RG_BUTTON_WORDS; word++)
        ui->taken.bits[word] |= input->pressed.bits[word] & wanted->bits[word];
}

// A button that went down for the UI stays hidden from the game until it is up again.
static void hide_taken(RgUi *ui, RgInput *input) {
    for (int word = 0; word < RG_BUTTON_WORDS; word++) {
        uint64_t taken = ui->taken.bits[word];
        ui->taken.bits[word] &= input->down.bits[word];
        input->down.bits[word] &= ~taken;
        input->pressed.bits[word] &= ~taken;
        input->released.bits[word] &= ~taken;
    }
}

void rg_ui_capture_button(RgUi *ui) {
    ui->capturing = true;
}

static void capture(RgUi *ui, const RgInput *input) {
    take_presses(ui, input, &input->pressed);
    ui->repeating = RG_INTENT_COUNT;
    for (RgButton button = 0; button < rg_button_count() && ui->capturing; button++) {
        if (!rg_buttons_has(&input->pressed, button)) continue;
        ui->capturing = false;
        RG_PUSH(ui->events, (RgUiEvent){RG_UI_CAPTURE, .button = button == ui->keys.escape ? RG_NO_BUTTON : button});
    }
}

static void wait_for_tooltip(RgUi *ui) {
    const RgWidget *widget = rg_ui_widget(ui, ui->by_keys ? ui->focused : ui->hovered);
    while (widget && widget->parent && !*widget->tooltip) widget = widget->parent;
    RgWidgetId id = widget && !ui->held ? widget->id : 0;
    bool shown = ui->resting && ui->resting_steps == RG_TOOLTIP_STEPS;
    if (id != ui->resting) ui->resting_steps = 0;
    else if (ui->resting_steps < RG_TOOLTIP_STEPS) ui->resting_steps++;
    ui->resting = id;
    ui->needs_drawing |= shown != (id && ui->resting_steps == RG_TOOLTIP_STEPS);
}

static void respond(RgUi *ui, const RgInput *input, bool mouse_captured) {
    if (ui->menu || ui->focused) take_presses(ui, input, &ui->keys.navigation);
    if (rg_ui_is_typing(ui)) take_presses(ui, input, &ui->keys.keyboard);
    rg_ui_lay_out(ui, input->view_width, input->view_height);
    rg_pointer_step(ui, input, ui->menu || !mouse_captured);
    if (ui->has_pointer) take_presses(ui, input, &ui->keys.mouse);
    rg_keys_step(ui, input);
    wait_for_tooltip(ui);
}

const RgUiEvents *rg_ui_step(RgUi *ui, RgInput *input, bool mouse_captured) {
    const RgWidget *menu = rg_ui_top_menu(ui);
    RgWidgetId menu_id = menu ? menu->id : 0;
    // Where the pointer happens to lie says nothing about a menu that has just opened.
    if (menu_id != ui->menu) ui->resting = ui->hovered = 0;
    ui->menu = menu_id;
    ui->events.count = 0;
    ui->has_pointer = menu;
    rg_focus_settle(ui);
    bool navigating = ui->menu || ui->focused;
    bool listening = ui->capturing || listens(ui);
    if (listening && !ui->has_keys) ui->keys = rg_ui_keys();
    ui->has_keys |= listening;
    if (ui->capturing) capture(ui, input);
    else if (listening) respond(ui, input, mouse_captured);
    ui->pointer = (RgVec2){{input->pointer_x, input->pointer_y}};
    hide_taken(ui, input);
    if (ui->has_pointer) input->axes[RG_AXIS_MOUSE_WHEEL] = 0;
    if (ui->menu || ui->held) input->axes[RG_AXIS_MOUSE_X] = input->axes[RG_AXIS_MOUSE_Y] = 0;
    if (navigating) input->axes[RG_AXIS_LEFT_STICK_X] = input->axes[RG_AXIS_LEFT_STICK_Y] = 0;
    return &ui->events;
}

bool rg_ui_has_pointer(const RgUi *ui) {
    return ui->has_pointer;
}
