// Importing a file, and making a prefab file.
#include <string.h>

#include "base/text.h"
#include "base/tree.h"
#include "editor/document/describe.h"
#include "editor/document/fields.h"
#include "editor/document/gltf.h"

// Its default scene, with nothing left in other files.
static RgGltfFile start_import(const RgModel *model) {
    RgGltfFile file = rg_gltf_file_start(model->document);
    json_t *roots = json_array();
    for (uint32_t i = 0; i < model->root_count; i++) json_array_append_new(roots, json_integer(model->roots[i]));
    json_t *scene = json_incref(rg_gltf_default_scene(&file));
    json_object_set_new(scene, "nodes", roots);
    json_object_set_new(file.json, "scenes", json_pack("[o]", scene));
    json_object_set_new(file.json, "scene", json_integer(0));
    rg_gltf_prune(&file, false);
    rg_gltf_pack_all(&file, model->document);
    return file;
}

// Files with different light units would make one another's lights 683 times too dim.
static void match_lights(const RgDoc *doc, RgGltfFile *file, RgGltfFile *other) {
    if (!doc->content.model->light_count || rg_doc_sets_light_units(doc)) return;
    rg_gltf_scale_lights(other, rg_gltf_light_scale(other) / rg_gltf_light_scale(file));
}

static bool join_model(RgDoc *doc, const RgModel *model, RgError *err) {
    const RgDocument *base = doc->content.model->document;
    RgGltfFile file = rg_gltf_file_start(base), other = start_import(model);
    match_lights(doc, &file, &other);
    rg_gltf_join(&file, &other);
    RgBytes bytes;
    bool ok = rg_gltf_file_bytes(&file, rg_gltf_is_binary(base), &bytes, doc->path, err);
    RgModel *joined = ok ? rg_gltf_bytes_decode(doc->path, bytes, err) : NULL;
    if (joined) rg_doc_put_model(doc, joined);
    free(bytes.data);
    rg_gltf_file_free(&file);
    rg_gltf_file_free(&other);
    return joined && rg_doc_show(doc, err);
}

static bool place_imported(RgDoc *doc, const RgDocIds *tops, RgDocPlace place, RgError *err) {
    bool ok = !place.name || tops->count != 1 || rg_doc_rename(doc, tops->items[0], place.name, err);
    RG_EACH (top, *tops) {
        RgPose pose = rg_doc_item(doc, *top)->pose;
        if (place.position) pose.position = rg_point_add(*place.position, rg_point_sub(pose.position, (RgPoint){0}));
        ok = ok && rg_doc_set_pose(doc, *top, &pose, err);
    }
    return ok && rg_doc_move(doc, tops->items, tops->count, place.parent, 0, err);
}

static bool import_within(RgDoc *doc, const RgModel *model, RgDocPlace place, RgDocIds *made, RgError *err) {
    int32_t first = (int32_t)doc->content.model->node_count;
    RgDocIds tops = {0};
    rg_doc_begin(doc, "Import");
    bool ok = join_model(doc, model, err);
    for (RgDocId at = ok ? rg_doc_first_child(doc, 0) : 0; at; at = rg_doc_next_sibling(doc, at))
        if (rg_doc_item(doc, at)->own_node >= first) RG_PUSH(tops, at);
    ok = rg_doc_finish(doc, ok && place_imported(doc, &tops, place, err), err);
    if (ok && made)
        RG_EACH (top, tops) RG_PUSH(*made, *top);
    free(tops.items);
    return ok;
}

static char *prefab_path(const RgDoc *doc, const char *file) {
    char *folder = rg_path_find(doc->game->folder, "prefabs");
    if (!folder) folder = rg_path_join(doc->game->folder, "prefabs");
    char *path = rg_path_find(folder, file);
    if (!path) path = rg_path_join(folder, file);
    free(folder);
    return path;
}

static bool holds(const char *path, RgBytes bytes) {
    RgBytes there;
    bool same = rg_file_read(path, bytes.size, &there, &(RgError){0}) && there.size == bytes.size &&
                memcmp(there.data, bytes.data, bytes.size) == 0;
    free(there.data);
    return same;
}

// Returns its path, which is one that held nothing or the same.
static char *pack_as_prefab(const RgDoc *doc, const RgModel *model, RgError *err) {
    RgGltfFile file = start_import(model);
    RgBytes bytes;
    bool ok = rg_gltf_file_bytes(&file, true, &bytes, model->path, err);
    const char *own = rg_path_name(model->path), *dot = strrchr(own, '.');
    int stem = dot ? (int)(dot - own) : (int)strlen(own);
    char *path = NULL;
    for (int number = 1; ok && (!path || (rg_file_exists(path) && !holds(path, bytes))); number++) {
        char *name = number == 1 ? rg_format("%.*s.glb", stem, own) : rg_format("%.*s-%d.glb", stem, own, number);
        for (char *mark; (mark = strpbrk(name, "#\\"));) *mark = '_';
        free(path);
        path = prefab_path(doc, name);
        free(name);
    }
    if (ok && !rg_file_exists(path) && !rg_doc_write_new_file(path, bytes, err)) {
        free(path);
        path = NULL;
    }
    free(bytes.data);
    rg_gltf_file_free(&file);
    return path;
}

static RgDocId add_instance(RgDoc *doc, const char *path, RgDocPlace place, RgError *err) {
    char *name = rg_doc_name_in_game(doc, path);
    RgDocId id = rg_doc_add_prefab(doc, name, place, err);
    free(name);
    return id;
}

static bool import_as_instance(RgDoc *doc, const char *path, RgDocPlace place, RgDocIds *made, RgError *err) {
    RgDocId id = path ? add_instance(doc, path, place, err) : 0;
    if (id && made) RG_PUSH(*made, id);
    return id;
}

bool rg_doc_import_model(RgDoc *doc, const RgModel *model, RgDocPlace place, RgDocIds *made, RgError *err) {
    if (doc->kind == RG_DOC_GLTF) return import_within(doc, model, place, made, err);
    char *packed = pack_as_prefab(doc, model, err);
    bool ok = import_as_instance(doc, packed, place, made, err);
    free(packed);
    return ok;
}

bool rg_doc_import(RgDoc *doc, const char *path, RgDocPlace place, RgDocIds *made, RgError *err) {
    RgModel *model = rg_doc_takes_children(doc, place.parent, err) ? rg_model_load(path, doc->report, err) : NULL;
    if (!model) return false;
    bool is_there = rg_path_is_inside(doc->game->folder, path) && !rg_file_is_same(path, doc->path) &&
                    !strchr(rg_path_name(path), '#');
    bool ok = is_there && doc->kind != RG_DOC_GLTF ? import_as_instance(doc, path, place, made, err)
                                                   : rg_doc_import_model(doc, model, place, made, err);
    rg_model_release(model);
    return ok;
}

// One object becomes the origin of its file. Several are placed from the first. A clip sets a pose from the parent.
static RgAffine frame_of(const RgDoc *doc, const RgDocIds *tops) {
    RgAffine first = rg_doc_affine(doc, tops->items[0]), frame = rg_doc_affine(doc, rg_doc_parent(doc, tops->items[0]));
    RG_EACH (top, *tops) {
        const RgPlanItem *item = rg_doc_item(doc, *top);
        if (item->node >= 0 && rg_node_is_animated(item->model, (uint32_t)item->node)) return frame;
    }
    frame.origin = first.origin;
    return tops->count == 1 ? first : frame;
}

static bool prefab_bytes(RgDoc *doc, const RgDocIds *tops, const RgAffine *frame, const char *name, RgBytes *out,
                         RgError *err) {
    if (doc->kind != RG_DOC_TEXT) return rg_doc_fold_gltf(doc, tops, frame, out, err);
    json_t *list = rg_describe_from(doc, tops, frame);
    json_t *root = tops->count == 1 ? json_incref(json_array_get(list, 0)) : json_pack("{sO}", "children", list);
    json_t *scene = json_pack("{sisss{so}}", "version", 1, "root", name, "objects", name, root);
    char *text = scene ? rg_json_text(scene, false) : NULL;
    *out = (RgBytes){(uint8_t *)text, text ? strlen(text) : 0};
    json_decref(scene);
    json_decref(list);
    return text || rg_fail(err, (RgWhere){.file = doc->path}, "a prefab's name must be UTF-8 text; choose another");
}

static bool check_selection(const RgDoc *doc, const RgDocIds *tops, const char *name, const char *path, RgError *err) {
    RgWhere where = {.file = doc->path};
    if (!tops->count) return rg_fail(err, where, "a prefab needs objects; select some first");
    if (!rg_text_trim(name).length || strpbrk(name, "/\\#") || *name == '.')
        return rg_fail(err, where, "\"%s\" cannot name a prefab; leave out slashes, # and a leading dot", name);
    if (rg_file_exists(path)) return rg_fail(err, (RgWhere){.file = path}, "exists already; choose another name");
    RG_EACH (top, *tops) {
        const RgPlanItem *first = rg_doc_item(doc, *top);
        if (rg_doc_is_part(doc, *top))
            return rg_fail(err, rg_doc_where(doc, first), "is part of a prefab; duplicate it first");
        for (const RgPlanItem *item = first + 1; doc->kind == RG_DOC_OVERLAY && item < rg_doc_items(doc) + first->end;
             item++)
            if (!item->in_prefab && rg_doc_items(doc)[item->parent].in_prefab)
                return rg_fail(err, rg_doc_where(doc, item), "is under a part of another prefab; move it out first");
    }
    return rg_doc_can_delete(doc, tops, err);
}

static RgDocId replace_by_instance(RgDoc *doc, const RgDocIds *tops, const RgAffine *frame, const char *name,
                                   const char *path, RgError *err) {
    RgDocId first = tops->items[0], parent = rg_doc_parent(doc, first);
    RgAffine above = rg_doc_affine(doc, parent);
    RgPose pose = rg_pose_seen_from(&above, frame), none = rg_pose_identity();
    char *file = rg_doc_name_in_game(doc, path);
    json_t *fields = json_pack("{sss{ss}}", "name", tops->count == 1 ? rg_doc_item(doc, first)->name : name, "props",
                               "prefab_file", file);
    rg_fields_write_pose(fields, &pose, &none, NULL);
    RgDocId id = rg_doc_put_object(doc, fields, parent);
    json_decref(fields);
    free(file);
    bool ok = rg_doc_show(doc, err) && rg_doc_move(doc, &id, 1, parent, first, err) &&
              rg_doc_delete(doc, tops->items, tops->count, err);
    return ok ? id : 0;
}

RgDocId rg_doc_make_prefab(RgDoc *doc, const RgDocId *ids, uint32_t count, const char *name, RgError *err) {
    RgDocIds tops = rg_doc_topmost(doc, ids, count);
    char *file = rg_format("%s.%s", name, doc->kind == RG_DOC_TEXT ? "json" : "glb"), *path = prefab_path(doc, file);
    RgDocId id = 0;
    RgBytes bytes = {0};
    if (check_selection(doc, &tops, name, path, err)) {
        RgAffine frame = frame_of(doc, &tops);
        RgTexts written = {0};
        rg_doc_begin(doc, "Make Prefab");
        if (rg_doc_give_grounds_to(doc, &tops, file, &written, err) &&
            prefab_bytes(doc, &tops, &frame, name, &bytes, err) && rg_doc_write_new_file(path, bytes, err)) {
            RG_PUSH(written, rg_copy_text(path));
            id = replace_by_instance(doc, &tops, &frame, name, path, err);
        }
        if (!rg_doc_finish(doc, id, err)) id = 0;
        RG_EACH (made, written)
            if (!id) rg_file_remove(*made);
        rg_texts_free(&written);
    }
    free(bytes.data);
    free(tops.items);
    free(path);
    free(file);
    return id;
}
