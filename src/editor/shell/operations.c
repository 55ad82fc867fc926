#include "editor/shell/operations.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "editor/state.h"
#include "world/object.h"
#include "world/transform.h"

static const size_t largest_import = (size_t)1 << 30;
static const float lamp_lift = 2; // Meters.

void rg_editor_select_made(RgEditor *editor, const RgDocId *ids, uint32_t count) {
    rg_selection_clear(&editor->selection);
    for (uint32_t i = 0; i < count; i++) rg_selection_add(&editor->selection, ids[i]);
    editor->hierarchy.reveal = rg_selection_active(&editor->selection);
}

// So that it stands on the ground, and is not half in it.
static void rest_on_ground(RgEditor *editor, RgDocId id, RgPoint ground) {
    const RgObject *object = rg_object_get(rg_doc_world(editor->doc), rg_doc_object(editor->doc, id));
    if (!object) return;
    RgPose pose = rg_transform_pose(rg_doc_world(editor->doc), object->id);
    if (object->mesh) pose.position.y = ground.y - object->mesh->bounds.min.y * pose.scale.y;
    else if (object->has_light || object->has_camera) pose.position.y += lamp_lift;
    if (object->has_camera) {
        pose.position = editor->view.eye.origin;
        pose.rotation = rg_quat_look(editor->view.eye.forward, editor->view.eye.up);
    }
    rg_doc_set_world_pose(editor->doc, id, &pose, &(RgError){0});
}

void rg_editor_create(RgEditor *editor, const RgDocPreset *preset, RgDocId parent) {
    bool is_terrain = strcmp(preset->name, "terrain") == 0;
    bool placed = !parent && !is_terrain && strcmp(preset->name, "environment") != 0;
    RgPoint place = rg_view_free_place(editor);
    RgError err;
    char *name = rg_format("Create %s", preset->label);
    rg_doc_begin(editor->doc, name);
    RgDocId id = rg_doc_create(editor->doc, preset->name, (RgDocPlace){parent, placed ? &place : NULL}, &err);
    if (id && placed) rest_on_ground(editor, id, place);
    rg_doc_end(editor->doc);
    free(name);
    if (!rg_editor_check(editor, id, &err)) return;
    rg_editor_select_made(editor, &id, 1);
    if (!is_terrain) return;
    editor->view.sculpt.on = true;
    rg_view_frame_selection(editor);
}

char *rg_script_file_stem(const char *name) {
    RgSpan span = rg_text_trim(name);
    if (span.length > 3 && strncasecmp(span.start + span.length - 3, ".rb", 3) == 0) span.length -= 3;
    char *stem = rg_alloc(2 * (size_t)span.length + 1, 1), *end = stem;
    for (const char *at = span.start; at < span.start + span.length; at++) {
        if (at > span.start && isupper((unsigned char)*at) && islower((unsigned char)at[-1])) *end++ = '_';
        *end++ = (char)(*at == ' ' || *at == '-' ? '_' : tolower((unsigned char)*at));
    }
    return stem;
}

bool rg_scripts_are_same(const char *a, const char *b) {
    char *first = rg_script_file_stem(rg_path_name(a)), *second = rg_script_file_stem(rg_path_name(b));
    bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

// The caller frees it.
static char *scripts_after(const char *list, const char *script, bool wanted) {
    char *result = rg_copy_text("");
    bool found = false;
    for (RgSpan item; rg_text_next_item(&list, &item) || (wanted && !found && (item = rg_text_trim(script)).length);) {
        char *listed = rg_format("%.*s", item.length, item.start);
        bool same = rg_scripts_are_same(listed, script);
        free(listed);
        found |= same;
        if (same && !wanted) continue;
        char *longer = rg_format("%s%s%.*s", result, result[0] ? ", " : "", item.length, item.start);
        free(result);
        result = longer;
    }
    return result;
}

static void set_script(RgEditor *editor, const RgDocId *ids, uint32_t count, const char *script, bool wanted) {
    RgDoc *doc = editor->doc;
    RgDocIds alike = {0};
    RgError err;
    bool ok = true;
    rg_doc_begin(doc, wanted ? "Add Script" : "Remove Script");
    for (uint32_t i = 0; ok && i < count;) {
        // Neighbors with the same scripts change at once.
        const char *had = NULL;
        for (alike.count = 0; i < count; i++) {
            const RgObject *object = rg_object_get(rg_doc_world(doc), rg_doc_object(doc, ids[i]));
            if (object && had && strcmp(had, object->settings.script) != 0) break;
            if (object) had = object->settings.script;
            RG_PUSH(alike, ids[i]);
        }
        char *list = scripts_after(had ? had : "", script, wanted);
        json_t *value = list[0] ? json_string(list) : NULL;
        ok = rg_editor_check(editor, rg_doc_set_prop(doc, alike.items, alike.count, "script", value, &err), &err);
        json_decref(value);
        free(list);
    }
    (ok ? rg_doc_end : rg_doc_cancel)(doc);
    free(alike.items);
}

void rg_editor_attach_script(RgEditor *editor, const RgDocId *ids, uint32_t count, const char *script) {
    set_script(editor, ids, count, script, true);
}

void rg_editor_detach_script(RgEditor *editor, const RgDocId *ids, uint32_t count, const char *script) {
    set_script(editor, ids, count, script, false);
}

void rg_editor_use_asset(RgEditor *editor, const char *file, RgDocId target, const RgPoint *place) {
    RgDoc *doc = editor->doc;
    RgAssetKind kind = rg_asset_kind(file);
    RgError err;
    if (kind == RG_ASSET_PREFAB) {
        RgDocId id = rg_doc_add_prefab(doc, file, (RgDocPlace){place ? 0 : target, place}, &err);
        if (rg_editor_check(editor, id, &err)) rg_editor_select_made(editor, &id, 1);
        return;
    }
    if (kind == RG_ASSET_SOURCE) {
        char *path = rg_path_join(editor->game_folder, file);
        rg_task_import(editor, path, place ? *place : rg_view_free_place(editor));
        free(path);
        return;
    }
    if (!target) return;
    if (!rg_selection_has(&editor->selection, target)) rg_editor_select_made(editor, &target, 1);
    const RgDocIds *ids = &editor->selection.ids;
    if (kind == RG_ASSET_SCRIPT) rg_editor_attach_script(editor, ids->items, ids->count, rg_asset_short_name(file));
    if (kind != RG_ASSET_PICTURE && kind != RG_ASSET_SOUND) return;
    const RgObject *object = rg_editor_object(editor, target);
    const char *prop = kind == RG_ASSET_SOUND                   ? "sound"
                       : object && object->has_terrain          ? "terrain_layer_1"
                       : object && object->settings.environment ? "sky_image"
                                                                : NULL;
    json_t *value = json_string(rg_asset_short_name(file));
    RgDocField texture = {rg_component_type_find("MeshRenderer"), "texture"};
    if (prop) rg_editor_check(editor, rg_doc_set_prop(doc, ids->items, ids->count, prop, value, &err), &err);
    else if (object && object->mesh)
        rg_editor_check(editor, rg_doc_set_field(doc, ids->items, ids->count, texture, value, &err), &err);
    json_decref(value);
}

static bool write_new(RgEditor *editor, const char *file, const void *data, size_t size, RgError *err) {
    char *path = rg_path_join(editor->game_folder, file), *taken = rg_path_find(editor->game_folder, file);
    bool ok = taken ? rg_fail(err, (RgWhere){.file = file}, "exists already; choose another name")
                    : rg_file_write(path, data, size, err);
    editor->files_revision++;
    free(path);
    free(taken);
    return ok;
}

bool rg_editor_new_script(RgEditor *editor, const char *name, RgError *err) {
    char *stem = rg_script_file_stem(name), *class = rg_alloc(strlen(stem) + 1, 1), *end = class;
    for (const char *at = stem; *at; at++)
        if (*at != '_') *end++ = (char)(at == stem || at[-1] == '_' ? toupper((unsigned char)*at) : *at);
    char *file = rg_format("scripts/%s.rb", stem);
    char *text = rg_format("class %s < Behaviour\n  def start\n    @speed = prop(:speed, 1.0) # A field in the "
                           "Inspector.\n  end\n\n  def update(dt)\n  end\nend\n",
                           class);
    bool ok = islower((unsigned char)stem[0]) && !stem[strspn(stem, "abcdefghijklmnopqrstuvwxyz0123456789_")]
                  ? write_new(editor, file, text, strlen(text), err)
                  : rg_fail(err, (RgWhere){0},
                            "A script's name starts with a letter, and has only letters, digits and underscores.");
    if (ok) {
        rg_console_say(&editor->console, "Wrote %s", file);
        rg_assets_reveal(&editor->assets, file);
        rg_editor_attach_script(editor, editor->selection.ids.items, editor->selection.ids.count, rg_path_name(file));
    }
    free(stem);
    free(class);
    free(file);
    free(text);
    return ok;
}

static const char *home_of(const char *path) {
    static const char *const folders[RG_ASSET_KIND_COUNT] = {[RG_ASSET_PICTURE] = "images",
                                                             [RG_ASSET_SOUND] = "sounds",
                                                             [RG_ASSET_SCRIPT] = "scripts",
                                                             [RG_ASSET_SHADER] = "shaders"};
    return folders[rg_asset_kind(path)];
}

static bool is_gltf(const char *path) {
    return rg_plan_is_scene_file(path) && !rg_plan_is_text(path);
}

bool rg_editor_can_import(const char *path) {
    return is_gltf(path) || home_of(path) || rg_asset_kind(path) == RG_ASSET_SOURCE;
}

static bool copy_into_game(RgEditor *editor, const char *path, RgError *err) {
    RgBytes bytes = {0};
    char *file = rg_path_join(home_of(path), rg_path_name(path));
    bool ok = rg_file_read(path, largest_import, &bytes, err) && write_new(editor, file, bytes.data, bytes.size, err);
    if (ok) rg_assets_reveal(&editor->assets, file);
    free(bytes.data);
    free(file);
    return ok;
}

bool rg_editor_import(RgEditor *editor, const char *path, RgError *err) {
    if (!rg_editor_can_import(path))
        return rg_fail(err, (RgWhere){.file = path},
                       "is not a model, a picture, a sound, a script or a shader; export it as one");
    if (home_of(path)) return copy_into_game(editor, path, err);
    if (!is_gltf(path)) {
        if (!rg_file_exists(path)) return rg_fail(err, (RgWhere){.file = path}, "is not a file; check its name");
        rg_task_import(editor, path, rg_view_free_place(editor));
        return true;
    }
    RgDocIds made = {0};
    RgPoint place = rg_view_free_place(editor);
    bool ok = rg_doc_import(editor->doc, path, (RgDocPlace){.position = &place}, &made, err);
    if (ok) rg_editor_select_made(editor, made.items, made.count);
    free(made.items);
    return ok;
}
