// Chooses a file to import.
#include <string.h>

#include "base/tree.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

static const float list_height = 280;

static void enter_folder(RgDialog *dialog, const char *path) {
    char *real = rg_path_real(path);
    if (!real) return;
    free(dialog->folder);
    dialog->folder = real;
    rg_texts_free(&dialog->entries);
    dialog->entries = (RgTexts){0};
    RgTexts names = rg_folder_list(real);
    for (int files = 0; files < 2; files++) {
        RG_EACH (name, names) {
            char *whole = rg_path_join(real, *name);
            if (rg_folder_exists(whole) ? !files : files && rg_editor_can_import(whole))
                RG_PUSH(dialog->entries, rg_format("%s%s", *name, files ? "" : "/"));
            free(whole);
        }
    }
    rg_texts_free(&names);
}

// Returns the one that was double-clicked, or NULL.
static const char *list_entries(RgDialog *dialog) {
    const char *opened = NULL;
    RgListRows rows = rg_list_rows(dialog->entries.count, RG_ROW);
    for (uint32_t i = rows.first; i < rows.end && dialog->entries.items; i++) {
        const char *name = dialog->entries.items[i];
        bool is_folder = strchr(name, '/');
        RgGuiBox row = rg_list_row(&rows, i);
        RgGuiItem item = rg_gui_item(name, row);
        if (item.pressed && !is_folder) snprintf(dialog->text, sizeof dialog->text, "%s/%s", dialog->folder, name);
        if (item.double_clicked) opened = name;
        bool chosen = strcmp(rg_path_name(dialog->text), name) == 0;
        if (chosen || item.hovered) rg_gui_fill(row, chosen ? RG_THEME_SELECTED : RG_THEME_HOVER, 0);
        RgAssetLook look = rg_asset_look(is_folder ? RG_ASSET_FOLDER : rg_asset_kind(name));
        rg_icon_text(rg_inset(row, RG_PAD, 0), look.icon, look.color, name, RG_THEME_TEXT);
    }
    return opened;
}

bool rg_file_chooser(RgDialog *dialog, const char *first_folder) {
    if (dialog->is_new) enter_folder(dialog, dialog->folder ? dialog->folder : first_folder);
    if (!dialog->folder) enter_folder(dialog, "/");
    RgGuiBox bar = rg_gui_row(0, RG_ROW + 2);
    const char *opened = rg_button("Parent Folder", rg_cut_left(&bar, 30), (RgButtonLook){"up"}) ? "../" : NULL;
    rg_gui_text(rg_inset(bar, RG_PAD, 0), dialog->folder, RG_FONT_PLAIN, RG_THEME_LABEL, RG_GUI_LEFT);
    rg_gui_row(0, RG_PAD);
    RgGuiBox list = rg_gui_row(0, list_height);
    rg_gui_fill(list, RG_THEME_FIELD, RG_ROUNDING);
    rg_gui_begin_pane("Files", list, true);
    const char *clicked = list_entries(dialog);
    rg_gui_end_pane();
    rg_gui_row(0, RG_PAD);
    if (clicked) opened = clicked;
    if (!opened || !strchr(opened, '/')) return opened;
    char *path = rg_path_join(dialog->folder, opened);
    enter_folder(dialog, path);
    free(path);
    return false;
}
