#include <string.h>

#include "base/text.h"
#include "editor/shell/actions.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

static const struct {
    const char *label, *icon;
    RgGuiColor color, text_color;
} looks[RG_SEVERITY_COUNT] = {{"Notes", "note", RG_THEME_FAINT, RG_THEME_LABEL},
                              {"Warnings", "warning", RG_THEME_WARNING, RG_THEME_TEXT},
                              {"Errors", "error", RG_THEME_ERROR, 0xffb3b5ffU}};

static void go_to_object(RgEditor *editor, const RgMessage *message) {
    RgDocId id = rg_doc_exists(editor->doc, message->id) ? message->id : 0;
    for (uint32_t i = 0; !id && message->object && i < rg_doc_count(editor->doc); i++)
        if (strcmp(rg_doc_item(editor->doc, rg_doc_at(editor->doc, i))->name, message->object) == 0)
            id = rg_doc_at(editor->doc, i);
    if (id) rg_editor_select_made(editor, &id, 1);
}

static void go_to_cause(RgEditor *editor, const RgMessage *message) {
    char *file = rg_format("%.*s", (int)strcspn(message->text, ":"), message->text);
    RgAssetKind kind = rg_asset_kind(file);
    if (kind == RG_ASSET_SCRIPT || kind == RG_ASSET_SHADER || kind == RG_ASSET_DATA) rg_assets_open(editor, file);
    else if (message->object) rg_view_frame_selection(editor);
    free(file);
}

static void show_switches(RgEditor *editor, RgGuiBox strip) {
    RgConsole *console = &editor->console;
    uint32_t counts[RG_SEVERITY_COUNT] = {0};
    RG_EACH (message, console->messages) counts[message->severity]++;
    for (int severity = RG_SEVERITY_COUNT; severity--;) {
        char count[16];
        snprintf(count, sizeof count, "%u", counts[severity]);
        RgButtonLook look = {looks[severity].icon, count, "Shows or hides them.",
                             counts[severity] ? looks[severity].color : RG_THEME_FAINT,
                             .flat = console->hides[severity]};
        console->hides[severity] ^=
            rg_button(looks[severity].label, rg_cut_right(&strip, rg_button_width(count, true) - 4), look);
        rg_cut_right(&strip, 3);
    }
    rg_cut_right(&strip, RG_PAD);
    rg_action_button(editor, "Check", rg_cut_right(&strip, 78), (RgButtonLook){"check", "Check", .flat = true});
    if (!rg_button("Clear", rg_cut_right(&strip, 74), (RgButtonLook){"trash", "Clear", .flat = true})) return;
    for (int source = 0; source < RG_SOURCE_COUNT; source++) rg_console_drop(console, (RgMessageSource)source);
}

static RgGuiItem show_message(const RgMessage *message, RgGuiBox row, bool chosen, bool striped) {
    char label[160];
    snprintf(label, sizeof label, "%.*s", (int)strcspn(message->text, "\n"), message->text);
    RgGuiItem item = rg_gui_item(label, row);
    rg_gui_fill(row, chosen ? RG_THEME_SELECTED : item.hovered ? RG_THEME_HOVER : striped ? 0xffffff06U : 0, 0);
    row = rg_inset(row, RG_PAD, 0);
    if (message->repeats > 1) {
        char count[16];
        snprintf(count, sizeof count, "%u", message->repeats);
        RgGuiBox badge = rg_inset(rg_cut_right(&row, rg_gui_text_width(count, RG_FONT_SMALL) + 16), 1, 3);
        rg_gui_fill(badge, RG_THEME_BUTTON, badge.height / 2);
        rg_gui_text(badge, count, RG_FONT_SMALL, RG_THEME_LABEL, RG_GUI_CENTER);
    }
    if (message->object)
        rg_gui_text(
            rg_inset(rg_cut_right(&row, fminf(rg_gui_text_width(message->object, RG_FONT_SMALL), 140) + 16), 6, 0),
            message->object, RG_FONT_SMALL, RG_THEME_PREFAB, RG_GUI_RIGHT);
    rg_icon_text(row, looks[message->severity].icon, looks[message->severity].color, message->text,
                 looks[message->severity].text_color);
    return item;
}

static void show_messages(RgEditor *editor) {
    RgConsole *console = &editor->console;
    RgIndices shown = {0};
    for (uint32_t i = 0; i < console->messages.count; i++)
        if (!console->hides[console->messages.items[i].severity]) RG_PUSH(shown, i);
    bool follows = console->seen_serial != console->last_serial && rg_gui_scrolled_to_end();
    console->seen_serial = console->last_serial;
    RgListRows rows = rg_list_rows(shown.count, RG_ROW);
    if (follows) rg_gui_scroll_by(rows.box.height);
    const RgMessage *opened = NULL;
    for (uint32_t i = rows.first; i < rows.end && shown.items; i++) {
        const RgMessage *message = &console->messages.items[shown.items[i]];
        rg_gui_push_number(message->serial);
        RgGuiItem item = show_message(message, rg_list_row(&rows, i), message->serial == console->chosen, i % 2);
        rg_gui_pop();
        if (item.double_clicked) opened = message;
        if (!item.pressed) continue;
        console->chosen = message->serial;
        go_to_object(editor, message);
    }
    if (opened) go_to_cause(editor, opened);
    free(shown.items);
}

// A message that a row cannot hold is shown whole beside the list.
static void show_chosen(const RgConsole *console, RgGuiBox *box) {
    RG_EACH (message, console->messages) {
        if (message->serial != console->chosen ||
            (!strchr(message->text, '\n') && rg_gui_text_width(message->text, RG_FONT_PLAIN) < box->width - 200))
            continue;
        RgGuiBox side = rg_cut_right(box, roundf(box->width * 0.42F));
        rg_gui_fill(side, RG_THEME_BAR, 0);
        rg_gui_begin_pane("Whole Message", side, true);
        rg_gui_row(0, 6);
        rg_gui_paragraph(message->text, RG_THEME_TEXT, RG_PAD);
        rg_gui_end_pane();
    }
}

void rg_console_pane(RgEditor *editor, RgGuiBox strip, RgGuiBox box) {
    show_switches(editor, strip);
    show_chosen(&editor->console, &box);
    rg_gui_begin_pane("Messages", box, true);
    show_messages(editor);
    rg_gui_end_pane();
}

void rg_console_last_line(RgEditor *editor, RgGuiBox box) {
    RgConsole *console = &editor->console;
    const RgMessage *last = NULL;
    uint32_t counts[RG_SEVERITY_COUNT] = {0};
    RG_EACH (message, console->messages) {
        counts[message->severity]++;
        if (!last || message->serial > last->serial) last = message;
    }
    if (rg_gui_item("Last Message", box).clicked) editor->shows_console = true;
    for (int severity = RG_PROBLEM; severity > RG_NOTE; severity--) {
        char count[16];
        snprintf(count, sizeof count, "%u", counts[severity]);
        if (counts[severity])
            rg_icon_text(rg_cut_left(&box, rg_button_width(count, true) - 8), looks[severity].icon,
                         looks[severity].color, count, RG_THEME_TEXT);
    }
    if (last)
        rg_gui_text(box, last->text, RG_FONT_SMALL, last->severity ? looks[last->severity].color : RG_THEME_LABEL,
                    RG_GUI_LEFT);
}
