// The cards of an object's scripts, and of its other custom properties.
#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "editor/panes/cards.h"
#include "editor/shell/operations.h"
#include "world/environment.h"
#include "world/object.h"
#include "world/particles.h"
#include "world/ui_element.h"

static const size_t largest_script = (size_t)4 << 20;

static const char *find_script(const RgAssets *assets, const char *name) {
    const char *found = NULL;
    RG_EACH (file, assets->files) {
        const char *within = rg_asset_short_name(*file);
        if (within != *file && rg_asset_kind(*file) == RG_ASSET_SCRIPT && rg_scripts_are_same(within, name) &&
            (!found || strcmp(within, name) == 0))
            found = *file;
    }
    return found;
}

// {"file":, "props":}, or null if the game has no such script.
static const json_t *read_script(RgEditor *editor, const char *name) {
    RgInspector *inspector = &editor->inspector;
    if (!inspector->scripts) inspector->scripts = json_object();
    if (inspector->seen_files != editor->assets.seen_revision) json_object_clear(inspector->scripts);
    inspector->seen_files = editor->assets.seen_revision;
    if (json_object_get(inspector->scripts, name)) return json_object_get(inspector->scripts, name);
    json_object_set_new(inspector->scripts, name, json_null()); // Ends a circle of superclasses.
    const char *file = find_script(&editor->assets, name);
    char *path = file ? rg_path_join(editor->game_folder, file) : NULL;
    char *source = path ? rg_file_read_text(path, largest_script, &(RgError){0}) : NULL;
    if (source) {
        json_t *props = rg_script_props(source);
        char *superclass = rg_script_superclass(source);
        if (superclass) json_object_update_missing(props, json_object_get(read_script(editor, superclass), "props"));
        json_object_set_new(inspector->scripts, name, json_pack("{ssso}", "file", file, "props", props));
        free(superclass);
    }
    free(source);
    free(path);
    return json_object_get(inspector->scripts, name);
}

static RgTexts scripts_of(const RgEditor *editor, RgDocId id) {
    const RgObject *object = rg_object_get(rg_doc_world(editor->doc), rg_doc_object(editor->doc, id));
    const char *list = object ? object->settings.script : "";
    RgTexts names = {0};
    for (RgSpan item; rg_text_next_item(&list, &item);) RG_PUSH(names, rg_format("%.*s", item.length, item.start));
    return names;
}

static bool all_have_script(const RgEditor *editor, const char *script) {
    bool all = true;
    RG_EACH (id, editor->inspector.kinds) {
        RgTexts names = scripts_of(editor, *id);
        bool has = false;
        RG_EACH (name, names) has |= rg_scripts_are_same(*name, script);
        rg_texts_free(&names);
        all &= has;
    }
    return all;
}

static const json_t *written(const RgEditor *editor, RgDocId id, const char *name) {
    const RgPlanItem *item = rg_doc_item(editor->doc, id);
    return item ? json_object_get(item->props, name) : NULL;
}

static RgPropType type_of(const json_t *value) {
    const char *text = json_string_value(value);
    if (text && text[0] == '#' && strlen(text) == 7 && rg_value_to_color(value, &(RgVec3){0})) return RG_PROP_COLOR;
    return json_is_boolean(value)   ? RG_PROP_FLAG
           : json_is_integer(value) ? RG_PROP_INTEGER
           : json_is_real(value)    ? RG_PROP_NUMBER
                                    : RG_PROP_TEXT;
}

// `call` is the script's, or NULL.
static void show_property(RgEditor *editor, const char *name, const json_t *call) {
    const RgDocIds *ids = &editor->selection.ids;
    const json_t *usual = json_object_get(call, "default"),
                 *own = written(editor, rg_selection_active(&editor->selection), name);
    char *initial = usual ? json_dumps(usual, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) : NULL;
    RgProp row = {name,
                  type_of(own ? own : usual),
                  .initial = initial,
                  .min = -1e12F,
                  .max = 1e12F,
                  .help = json_string_value(json_object_get(call, "help"))};
    if (row.type == RG_PROP_INTEGER && json_is_real(usual)) row.type = RG_PROP_NUMBER;
    RgField field = {
        &row, name, own ? own : usual, .is_set = own && call, .is_free = true, .undoing = call ? NULL : "Remove"};
    RG_EACH (id, editor->inspector.kinds) {
        const json_t *other = written(editor, *id, name) ? written(editor, *id, name) : usual;
        field.mixed |= other != field.value && !json_equal(other, field.value);
    }
    json_t *value;
    RgError err;
    if (rg_field_show(editor, &field, &value))
        rg_editor_check(editor, rg_doc_set_prop(editor->doc, ids->items, ids->count, name, value, &err), &err);
    json_decref(value);
    free(initial);
}

static void show_script(RgEditor *editor, const char *name) {
    const json_t *script = read_script(editor, name);
    const char *file = json_string_value(json_object_get(script, "file")), *key;
    char title[128], *stem = rg_script_file_stem(rg_path_name(name));
    rg_field_label(title, sizeof title, stem);
    free(stem);
    RgAssetLook look = rg_asset_look(RG_ASSET_SCRIPT);
    rg_gui_push("Scripts");
    bool unfolded = rg_card_begin(editor, (RgCard){title, look.icon, "A behaviour. Each of its prop calls is a field.",
                                                   look.color, .has_menu = true});
    bool removed = false, opened = false;
    if (rg_card_begin_menu()) {
        opened = rg_gui_menu_item("Edit Script", NULL, false, file);
        removed = rg_gui_menu_item("Remove Script", NULL, false, true);
        rg_gui_end_popup();
    }
    if (unfolded) {
        RgGuiBox row = rg_card_row();
        rg_card_label(&row,
                      (RgLabel){"Script", "Opens in your program for Ruby files. Saving it there reloads it here."});
        if (file) opened |= rg_button("Edit Script", row, (RgButtonLook){.text = rg_asset_short_name(file)});
        else rg_icon_text(row, "error", RG_THEME_ERROR, "The file is missing", RG_THEME_TEXT);
        json_t *call;
        json_object_foreach (json_object_get(script, "props"), key, call) show_property(editor, key, call);
    }
    rg_card_end(unfolded);
    rg_gui_pop();
    if (opened) rg_assets_open(editor, file);
    if (removed) rg_editor_detach_script(editor, editor->selection.ids.items, editor->selection.ids.count, name);
}

void rg_script_cards(RgEditor *editor) {
    RgTexts names = scripts_of(editor, rg_selection_active(&editor->selection));
    RG_EACH (name, names)
        if (all_have_script(editor, *name)) show_script(editor, *name);
    rg_texts_free(&names);
}

static bool has_other_card(RgEditor *editor, const RgObject *object, const RgTexts *scripts, const char *name) {
    RG_EACH (script, *scripts)
        if (json_object_get(json_object_get(read_script(editor, *script), "props"), name)) return true;
    return rg_schema_find(&rg_object_schema, name) || strcmp(name, RG_NODE_FIELDS) == 0 ||
           (object->settings.environment && rg_schema_find(&rg_environment_schema, name)) ||
           (object->settings.particles && rg_schema_find(&rg_emitter_schema, name)) ||
           (object->settings.ui && rg_schema_find(&rg_ui_schema, name));
}

static void show_new_property(RgEditor *editor) {
    RgInspector *inspector = &editor->inspector;
    RgGuiBox row = rg_card_row(), name_box = rg_cut_left(&row, roundf(row.width * 0.4F)),
             plus = rg_cut_right(&row, RG_ROW);
    rg_cut_right(&name_box, 4);
    rg_cut_right(&row, 3);
    rg_gui_text_field("New Name", name_box, inspector->new_name, sizeof inspector->new_name,
                      (RgGuiTextOptions){"New property", .live = true});
    bool added = rg_gui_text_field("New Value", row, inspector->new_value, sizeof inspector->new_value,
                                   (RgGuiTextOptions){"5, true, text or [1, 2]", .live = true})
                     .entered;
    RgSpan typed = rg_text_trim(inspector->new_name);
    added |= rg_button("Add Property", plus, (RgButtonLook){"plus", .disabled = !typed.length});
    if (!added || !typed.length) return;
    char *name = rg_format("%.*s", typed.length, typed.start);
    json_t *value = rg_field_parse(inspector->new_value);
    RgError err;
    if (rg_editor_check(
            editor,
            rg_doc_set_prop(editor->doc, editor->selection.ids.items, editor->selection.ids.count, name, value, &err),
            &err))
        inspector->new_name[0] = inspector->new_value[0] = 0;
    json_decref(value);
    free(name);
}

void rg_properties_card(RgEditor *editor) {
    bool unfolded = rg_card_begin(
        editor, (RgCard){"Properties", "settings",
                         "Any other values, for scripts to read with prop. Right-click a name to remove it."});
    RgDocId active = rg_selection_active(&editor->selection);
    const RgObject *object = rg_object_get(rg_doc_world(editor->doc), rg_doc_object(editor->doc, active));
    RgTexts scripts = scripts_of(editor, active), names = {0};
    const char *key;
    json_t *value;
    if (unfolded && object)
        json_object_foreach (rg_doc_item(editor->doc, active)->props, key, value)
            if (!has_other_card(editor, object, &scripts, key)) RG_PUSH(names, rg_copy_text(key));
    RG_EACH (name, names) show_property(editor, *name, NULL);
    if (unfolded) show_new_property(editor);
    rg_texts_free(&scripts);
    rg_texts_free(&names);
    rg_card_end(unfolded);
}
