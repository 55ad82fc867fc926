// The menu bar, the toolbar and the status bar.
#include <string.h>

#include "editor/shell/actions.h"
#include "editor/shell/files.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

static const float tool_width = 32, tool_gap = 2, group_gap = 14;

static const char *icon_of(const RgDocPreset *preset) {
    return strcmp(preset->name, "point_light") == 0  ? "light"
           : strcmp(preset->name, "spot_light") == 0 ? "spot"
                                                     : preset->name;
}

static void preset_items(RgEditor *editor, const char *group, RgDocId parent) {
    for (const RgDocPreset *preset = rg_doc_presets; preset->name; preset++)
        if (strcmp(preset->group, group) == 0 && rg_icon_menu_item(preset->label, icon_of(preset), true))
            rg_editor_create(editor, preset, parent);
}

void rg_editor_create_menu(RgEditor *editor, RgDocId parent) {
    preset_items(editor, "", parent);
    rg_gui_separator();
    for (const RgDocPreset *preset = rg_doc_presets; preset->name; preset++) {
        const RgDocPreset *first = rg_doc_presets;
        while (strcmp(first->group, preset->group) != 0) first++;
        if (first != preset || !preset->group[0] || !rg_gui_begin_menu(preset->group, true)) continue;
        preset_items(editor, preset->group, parent);
        rg_gui_end_menu();
    }
}

static void file_menu(RgEditor *editor) {
    rg_action_menu_items(editor, "New Level…");
    if (rg_gui_begin_menu("Open Level", true)) {
        const char *chosen = NULL;
        RG_EACH (file, editor->assets.files)
            if (rg_assets_is_level(&editor->assets, *file) && rg_gui_menu_item(*file, NULL, false, true))
                chosen = *file;
        if (chosen) rg_assets_open(editor, chosen);
        rg_gui_end_menu();
    }
    rg_action_menu_items(editor, "-, Save, Revert…, -, Import…, -, Quit");
}

static void edit_menu(RgEditor *editor) {
    static const char *const cards[] = {"Automatic", "Dedicated", "Integrated"};
    rg_action_menu_items(editor, "Undo, Redo, -, Cut, Copy, Paste, Duplicate, Rename, Delete, -, Select All, Deselect, "
                                 "Find, -, Snap, Snap Steps…, Local Axes, -");
    if (!rg_gui_begin_menu("Graphics Card", true)) return;
    RgError err;
    for (RgCardChoice card = RG_CARD_AUTO; card <= RG_CARD_INTEGRATED; card++) {
        if (!rg_gui_menu_item(cards[card], NULL, card == editor->preferences.card, true) ||
            !rg_editor_check(editor, rg_preferences_write_card(card, &err), &err))
            continue;
        editor->preferences.card = card;
        rg_console_say(&editor->console, "Graphics card: %s, from the next start", cards[card]);
    }
    rg_gui_separator();
    rg_gui_menu_item(rg_gpu_info(editor->painter.gpu)->name, NULL, false, false);
    rg_gui_end_menu();
}

static void object_menu(RgEditor *editor) {
    rg_editor_create_menu(editor, 0);
    rg_action_menu_items(editor, "-, Align With View, Make Prefab…, New Script…");
}

static void view_menu(RgEditor *editor) {
    static const int percents[] = {75, 100, 125, 150, 200};
    rg_action_menu_items(editor,
                         "Frame Selection, Orthographic, -, Grid, Icons, Colliders, Navigation, -, Reset Layout");
    if (!rg_gui_begin_menu("Interface Size", true)) return;
    for (size_t i = 0; i < RG_COUNT(percents); i++) {
        char label[16];
        float zoom = (float)percents[i] / 100;
        snprintf(label, sizeof label, "%d%%", percents[i]);
        if (rg_gui_menu_item(label, NULL, editor->preferences.zoom == zoom, true)) editor->preferences.zoom = zoom;
    }
    rg_gui_end_menu();
}

void rg_editor_menu_bar(RgEditor *editor) {
    static const struct {
        const char *label, *actions;
        void (*fill)(RgEditor *editor);
    } menus[] = {{"File", .fill = file_menu},
                 {"Edit", .fill = edit_menu},
                 {"GameObject", .fill = object_menu},
                 {"View", .fill = view_menu},
                 {"Game", "Play, Pause, Step, -, Bake, Check"},
                 {"Help", "Controls"}};
    if (!rg_gui_begin_menu_bar()) return;
    rg_gui_push("Menu");
    for (size_t i = 0; i < RG_COUNT(menus); i++) {
        if (!rg_gui_begin_menu(menus[i].label, true)) continue;
        if (menus[i].fill) menus[i].fill(editor);
        else rg_action_menu_items(editor, menus[i].actions);
        rg_gui_end_menu();
    }
    rg_gui_pop();
    rg_gui_end_menu_bar();
}

static void tool(RgEditor *editor, RgGuiBox *strip, const char *label, const char *icon) {
    rg_action_button(editor, label, rg_cut_left(strip, tool_width), (RgButtonLook){icon, .flat = true});
    rg_cut_left(strip, tool_gap);
}

static void divider(RgGuiBox *strip) {
    RgGuiBox gap = rg_cut_left(strip, group_gap);
    rg_gui_fill((RgGuiBox){gap.x + group_gap / 2 - 1, gap.y + 5, 1, gap.height - 10}, RG_THEME_LINE, 0);
}

void rg_editor_toolbar(RgEditor *editor, RgGuiBox box) {
    bool plays = rg_doc_playing(editor->doc), local = editor->preferences.local;
    rg_gui_push("Toolbar");
    rg_gui_fill(box, plays ? 0x1c2c47ffU : RG_THEME_BAR, 0);
    RgGuiBox strip = rg_inset(box, RG_PAD, 5);
    tool(editor, &strip, "Save", "save");
    tool(editor, &strip, "Undo", "undo");
    tool(editor, &strip, "Redo", "redo");
    divider(&strip);
    tool(editor, &strip, "Move", "move");
    tool(editor, &strip, "Rotate", "rotate");
    tool(editor, &strip, "Scale", "scale");
    tool(editor, &strip, "Sculpt", "brush");
    divider(&strip);
    rg_action_button(editor, "Local Axes", rg_cut_left(&strip, 78),
                     (RgButtonLook){local ? "cube" : "environment", local ? "Local" : "World", .flat = true});
    rg_cut_left(&strip, tool_gap);
    tool(editor, &strip, "Snap", "snap");

    rg_action_button(editor, "Bake", rg_cut_right(&strip, 76), (RgButtonLook){"sun", "Bake", .flat = true});
    float width = 3 * 44 + 4;
    RgGuiBox middle = {fmaxf(roundf(box.x + (box.width - width) / 2), strip.x), strip.y, width, strip.height};
    rg_gui_fill(middle, RG_THEME_RAISED, RG_ROUNDING + 1);
    middle = rg_inset(middle, 2, 2);
    rg_action_button(editor, "Play", rg_inset(rg_cut_left(&middle, 44), 1, 0),
                     (RgButtonLook){plays ? "stop" : "play", .color = RG_THEME_GOOD, .flat = true});
    rg_action_button(editor, "Pause", rg_inset(rg_cut_left(&middle, 44), 1, 0), (RgButtonLook){"pause", .flat = true});
    rg_action_button(editor, "Step", middle, (RgButtonLook){"step", .flat = true});
    rg_gui_pop();
}

static void show_task(RgEditor *editor, RgGuiBox *strip, RgTaskKind kind) {
    static const char *const names[RG_TASK_COUNT] = {"Baking", "Importing…", "Checking…"};
    RgTask *task = editor->tasks.running[kind];
    if (!task) return;
    if (kind == RG_TASK_BAKE) {
        if (rg_button("Cancel Bake", rg_inset(rg_cut_right(strip, 28), 3, 2), (RgButtonLook){"close", .flat = true}))
            rg_task_cancel(task);
        rg_progress_bar(rg_inset(rg_cut_right(strip, 150), 4, 9), rg_task_progress(task));
    }
    RgGuiBox room = rg_cut_right(strip, rg_gui_text_width(names[kind], RG_FONT_SMALL) + 2 * RG_PAD);
    rg_gui_text(room, names[kind], RG_FONT_SMALL, RG_THEME_PREFAB, RG_GUI_CENTER);
}

void rg_editor_status_bar(RgEditor *editor, RgGuiBox box) {
    rg_gui_push("Status");
    RgGuiBox strip = rg_inset(box, RG_PAD, 0);
    char facts[400];
    uint32_t count = rg_doc_count(editor->doc);
    snprintf(facts, sizeof facts, "%u object%s    %u selected    %s %s", count, count == 1 ? "" : "s",
             editor->selection.ids.count, rg_doc_is_dirty(editor->doc) ? "Not yet saved in" : "Saves to",
             rg_path_name(rg_doc_save_path(editor->doc)));
    rg_gui_text(rg_cut_right(&strip, rg_gui_text_width(facts, RG_FONT_SMALL) + 2 * RG_PAD), facts, RG_FONT_SMALL,
                RG_THEME_FAINT, RG_GUI_RIGHT);
    for (int kind = 0; kind < RG_TASK_COUNT; kind++) show_task(editor, &strip, (RgTaskKind)kind);
    rg_console_last_line(editor, strip);
    rg_gui_pop();
}
