// The mouse, as the UI reads it.
#include "ui/state.h"

static const float scroll_a_notch = 60;
static const float grip_margin = 6; // A scroll bar and a slider are easier to take hold of than they look.

static bool over_scroll_bar(const RgWidget *widget, RgVec2 point) {
    return widget->placed.overflow > 0 && rg_area_has(widget->placed.area, point) &&
           point.x >= rg_scroll_thumb(widget).left - grip_margin / 2;
}

// The frontmost widget there that the pointer means something to.
static RgWidget *widget_at(RgWidget *widget, RgVec2 point) {
    if (!rg_widget_is_shown(widget) || !rg_area_has(widget->placed.clip, point)) return NULL;
    if (over_scroll_bar(widget, point)) return widget;
    for (uint32_t i = widget->children.count; i-- > 0;) {
        RgWidget *found = widget_at(widget->children.items[i], point);
        if (found) return found;
    }
    bool listens = widget->parent && (widget->solid || *widget->tooltip || widget->placed.overflow > 0);
    return listens && rg_area_has(widget->placed.area, point) ? widget : NULL;
}

static RgWidget *control_around(const RgUi *ui, RgWidget *widget) {
    while (widget && !rg_widget_is_control(widget)) widget = widget->parent;
    return rg_can_focus(ui, widget) ? widget : NULL;
}

static bool stops_clicks(const RgWidget *widget) {
    return widget && (widget->solid || widget->placed.overflow > 0 || stops_clicks(widget->parent));
}

static void scroll_to(RgUi *ui, RgWidget *list, float scroll) {
    list->scroll = glm_clamp(scroll, 0, list->placed.overflow);
    rg_ui_touch(ui);
}

static void drag(RgUi *ui, RgWidget *held, RgVec2 point) {
    if (held->kind == RG_WIDGET_SLIDER) rg_control_point_at(ui, held, point.x);
    if (held->placed.overflow <= 0) return;
    RgArea thumb = rg_scroll_thumb(held), area = held->placed.area;
    float travel = fmaxf(area.bottom - area.top - (thumb.bottom - thumb.top), 1);
    scroll_to(ui, held, rg_scrolled(held) + (point.y - ui->thumb_grip - thumb.top) * held->placed.overflow / travel);
}

static void press(RgUi *ui, RgWidget *under, RgVec2 point) {
    RgWidget *control = control_around(ui, under);
    if (under && over_scroll_bar(under, point)) {
        RgArea thumb = rg_scroll_thumb(under);
        bool on_thumb = point.y >= thumb.top && point.y <= thumb.bottom;
        ui->thumb_grip = on_thumb ? point.y - thumb.top : (thumb.bottom - thumb.top) / 2;
        ui->held = under->id;
        return;
    }
    // Outside a menu only a field takes the focus, or a click would take the arrows from the game.
    if (control && (ui->menu || control->kind == RG_WIDGET_FIELD)) rg_ui_focus(ui, control->id);
    else if (!ui->menu) rg_ui_focus(ui, 0);
    bool on_caption =
        control && control->kind == RG_WIDGET_SLIDER && point.x < rg_control_area(control).left - 2 * grip_margin;
    ui->held = control && !on_caption ? control->id : 0;
}

static void hover(RgUi *ui, RgWidget *under, bool moved) {
    const RgWidget *control = control_around(ui, under);
    RgWidgetId id = under ? under->id : 0;
    ui->needs_drawing |= id != ui->hovered || (moved && ui->by_keys);
    ui->hovered = id;
    ui->by_keys = ui->by_keys && !moved;
    if (!moved || !ui->menu || ui->held || !control || control->id == ui->focused || rg_ui_is_typing(ui)) return;
    if (control->kind == RG_WIDGET_FIELD) return;
    rg_ui_focus(ui, control->id);
    rg_ui_tell(ui, RG_UI_FOCUS, control);
}

void rg_pointer_step(RgUi *ui, const RgInput *input, bool present) {
    RgVec2 pixel = {{input->pointer_x, input->pointer_y}};
    float units_high = RG_UI_HEIGHT * rg_ui_stretch(ui, input->view_width, input->view_height);
    RgVec2 point = glms_vec2_scale(pixel, units_high / fmaxf((float)input->view_height, 1));
    RgWidget *menu = rg_ui_widget(ui, ui->menu), *under = present ? widget_at(menu ? menu : &ui->screen, point) : NULL;
    bool moved = !glms_vec2_eqv(pixel, ui->pointer), pressed = rg_buttons_has(&input->pressed, ui->keys.click);
    ui->pointer = pixel;
    hover(ui, under, moved || pressed);
    if (pressed) press(ui, under, point);
    const RgWidget *control = control_around(ui, under);
    if (control && control->kind == RG_WIDGET_BUTTON && rg_buttons_has(&input->pressed, ui->keys.right_click))
        rg_ui_tell(ui, RG_UI_RIGHT_CLICK, control);

    RgWidget *held = rg_ui_widget(ui, ui->held);
    if (held && rg_widget_is_control(held) && !rg_can_focus(ui, held)) held = NULL;
    ui->has_pointer = menu || held || stops_clicks(under);
    if (held && (moved || pressed)) drag(ui, held, point);
    ui->needs_drawing |= pressed || held;
    if (!rg_buttons_has(&input->down, ui->keys.click)) {
        if (held && held == control_around(ui, under) && held->kind != RG_WIDGET_SLIDER)
            rg_control_point_at(ui, held, point.x);
        ui->held = 0;
    }

    RgWidget *list = under;
    while (list && list->placed.overflow <= 0) list = list->parent;
    float notches = input->axes[RG_AXIS_MOUSE_WHEEL];
    if (list && notches != 0) scroll_to(ui, list, rg_scrolled(list) - notches * scroll_a_notch);
}
