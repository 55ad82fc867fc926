// The Assets pane: folders at the left, and tiles of what is in one.
#include <string.h>

#include "editor/shell/actions.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

static const float folders_width = 150, least_tile_width = 102, tile_height = 82, picture_side = 52;

typedef struct {
    const char *file;
    RgAssetKind kind;
} Tile;

typedef RG_ARRAY(Tile) Tiles;

static void show_folders(RgEditor *editor) {
    RgAssets *assets = &editor->assets;
    rg_gui_row(0, 4);
    RgListRows rows = rg_list_rows(assets->folders.count, RG_ROW - 2);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const char *folder = assets->folders.items[i],
                   *name = folder[0] ? rg_path_name(folder) : rg_doc_game(editor->doc)->name;
        RgGuiBox row = rg_list_row(&rows, i);
        rg_gui_push_number(i);
        RgGuiItem item = rg_gui_item(name, row);
        rg_gui_pop();
        if (item.pressed) {
            snprintf(assets->folder, sizeof assets->folder, "%s", folder);
            assets->search[0] = 0;
        }
        bool chosen = strcmp(folder, assets->folder) == 0 && !assets->search[0];
        rg_gui_fill(row, chosen ? RG_THEME_BUTTON : item.hovered ? RG_THEME_HOVER : 0, 0);
        for (const char *at = folder; *at; at++)
            if (at == folder || *at == '/') rg_cut_left(&row, 12);
        rg_icon_text(rg_inset(row, RG_PAD, 0), "folder", rg_asset_look(RG_ASSET_FOLDER).color, name,
                     chosen ? RG_THEME_TEXT : RG_THEME_LABEL);
    }
}

static bool is_listed(const RgAssets *assets, const char *file) {
    if (assets->search[0]) return strcasestr(file, assets->search);
    size_t length = strlen(assets->folder), before = (size_t)(rg_path_name(file) - file);
    return file[0] && before == length + (length > 0) && strncmp(file, assets->folder, length) == 0;
}

static void open_tile(RgEditor *editor, Tile tile) {
    if (tile.kind == RG_ASSET_FOLDER) snprintf(editor->assets.folder, sizeof editor->assets.folder, "%s", tile.file);
    else rg_assets_open(editor, tile.file);
}

static void show_tile_menu(RgEditor *editor, Tile tile) {
    if (!rg_gui_begin_popup("File Menu", NULL)) return;
    RgPoint place = rg_view_free_place(editor);
    RgDocId active = rg_selection_active(&editor->selection);
    bool is_given = tile.kind == RG_ASSET_SCRIPT || tile.kind == RG_ASSET_PICTURE || tile.kind == RG_ASSET_SOUND;
    if (rg_gui_menu_item("Open", NULL, false, true)) open_tile(editor, tile);
    if ((tile.kind == RG_ASSET_PREFAB || tile.kind == RG_ASSET_SOURCE) &&
        rg_gui_menu_item("Add to Level", NULL, false, true))
        rg_editor_use_asset(editor, tile.file, 0, &place);
    if (is_given && rg_gui_menu_item("Give to Selection", NULL, false, active))
        rg_editor_use_asset(editor, tile.file, active, NULL);
    if (rg_gui_menu_item("Copy Path", NULL, false, true)) rg_desktop_set_clipboard(tile.file);
    rg_gui_end_popup();
}

static void show_tile(RgEditor *editor, Tile tile, RgGuiBox box) {
    RgAssets *assets = &editor->assets;
    RgGuiItem item = rg_gui_item(rg_path_name(tile.file), box);
    if (item.pressed || item.right_clicked) snprintf(assets->chosen, sizeof assets->chosen, "%s", tile.file);
    bool chosen = strcmp(assets->chosen, tile.file) == 0;
    rg_gui_fill(box, chosen ? RG_THEME_SELECTED : item.hovered ? RG_THEME_HOVER : 0, RG_ROUNDING + 2);
    rg_gui_text(rg_inset(rg_cut_bottom(&box, RG_ROW), 3, 0), rg_path_name(tile.file), RG_FONT_SMALL,
                chosen ? RG_THEME_WHITE : RG_THEME_LABEL, RG_GUI_CENTER);
    rg_cut_top(&box, 4);
    const RgThumbnail *picture =
        tile.kind == RG_ASSET_PICTURE || tile.kind == RG_ASSET_PREFAB ? rg_thumbnail_of(editor, tile.file) : NULL;
    RgAssetLook look = rg_asset_look(tile.kind);
    if (picture) rg_gui_picture(rg_square_at(rg_middle(box), picture_side), &picture->texture, picture->bottom_first);
    else rg_icon_draw(look.icon, rg_middle(box), picture_side - 14, look.color);

    if (item.lingered) rg_gui_tooltip(NULL, tile.file);
    if (item.held && rg_has_dragged(&editor->input) && !editor->carried.put_back && tile.kind != RG_ASSET_FOLDER) {
        editor->carried.kind = tile.kind;
        snprintf(editor->carried.file, sizeof editor->carried.file, "%s", tile.file);
    }
    if (item.right_clicked) rg_gui_open_popup("File Menu");
    if (item.double_clicked) open_tile(editor, tile);
    show_tile_menu(editor, tile);
}

static void show_tiles(RgEditor *editor) {
    RgAssets *assets = &editor->assets;
    Tiles tiles = {0};
    RG_EACH (folder, assets->folders)
        if (!assets->search[0] && is_listed(assets, *folder)) RG_PUSH(tiles, (Tile){*folder, RG_ASSET_FOLDER});
    RG_EACH (file, assets->files)
        if (is_listed(assets, *file)) RG_PUSH(tiles, (Tile){*file, rg_asset_kind(*file)});
    RgGuiBox top = rg_gui_row(0, 6);
    uint32_t columns = (uint32_t)fmaxf((top.width - RG_PAD) / least_tile_width, 1);
    float tile_width = floorf((top.width - RG_PAD) / (float)columns);
    RgListRows rows = rg_list_rows((tiles.count + columns - 1) / columns, tile_height);
    for (uint32_t i = rows.first * columns; i < rows.end * columns && i < tiles.count; i++) {
        RgGuiBox row = rg_list_row(&rows, i / columns);
        rg_gui_push_number((uint32_t)rg_hash_text(0, tiles.items[i].file));
        show_tile(editor, tiles.items[i],
                  (RgGuiBox){row.x + 6 + tile_width * (float)(i % columns), row.y, tile_width - 4, tile_height - 4});
        rg_gui_pop();
    }
    if (!tiles.count)
        rg_gui_text(rg_gui_visible(),
                    assets->search[0] ? "No file has that in its name"
                                      : "Drop models, pictures and sounds on the window to import them",
                    RG_FONT_PLAIN, RG_THEME_FAINT, RG_GUI_CENTER);
    free(tiles.items);
    if (!editor->carried.objects || !rg_gui_pane_is_hovered()) return;
    rg_gui_stroke(rg_inset(rg_gui_visible(), 2, 2), RG_THEME_ACCENT, RG_ROUNDING, 2);
    if (rg_was_released(&editor->input, "mouse_left")) rg_dialog_open(editor, RG_DIALOG_PREFAB);
}

void rg_assets_pane(RgEditor *editor, RgGuiBox strip, RgGuiBox box) {
    bool roomy = strip.width > 400;
    rg_search_field(rg_cut_right(&strip, roomy ? 180 : 110), editor->assets.search, sizeof editor->assets.search,
                    false);
    rg_cut_right(&strip, 6);
    if (strip.width >= 28)
        rg_action_button(editor, "Import…", rg_cut_right(&strip, roomy ? 86 : 28),
                         (RgButtonLook){"import", roomy ? "Import" : NULL, .flat = true});
    if (strip.width >= 28)
        rg_action_button(editor, "New Script…", rg_cut_right(&strip, roomy ? 110 : 28),
                         (RgButtonLook){"plus", roomy ? "New Script" : NULL, .flat = true});
    rg_gui_begin_pane("Folders", rg_cut_left(&box, folders_width), true);
    show_folders(editor);
    rg_gui_end_pane();
    rg_gui_fill(rg_cut_left(&box, 1), RG_THEME_FRAME, 0);
    rg_gui_begin_pane("Files", box, true);
    show_tiles(editor);
    rg_gui_end_pane();
}
