// The Inspector's heading, its Transform card, and the button that adds a component.
#include <string.h>

#include "asset/game_file.h"
#include "editor/document/fields.h"
#include "editor/panes/cards.h"
#include "editor/shell/actions.h"
#include "editor/shell/files.h"
#include "editor/shell/operations.h"
#include "world/object.h"
#include "world/transform.h"

enum { MOST_KINDS = 64 };

void rg_inspector_free(RgInspector *inspector) {
    free(inspector->kinds.items);
    json_decref(inspector->values);
    json_decref(inspector->scripts);
    rg_map_free(&inspector->flipped);
    *inspector = (RgInspector){0};
}

static bool same_json(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b);
}

static bool are_alike(const RgPlanItem *a, const RgPlanItem *b) {
    return a->mesh == b->mesh && a->light == b->light && a->camera == b->camera && a->enabled == b->enabled &&
           same_json(a->mesh_values, b->mesh_values) && same_json(a->props, b->props);
}

// Thousands of selected objects are mostly copies of a few, and only those few need to be read.
static void follow_selection(RgEditor *editor) {
    RgInspector *inspector = &editor->inspector;
    const RgSelection *selection = &editor->selection;
    if (inspector->values && inspector->seen_selection == selection->revision &&
        inspector->seen_tree == rg_doc_tree_revision(editor->doc))
        return;
    if (inspector->seen_selection != selection->revision) inspector->material = 0;
    inspector->seen_selection = selection->revision;
    inspector->seen_tree = rg_doc_tree_revision(editor->doc);
    json_decref(inspector->values);
    inspector->values = json_object();
    inspector->kinds.count = 0;
    inspector->more_kinds = false;
    for (uint32_t i = selection->ids.count; i-- && !inspector->more_kinds;) {
        const RgPlanItem *item = rg_doc_item(editor->doc, selection->ids.items[i]);
        uint32_t kind = inspector->kinds.count;
        while (kind && !are_alike(item, rg_doc_item(editor->doc, inspector->kinds.items[kind - 1]))) kind--;
        inspector->more_kinds = !kind && inspector->kinds.count == MOST_KINDS;
        if (!kind && !inspector->more_kinds) RG_PUSH(inspector->kinds, selection->ids.items[i]);
    }
}

static void show_note(const char *text, RgGuiColor color) {
    rg_gui_paragraph(text, color, RG_PAD + 4);
    rg_gui_row(0, RG_PAD);
}

static void show_source(RgEditor *editor, RgDocId id) {
    const RgObject *object = rg_object_get(rg_doc_world(editor->doc), rg_doc_object(editor->doc, id));
    const RgPlanItem *item = rg_doc_item(editor->doc, id);
    const char *region = object ? object->settings.region.file : "";
    const char *name = region[0] ? region : item->is_host && object ? object->settings.prefab_file : "";
    if (!name[0]) return;
    const char *label = region[0] ? "Open Region" : "Open Prefab";
    RgGuiBox row = rg_inset(rg_gui_row(0, RG_ROW + RG_PAD), RG_PAD, 0);
    row.height = RG_ROW;
    bool opened = rg_button(label, rg_cut_right(&row, 104),
                            (RgButtonLook){.help = "Edits that file, for every place that uses it."});
    rg_gui_text(rg_inset(row, 4, 0), name, RG_FONT_PLAIN, RG_THEME_PREFAB, RG_GUI_LEFT);
    if (!opened) return;
    static const char *const endings[] = {".glb", ".gltf", ".json", NULL};
    RgError err;
    char *path = rg_path_find(editor->game_folder, name);
    if (!path)
        path = rg_game_file_find(editor->game_folder, region[0] ? "regions" : "prefabs", name, endings,
                                 rg_object_where(object), &err);
    if (rg_editor_check(editor, path, &err)) rg_editor_leave(editor, path);
    free(path);
}

static void show_heading(RgEditor *editor, RgDocId active) {
    RgDoc *doc = editor->doc;
    const RgDocIds *ids = &editor->selection.ids;
    RgGuiBox row = rg_inset(rg_gui_row(0, RG_ROW + 20), RG_PAD, RG_PAD);
    bool enabled = rg_doc_item(doc, active)->enabled, mixed = false;
    RG_EACH (id, editor->inspector.kinds) mixed |= rg_doc_item(doc, *id)->enabled != enabled;
    RgGuiColor color;
    const char *icon = rg_editor_icon_of(editor, active, &color);
    rg_icon_draw(icon, rg_middle(rg_cut_left(&row, 28)), 22, color);
    rg_cut_left(&row, 6);
    RgError err;
    if (rg_checkbox("Enabled", rg_cut_left(&row, 24), enabled, mixed))
        rg_editor_check(editor, rg_doc_set_enabled(doc, ids->items, ids->count, !enabled || mixed, &err), &err);
    char name[512];
    if (ids->count > 1) {
        snprintf(name, sizeof name, "%u objects", ids->count);
        rg_gui_text(row, name, RG_FONT_BOLD, RG_THEME_TEXT, RG_GUI_LEFT);
    } else {
        snprintf(name, sizeof name, "%s", rg_doc_item(doc, active)->name);
        if (rg_gui_text_field("Name", row, name, sizeof name, (RgGuiTextOptions){0}).changed)
            rg_editor_check(editor, rg_doc_rename(doc, active, name, &err), &err);
    }
    if (editor->inspector.more_kinds)
        show_note("They differ in more ways than are shown. A change reaches them all.", RG_THEME_FAINT);
    if (!rg_editor_object(editor, active)) show_note("The game has destroyed it.", RG_THEME_WARNING);
    if (ids->count == 1 && rg_doc_is_part(doc, active))
        show_note("Part of a prefab. Changes stay with this copy.", RG_THEME_PREFAB);
    if (ids->count == 1) show_source(editor, active);
}

typedef enum { POSITION, ROTATION, SCALE } Part;

// As the game has it, while one plays.
static RgPose present_pose(const RgEditor *editor, RgDocId id) {
    const RgObject *object = rg_doc_playing(editor->doc) ? rg_editor_object(editor, id) : NULL;
    return object ? rg_transform_local(rg_editor_sim(editor)->world, object->id) : rg_doc_item(editor->doc, id)->pose;
}

static bool same_turn(RgQuat a, RgQuat b) {
    return glms_quat_norm(glms_quat_sub(a, b)) == 0;
}

static void read_part(const RgEditor *editor, RgDocId id, Part part, double out[3]) {
    RgPose pose = present_pose(editor, id);
    RgVec3 floats = pose.scale;
    if (part == ROTATION)
        floats = same_turn(pose.rotation, rg_doc_item(editor->doc, id)->pose.rotation)
                     ? rg_doc_degrees(editor->doc, id)
                     : rg_quat_to_degrees(pose.rotation);
    const double place[] = {pose.position.x, pose.position.y, pose.position.z};
    for (int i = 0; i < 3; i++) out[i] = part == POSITION ? place[i] : round(floats.raw[i] * 1e5) / 1e5;
}

static bool write_part(RgEditor *editor, RgDocId id, Part part, const double parts[3], RgError *err) {
    RgPose pose = rg_doc_item(editor->doc, id)->pose;
    RgVec3 floats = rg_vec3((float)parts[0], (float)parts[1], (float)parts[2]);
    if (part == ROTATION) return rg_doc_set_degrees(editor->doc, id, floats, err);
    if (part == POSITION) pose.position = rg_point(parts[0], parts[1], parts[2]);
    else pose.scale = floats;
    return rg_doc_set_pose(editor->doc, id, &pose, err);
}

// An `axis` of -1 sets all three.
static void set_part(RgEditor *editor, Part part, int axis, double value) {
    static const char *const names[] = {"Move", "Rotate", "Scale"};
    rg_editor_gesture(editor, names[part]);
    RgError err;
    RG_EACH (id, editor->selection.ids) {
        double parts[3];
        read_part(editor, *id, part, parts);
        for (int i = 0; i < 3; i++)
            if (i == axis || axis < 0) parts[i] = value;
        if (!rg_editor_check(editor, write_part(editor, *id, part, parts, &err), &err)) break;
    }
}

static void find_mixed(const RgEditor *editor, Part part, const double shown[3], bool mixed[3]) {
    RgQuat last_read = present_pose(editor, rg_selection_active(&editor->selection)).rotation;
    int readings = 0;
    RG_EACH (id, editor->selection.ids) {
        // Finding degrees is slow, so only some of those that are turned differently are asked.
        if (part == ROTATION && (readings == MOST_KINDS || same_turn(present_pose(editor, *id).rotation, last_read)))
            continue;
        if (part == ROTATION) last_read = present_pose(editor, *id).rotation;
        readings++;
        double parts[3];
        read_part(editor, *id, part, parts);
        for (int i = 0; i < 3; i++) mixed[i] |= parts[i] != shown[i];
    }
}

static void show_part(RgEditor *editor, Part part) {
    static const char *const labels[] = {"Position", "Rotation", "Scale"}, *const axes[] = {"X", "Y", "Z"};
    static const char *const helps[] = {"Meters from its parent. Y is up.", "Degrees about Z, then X, then Y.",
                                        "Multiplies its parent's."};
    static const RgGuiColor colors[] = {RG_THEME_X, RG_THEME_Y, RG_THEME_Z};
    double shown[3];
    bool mixed[3] = {0};
    read_part(editor, rg_selection_active(&editor->selection), part, shown);
    find_mixed(editor, part, shown, mixed);
    RgGuiBox row = rg_card_row();
    rg_gui_push(labels[part]);
    if (rg_card_label(&row, (RgLabel){labels[part], helps[part], .undoing = "Reset", .width = 68}))
        set_part(editor, part, -1, part == SCALE);
    for (int i = 0; i < 3; i++) {
        RgGuiBox box = rg_cut_left(&row, roundf((row.width + 4) / (float)(3 - i)) - 4);
        rg_cut_left(&row, 4);
        RgNumberLook look = {-1e9, 1e9, part == ROTATION ? 0.5 : 0.02, .shown = mixed[i] ? "—" : NULL,
                             .stripe = colors[i]};
        if (rg_number_field(axes[i], box, &shown[i], look).changed) set_part(editor, part, i, shown[i]);
    }
    rg_gui_pop();
}

void rg_transform_card(RgEditor *editor) {
    bool unfolded = rg_card_begin(editor, (RgCard){"Transform", "move"});
    for (Part part = POSITION; unfolded && part <= SCALE; part++) show_part(editor, part);
    rg_card_end(unfolded);
}

static void show_script_choices(RgEditor *editor) {
    const RgDocIds *ids = &editor->selection.ids;
    rg_action_menu_items(editor, "New Script…, -");
    RG_EACH (file, editor->assets.files)
        if (rg_asset_kind(*file) == RG_ASSET_SCRIPT && strncasecmp(*file, "scripts/", strlen("scripts/")) == 0 &&
            rg_gui_menu_item(rg_asset_short_name(*file), NULL, false, true))
            rg_editor_attach_script(editor, ids->items, ids->count, rg_asset_short_name(*file));
}

static void show_add_button(RgEditor *editor) {
    const RgDocIds *ids = &editor->selection.ids;
    rg_gui_fill(rg_gui_row(0, 1), RG_THEME_FRAME, 0);
    RgGuiBox row = rg_gui_row(0, 56), box = rg_inset(row, fmaxf(roundf(row.width / 2) - 100, 0), 14);
    if (rg_button("Add Component", box, (RgButtonLook){"plus", "Add Component"})) rg_gui_open_popup("Add Component");
    if (!rg_gui_begin_popup("Add Component", &box)) return;
    for (const RgComponentType *type = rg_component_types; type->name; type++) {
        bool all_have = !editor->inspector.more_kinds;
        RG_EACH (id, editor->inspector.kinds) all_have &= rg_doc_has_component(editor->doc, *id, type);
        RgError err;
        if (strcmp(type->name, "Script") != 0 &&
            rg_icon_menu_item(rg_component_title(type), rg_component_icon(type), !all_have))
            rg_editor_check(editor, rg_doc_add_component(editor->doc, ids->items, ids->count, type, &err), &err);
    }
    if (rg_gui_begin_menu("Script", true)) {
        show_script_choices(editor);
        rg_gui_end_menu();
    }
    rg_gui_end_popup();
}

static void take_drop(RgEditor *editor, RgDocId active) {
    const RgCarried *carried = &editor->carried;
    if (!carried->file[0] || (carried->kind != RG_ASSET_SCRIPT && carried->kind != RG_ASSET_SOUND) ||
        !rg_gui_pane_is_hovered())
        return;
    rg_gui_stroke(rg_inset(rg_gui_visible(), 2, 2), RG_THEME_ACCENT, RG_ROUNDING, 2);
    if (rg_was_released(&editor->input, "mouse_left")) rg_editor_use_asset(editor, carried->file, active, NULL);
}

// A change can alter what the objects are, such as a prefab's parts, so each card starts from what is there now.
static bool is_ready(RgEditor *editor) {
    rg_selection_follow(&editor->selection, editor->doc);
    follow_selection(editor);
    return editor->selection.ids.count;
}

void rg_inspector_pane(RgEditor *editor, RgGuiBox box) {
    static void (*const cards[])(RgEditor *) = {rg_transform_card, rg_component_cards, rg_script_cards,
                                                rg_object_card,    rg_properties_card, show_add_button};
    rg_gui_begin_pane("Cards", box, true);
    RgDocId active = is_ready(editor) ? rg_selection_active(&editor->selection) : 0;
    rg_gui_push_number(active);
    if (active) show_heading(editor, active);
    else
        rg_gui_text(rg_gui_row(0, 120), "Select an object to see its components", RG_FONT_PLAIN, RG_THEME_FAINT,
                    RG_GUI_CENTER);
    for (size_t i = 0; i < RG_COUNT(cards) && is_ready(editor); i++) cards[i](editor);
    if (active) take_drop(editor, active);
    rg_gui_pop();
    rg_gui_end_pane();
}
