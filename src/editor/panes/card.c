// A card's frame and rows.
#include "editor/panes/cards.h"

static const float header_height = 28, label_share = 0.4F;

static bool flip_if(RgEditor *editor, uint64_t key, bool wanted) {
    bool flipped = rg_map_get(&editor->inspector.flipped, key, NULL);
    if (wanted && flipped) rg_map_remove(&editor->inspector.flipped, key);
    else if (wanted) rg_map_set(&editor->inspector.flipped, key, 0);
    return flipped != wanted;
}

bool rg_card_begin(RgEditor *editor, RgCard card) {
    rg_gui_push(card.title);
    RgGuiBox box = rg_gui_row(0, header_height + 1);
    rg_gui_fill(rg_cut_top(&box, 1), RG_THEME_FRAME, 0);
    rg_gui_fill(box, RG_THEME_RAISED, 0);
    bool asked = card.has_menu && rg_button("Card Menu", rg_inset(rg_cut_right(&box, 28), 3, 3),
                                            (RgButtonLook){"more", .color = RG_THEME_LABEL, .flat = true});
    RgGuiItem item = rg_gui_item("Header", box);
    if (card.has_menu && (asked || item.right_clicked)) rg_gui_open_popup("Card Menu");
    if (item.lingered && card.help) rg_gui_tooltip(card.title, card.help);
    bool unfolded = flip_if(editor, rg_hash_text(0, card.title), item.clicked) == card.starts_folded;
    rg_icon_draw(unfolded ? "open" : "closed", rg_middle(rg_cut_left(&box, 24)), 14, RG_THEME_LABEL);
    rg_icon_draw(card.icon, rg_middle(rg_cut_left(&box, 16)), 16, card.color ? card.color : RG_THEME_PREFAB);
    rg_gui_text(rg_inset(box, 7, 0), card.title, RG_FONT_BOLD, RG_THEME_TEXT, RG_GUI_LEFT);
    if (unfolded) rg_gui_row(0, 5);
    return unfolded;
}

bool rg_card_begin_menu(void) {
    return rg_gui_begin_popup("Card Menu", NULL);
}

void rg_card_end(bool unfolded) {
    if (unfolded) rg_gui_row(0, 6);
    rg_gui_pop();
}

bool rg_card_group(RgEditor *editor, const char *title, uint64_t card) {
    RgGuiBox box = rg_gui_row(0, RG_ROW);
    RgGuiItem item = rg_gui_item(title, box);
    bool unfolded = flip_if(editor, rg_hash_text(card, title), item.clicked);
    RgGuiColor color = unfolded || item.hovered ? RG_THEME_TEXT : RG_THEME_LABEL;
    rg_cut_left(&box, 6);
    rg_icon_draw(unfolded ? "open" : "closed", rg_middle(rg_cut_left(&box, 18)), 12, color);
    rg_gui_text(rg_cut_left(&box, rg_gui_text_width(title, RG_FONT_PLAIN) + RG_PAD), title, RG_FONT_PLAIN, color,
                RG_GUI_LEFT);
    rg_gui_fill((RgGuiBox){box.x, box.y + RG_ROW / 2, box.width - RG_PAD, 1}, RG_THEME_HOVER, 0);
    return unfolded;
}

RgGuiBox rg_card_row(void) {
    RgGuiBox row = rg_inset(rg_gui_row(0, RG_ROW + 2), RG_PAD, 2);
    rg_cut_left(&row, 4);
    return row;
}

bool rg_card_label(RgGuiBox *row, RgLabel label) {
    RgGuiBox box = rg_cut_left(row, label.width > 0 ? label.width : roundf(row->width * label_share));
    RgGuiItem item = rg_gui_item("Label", box);
    if (label.is_set) rg_gui_fill((RgGuiBox){box.x - 12, box.y + 2, 2, box.height - 4}, RG_THEME_ACCENT, 0);
    rg_cut_right(&box, 4);
    rg_gui_text(box, label.text, RG_FONT_PLAIN, label.is_set || item.hovered ? RG_THEME_TEXT : RG_THEME_LABEL,
                RG_GUI_LEFT);
    if (item.lingered) rg_gui_tooltip(label.name ? label.name : label.text, label.help);
    if (item.right_clicked && label.undoing) rg_gui_open_popup("Field Menu");
    if (!rg_gui_begin_popup("Field Menu", NULL)) return false;
    bool chosen = rg_gui_menu_item(label.undoing, NULL, false, true);
    rg_gui_end_popup();
    return chosen;
}
