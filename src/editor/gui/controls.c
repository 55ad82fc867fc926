#include "editor/gui/controls.h"

#include <stdio.h>
#include <string.h>

static const float icon_side = 16, icon_gap = 6;

RgGuiBox rg_cut_left(RgGuiBox *box, float width) {
    RgGuiBox strip = {box->x, box->y, fminf(width, box->width), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

RgGuiBox rg_cut_right(RgGuiBox *box, float width) {
    width = fminf(width, box->width);
    box->width -= width;
    return (RgGuiBox){box->x + box->width, box->y, width, box->height};
}

RgGuiBox rg_cut_top(RgGuiBox *box, float height) {
    RgGuiBox strip = {box->x, box->y, box->width, fminf(height, box->height)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

RgGuiBox rg_cut_bottom(RgGuiBox *box, float height) {
    height = fminf(height, box->height);
    box->height -= height;
    return (RgGuiBox){box->x, box->y + box->height, box->width, height};
}

RgGuiBox rg_inset(RgGuiBox box, float across, float down) {
    return (RgGuiBox){box.x + across, box.y + down, fmaxf(box.width - 2 * across, 0), fmaxf(box.height - 2 * down, 0)};
}

RgVec2 rg_middle(RgGuiBox box) {
    return (RgVec2){{box.x + box.width / 2, box.y + box.height / 2}};
}

RgGuiBox rg_square_at(RgVec2 center, float side) {
    return (RgGuiBox){center.x - side / 2, center.y - side / 2, side, side};
}

bool rg_holds(RgGuiBox box, RgVec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

bool rg_is_in_sight(RgGuiBox box) {
    RgGuiBox seen = rg_gui_visible();
    return box.y + box.height > seen.y && box.y < seen.y + seen.height;
}

RgListRows rg_list_rows(uint32_t count, float row_height) {
    RgGuiBox box = rg_gui_row(0, (float)count * row_height), seen = rg_gui_visible();
    return (RgListRows){box, row_height, (uint32_t)glm_clamp((seen.y - box.y) / row_height, 0, (float)count),
                        (uint32_t)glm_clamp((seen.y + seen.height - box.y) / row_height + 1, 0, (float)count)};
}

RgGuiBox rg_list_row(const RgListRows *rows, uint32_t index) {
    return (RgGuiBox){rows->box.x, rows->box.y + (float)index * rows->row_height, rows->box.width, rows->row_height};
}

void rg_scroll_into_sight(RgGuiBox box) {
    RgGuiBox seen = rg_gui_visible();
    float below = box.y + box.height - seen.y - seen.height;
    if (box.y < seen.y - 2 * box.height || below > 2 * box.height) rg_gui_scroll_by(roundf(box.y - rg_middle(seen).y));
    else if (box.y < seen.y) rg_gui_scroll_by(box.y - seen.y);
    else if (below > 0) rg_gui_scroll_by(below);
}

void rg_icon_text(RgGuiBox box, const char *icon, RgGuiColor icon_color, const char *text, RgGuiColor color) {
    rg_icon_draw(icon, rg_middle(rg_cut_left(&box, icon_side)), icon_side, icon_color);
    rg_cut_left(&box, icon_gap);
    rg_gui_text(box, text, RG_FONT_PLAIN, color, RG_GUI_LEFT);
}

float rg_button_width(const char *text, bool has_icon) {
    return rg_gui_text_width(text, RG_FONT_PLAIN) + (has_icon ? icon_side + icon_gap : 0) + 20;
}

RgGuiColor rg_gui_color_of(RgVec3 linear) {
    RgGuiColor color = 0;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (RgGuiColor)lroundf(rg_linear_to_srgb(glm_clamp_zo(linear.raw[i])) * 255);
    return color << 8 | 0xff;
}

bool rg_button(const char *label, RgGuiBox box, RgButtonLook look) {
    if (look.quiet) {
        look.color = look.on ? RG_THEME_PREFAB : RG_THEME_FAINT;
        look.flat = !look.on;
        look.on = false;
    }
    RgGuiItem item = rg_gui_item(label, box);
    bool lit = item.hovered && !look.disabled;
    if (look.on) rg_gui_fill(box, lit && !item.held ? RG_THEME_ACCENT_HOVER : RG_THEME_ACCENT, RG_ROUNDING);
    else if (!look.flat) rg_gui_fill(box, lit && !item.held ? RG_THEME_BUTTON_HOVER : RG_THEME_BUTTON, RG_ROUNDING);
    else if (lit) rg_gui_fill(box, item.held ? 0xffffff10U : 0xffffff20U, RG_ROUNDING);
    float opacity = look.disabled ? 0.35F : 1;
    RgGuiColor color = rg_faded(look.on ? RG_THEME_WHITE : RG_THEME_TEXT, opacity);
    RgGuiColor icon_color = look.color && !look.on ? rg_faded(look.color, opacity) : color;
    const char *text = look.text || look.icon ? look.text : label;
    if (!text) rg_icon_draw(look.icon, rg_middle(box), icon_side, icon_color);
    else if (!look.icon) rg_gui_text(box, text, RG_FONT_PLAIN, color, RG_GUI_CENTER);
    else
        rg_icon_text(rg_inset(box, fmaxf((box.width - rg_button_width(text, true) + 20) / 2, 2), 0), look.icon,
                     icon_color, text, color);
    if (item.lingered && (look.help || !text)) rg_gui_tooltip(label, look.help);
    return item.clicked && !look.disabled;
}

bool rg_checkbox(const char *label, RgGuiBox box, bool checked, bool mixed) {
    RgGuiBox square = rg_square_at(rg_middle(rg_cut_left(&box, icon_side)), icon_side);
    RgGuiItem item = rg_gui_item(label, rg_inset(square, -2, -2));
    bool filled = checked && !mixed;
    rg_gui_fill(square, !filled ? RG_THEME_FIELD : item.hovered ? RG_THEME_ACCENT_HOVER : RG_THEME_ACCENT, 3);
    if (!filled) rg_gui_stroke(square, item.hovered ? RG_THEME_FAINT : RG_THEME_LINE, 3, 1);
    if (checked || mixed) rg_icon_draw(mixed ? "minus" : "check", rg_middle(square), 15, RG_THEME_WHITE);
    return item.clicked;
}

bool rg_dropdown(const char *label, RgGuiBox box, const char *text) {
    RgGuiItem item = rg_gui_item(label, box);
    rg_gui_fill(box, item.hovered ? RG_THEME_BUTTON_HOVER : RG_THEME_BUTTON, RG_ROUNDING);
    RgGuiBox inside = box;
    rg_icon_draw("open", rg_middle(rg_cut_right(&inside, 22)), icon_side, RG_THEME_LABEL);
    rg_cut_left(&inside, RG_PAD);
    rg_gui_text(inside, text, RG_FONT_PLAIN, RG_THEME_TEXT, RG_GUI_LEFT);
    if (item.clicked) rg_gui_open_popup(label);
    return rg_gui_begin_popup(label, &box);
}

bool rg_icon_menu_item(const char *label, const char *icon, bool enabled) {
    RgVec2 place;
    bool chosen = rg_gui_menu_item_with_room(label, enabled, &place);
    rg_icon_draw(icon, place, icon_side, rg_faded(RG_THEME_LABEL, enabled ? 1 : 0.4F));
    return chosen;
}

bool rg_tab(const char *label, RgGuiBox *strip, const char *icon, bool chosen) {
    RgGuiBox box = rg_cut_left(strip, rg_button_width(label, true) + 4);
    RgGuiItem item = rg_gui_item(label, box);
    if (chosen) rg_gui_fill(box, RG_THEME_PANE, 0);
    RgGuiColor color = chosen ? RG_THEME_TEXT : item.hovered ? RG_THEME_LABEL : RG_THEME_FAINT;
    rg_icon_text(rg_inset(box, 11, 0), icon, color, label, color);
    if (chosen) rg_gui_fill(rg_cut_top(&box, 2), RG_THEME_ACCENT, 0);
    return item.pressed;
}

bool rg_search_field(RgGuiBox box, char *text, size_t size, bool focus) {
    RgGuiBox field = box;
    bool cleared =
        text[0] && rg_button("Clear Search", rg_cut_right(&field, RG_ROW), (RgButtonLook){"close", .flat = true});
    if (cleared) text[0] = 0;
    RgGuiEdit edit = rg_gui_text_field("Search", field, text, size, (RgGuiTextOptions){"Search", 20, true, focus});
    rg_icon_draw("search", rg_middle(rg_cut_left(&box, 28)), 14, RG_THEME_FAINT);
    return edit.changed || cleared;
}

void rg_progress_bar(RgGuiBox box, float done) {
    rg_gui_fill(box, RG_THEME_BUTTON, box.height / 2);
    box.width = fmaxf(box.width * glm_clamp_zo(done), box.height);
    rg_gui_fill(box, RG_THEME_ACCENT, box.height / 2);
}

// Any wider is a guard against nonsense, and a bar would show nothing.
static bool is_short_range(RgNumberLook look) {
    return look.max - look.min <= (look.unit && strcmp(look.unit, "degrees") == 0 ? 180 : 4);
}

RgGuiEdit rg_number_field(const char *label, RgGuiBox box, double *value, RgNumberLook look) {
    double before = *value;
    RgGuiEdit edit = rg_gui_number(label, box, value, look.min, look.max, look.speed);
    edit.changed |= edit.entered && look.shown; // The same number is news to the other objects, or where none was set.
    // A drag gives no more digits than it can aim at.
    double steps = look.whole ? 1 : edit.typing ? 0 : pow(10, fmax(ceil(-log10(look.speed)), 0));
    if (edit.changed && steps > 0) *value = fmin(fmax(round(*value * steps) / steps, look.min), look.max);
    if (!isfinite(*value)) *value = before;
    if (edit.typing) return edit;
    if (!look.shown && is_short_range(look) && *value > look.min) {
        RgGuiBox bar = box;
        bar.width *= (float)fmin((*value - look.min) / (look.max - look.min), 1);
        rg_gui_fill(bar, rg_faded(RG_THEME_ACCENT, 0.3F), RG_ROUNDING);
    }
    if (look.stripe) rg_gui_fill((RgGuiBox){box.x, box.y + 2, 3, box.height - 4}, look.stripe, 1.5F);
    char text[48];
    double unit = pow(10, fabs(*value) < 0.1 ? 6 : 3); // Typing in it shows the rest.
    snprintf(text, sizeof text, "%.7g", round(*value * unit) / unit + 0.0);
    box = rg_inset(box, look.stripe ? 7 : 6, 0);
    if (look.unit && !look.shown) {
        const char *sign = strcmp(look.unit, "degrees") == 0 ? "°" : look.unit;
        rg_gui_text(rg_cut_right(&box, rg_gui_text_width(sign, RG_FONT_SMALL)), sign, RG_FONT_SMALL, RG_THEME_FAINT,
                    RG_GUI_RIGHT);
    }
    rg_gui_text(box, look.shown ? look.shown : text, RG_FONT_PLAIN, look.shown ? RG_THEME_FAINT : RG_THEME_TEXT,
                RG_GUI_LEFT);
    return edit;
}
