// Which control the keyboard and the gamepad act on.
#include "ui/state.h"

// A step sideways costs this many steps ahead, so that the focus keeps to its row or column.
static const float sideways_cost = 3;

static RgWidget *top_of(RgWidget *widget) {
    while (widget->parent->parent) widget = widget->parent;
    return widget;
}

bool rg_can_focus(const RgUi *ui, const RgWidget *widget) {
    if (!widget || !rg_widget_is_control(widget) || !rg_widget_is_enabled(widget)) return false;
    for (const RgWidget *at = widget; at; at = at->parent)
        if (!rg_widget_is_shown(at)) return false;
    const RgWidget *menu = rg_ui_top_menu(ui);
    return !menu || rg_widget_is_within(widget, menu);
}

RgWidgetId rg_ui_focused(const RgUi *ui) {
    return rg_can_focus(ui, rg_ui_widget(ui, ui->focused)) ? ui->focused : 0;
}

void rg_ui_focus(RgUi *ui, RgWidgetId id) {
    RgWidget *widget = rg_ui_widget(ui, id);
    ui->focused = id;
    if (widget) top_of(widget)->returned = id;
    ui->needs_drawing = true;
}

bool rg_ui_is_typing(const RgUi *ui) {
    const RgWidget *focused = rg_ui_widget(ui, rg_ui_focused(ui));
    return focused && focused->kind == RG_WIDGET_FIELD;
}

static void list_controls(const RgWidget *widget, RgWidgetIds *ids) {
    if (!rg_widget_is_shown(widget) || !widget->enabled) return;
    if (rg_widget_is_control(widget)) RG_PUSH(*ids, widget->id);
    RG_EACH (child, widget->children) list_controls(*child, ids);
}

void rg_focus_settle(RgUi *ui) {
    const RgWidget *menu = rg_ui_top_menu(ui);
    if (rg_ui_focused(ui)) return;
    RgWidgetIds ids = {0};
    if (menu && rg_can_focus(ui, rg_ui_widget(ui, menu->returned))) RG_PUSH(ids, menu->returned);
    else if (menu) list_controls(menu, &ids);
    if (ids.count || ui->focused) rg_ui_focus(ui, ids.count ? ids.items[0] : 0);
    free(ids.items);
}

static void move_to(RgUi *ui, const RgWidget *widget) {
    if (!widget || widget->id == ui->focused) return;
    rg_ui_focus(ui, widget->id);
    rg_ui_reveal(ui, widget->id);
    rg_ui_tell(ui, RG_UI_FOCUS, widget);
}

void rg_focus_cycle(RgUi *ui, int direction) {
    RgWidgetIds ids = {0};
    list_controls(top_of(rg_ui_widget(ui, ui->focused)), &ids);
    for (uint32_t i = 0; i < ids.count; i++) {
        if (ids.items[i] != ui->focused) continue;
        move_to(ui, rg_ui_widget(ui, ids.items[(i + ids.count + (uint32_t)direction) % ids.count]));
        break;
    }
    free(ids.items);
}

typedef struct {
    const RgWidget *from, *best;
    RgIntent direction;
    float cost;
} Search;

// Turned so that the direction leads down.
static RgArea facing(RgArea area, RgIntent direction) {
    if (direction == RG_INTENT_LEFT || direction == RG_INTENT_RIGHT)
        area = (RgArea){area.top, area.left, area.bottom, area.right};
    if (direction == RG_INTENT_LEFT || direction == RG_INTENT_UP)
        area = (RgArea){area.left, -area.bottom, area.right, -area.top};
    return area;
}

static void consider(Search *search, const RgWidget *widget) {
    RgArea from = facing(search->from->placed.area, search->direction);
    RgArea to = facing(widget->placed.area, search->direction);
    if (widget == search->from || to.top < from.bottom - 1) return;
    float apart = fmaxf(fmaxf(to.left - from.right, from.left - to.right), 0);
    float off_center = fabsf(rg_area_center(to).x - rg_area_center(from).x); // Only settles ties.
    float cost = to.top - from.bottom + sideways_cost * apart + off_center / 100;
    if (!search->best || cost < search->cost - 0.001F)
        *search = (Search){search->from, widget, search->direction, cost};
}

static void search_in(Search *search, const RgWidget *widget, bool only_in_view) {
    if (!rg_widget_is_shown(widget) || !widget->enabled) return;
    bool in_view = rg_area_has(widget->placed.clip, rg_area_center(widget->placed.area));
    if (rg_widget_is_control(widget) && (in_view || !only_in_view)) consider(search, widget);
    // What has scrolled out of another list lies, unseen, among the things around it.
    only_in_view |= widget->placed.overflow > 0 && !rg_widget_is_within(search->from, widget);
    RG_EACH (child, widget->children) search_in(search, *child, only_in_view);
}

void rg_focus_move(RgUi *ui, RgIntent direction) {
    RgWidget *from = rg_ui_widget(ui, ui->focused), *top = top_of(from);
    Search search = {from, .direction = direction};
    // A list is gone through to its end before it is left.
    for (const RgWidget *scope = from; !search.best && scope != top->parent; scope = scope->parent)
        if (scope == top || scope->placed.overflow > 0) search_in(&search, scope, false);
    if (!search.best && (direction == RG_INTENT_UP || direction == RG_INTENT_DOWN)) {
        RgWidgetIds ids = {0};
        list_controls(top, &ids);
        if (ids.count) search.best = rg_ui_widget(ui, ids.items[direction == RG_INTENT_UP ? ids.count - 1 : 0]);
        free(ids.items);
    }
    move_to(ui, search.best);
}
