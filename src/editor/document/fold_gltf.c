// Writes the edits into a glTF file. A node that no edit touched stays as it was, to the digit.
#include "editor/document/fold_gltf.h"

#include <string.h>

#include "asset/gltf/extensions.h"
#include "asset/json.h"
#include "base/text.h"
#include "editor/document/fields.h"
#include "world/pose_product.h"

static RgWrittenItem *written_of(const RgGltfFolding *folding, const RgPlanItem *item) {
    return &folding->written[item - folding->items];
}

static bool stays_instance(const RgGltfFolding *folding, const RgPlanItem *item) {
    return item->is_host && !(written_of(folding, item)->unpacked && !item->in_prefab);
}

static bool names_own_file(const RgGltfFolding *folding, const RgPlanItem *item) {
    const char *name = item->is_host ? json_string_value(rg_json_member(item->props, "prefab_file")) : NULL;
    char *own = name && strchr(name, '#') ? rg_doc_name_in_game(folding->doc, folding->doc->path) : NULL;
    bool same = own && strncmp(name, own, strlen(own)) == 0 && name[strlen(own)] == '#';
    free(own);
    return same;
}

static void mark_touched(RgGltfFolding *folding, const char *key) {
    char *above = rg_copy_text(key), *slash;
    const RgPlanItem *item;
    while (!(item = rg_doc_item(folding->doc, rg_doc_id_of_key(folding->doc, above))) && (slash = strrchr(above, '/')))
        *slash = '\0';
    if (item && !item->in_prefab && !item->is_host && strcmp(above, key) != 0) item = NULL;
    while (item && item->in_prefab && item->parent >= 0) item = folding->items + item->parent;
    if (item) written_of(folding, item)->touched = true;
    free(above);
}

static void give_nodes(RgGltfFolding *folding, const RgPlanItem *top) {
    for (const RgPlanItem *item = top; item < folding->items + top->end; item++) {
        RgWrittenItem *written = written_of(folding, item);
        const RgPlanItem *above = item == top ? NULL : folding->items + item->parent;
        bool inside = above && item->in_prefab;
        if (inside && (written_of(folding, above)->node < 0 || stays_instance(folding, above))) continue;
        written->unpacked = inside || names_own_file(folding, item);
        written->node = item->own_node;
        written->touched |= !folding->whole || written->unpacked || written->node < 0;
        if (written->node >= 0) continue;
        bool is_copy = item->model == folding->model && item->node >= 0;
        json_t *node = is_copy ? json_deep_copy(json_array_get(rg_gltf_list(folding->file.original, RG_GLTF_NODES),
                                                               (size_t)item->node))
                               : json_object();
        written->node = (int32_t)rg_gltf_append(&folding->file, RG_GLTF_NODES, node);
    }
}

static void write_pose(json_t *node, const RgPose *pose, const json_t *entry) {
    bool all = !entry || json_object_get(node, "matrix");
    json_object_del(node, "matrix");
    if (all || json_object_get(entry, "position"))
        json_object_set_new(node, "translation", rg_json_point(pose->position));
    if (all || json_object_get(entry, "rotation"))
        json_object_set_new(node, "rotation", rg_json_floats(pose->rotation.raw, 4));
    if (all || json_object_get(entry, "scale")) json_object_set_new(node, "scale", rg_json_floats(pose->scale.raw, 3));
    if (all && glms_vec3_norm(rg_point_sub(pose->position, (RgPoint){0})) == 0) json_object_del(node, "translation");
    if (all && pose->rotation.x == 0 && pose->rotation.y == 0 && pose->rotation.z == 0)
        json_object_del(node, "rotation");
    if (all && glms_vec3_eq(pose->scale, 1)) json_object_del(node, "scale");
}

static const RgPose *inner_of(const RgGltfFolding *folding, const RgPlanItem *item) {
    return stays_instance(folding, item) ? item->inner : NULL;
}

// A node under an instance is placed from the empty, and not from the prefab's root that the empty becomes.
static void fold_pose(const RgGltfFolding *folding, const RgPlanItem *item, json_t *node) {
    const json_t *entry =
        folding->whole && item->own_node >= 0 ? rg_doc_entry(folding->doc, RG_EDITS_CHANGE, item->key) : NULL;
    const RgPlanItem *above = item->parent < 0 ? NULL : folding->items + item->parent;
    const RgPose *outer = above ? inner_of(folding, above) : NULL;
    bool moved = json_object_get(entry, "position") || json_object_get(entry, "rotation") ||
                 json_object_get(entry, "scale") || json_object_get(entry, "parent");
    if (folding->whole && item->own_node >= 0 && !moved) return;
    RgPose pose = rg_pose_without(&item->pose, inner_of(folding, item));
    if (outer) pose = rg_pose_product(outer, &pose);
    write_pose(node, &pose, outer || item->inner || json_object_get(entry, "parent") ? NULL : entry);
}

static void drop_extension(json_t *node, const char *name) {
    json_t *extensions = json_object_get(node, "extensions");
    if (json_object_del(extensions, name) == 0 && !json_object_size(extensions)) json_object_del(node, "extensions");
}

static int64_t mesh_index(RgGltfFolding *folding, const RgPlanItem *item) {
    uint64_t index = item->model == folding->model ? (uint64_t)(item->mesh - item->model->meshes) : 0;
    if (item->model != folding->model && !rg_map_get(&folding->meshes, (uintptr_t)item->mesh, &index))
        rg_map_set(&folding->meshes, (uintptr_t)item->mesh, index = rg_gltf_add_shape(&folding->file, item->mesh));
    if (item->look && !rg_map_get(&folding->meshes, (uintptr_t)item->look, &index)) {
        index = rg_gltf_add_look(&folding->file, (uint32_t)index, item->model, item->mesh, item->look);
        rg_map_set(&folding->meshes, (uintptr_t)item->look, index);
    }
    return (int64_t)index;
}

// A mesh of another file stays a link to it, among `fields`.
static void fold_mesh(RgGltfFolding *folding, const RgPlanItem *item, json_t *node, json_t *fields) {
    bool packs = item->mesh && (item->model == folding->model || !item->model->document);
    if (!packs || item->node < 0) {
        json_object_del(node, "skin");
        json_object_del(node, "weights");
        drop_extension(node, "EXT_mesh_gpu_instancing");
    }
    rg_set_index(node, "mesh", packs ? mesh_index(folding, item) : -1);
    if (!packs && (item->mesh || item->mesh_values))
        json_object_set_new(fields, "components", json_pack("[o]", rg_describe_mesh(&folding->describer, item)));
}

static void fold_light_and_camera(RgGltfFolding *folding, const RgPlanItem *item, json_t *node) {
    const RgModel *model = folding->model;
    int32_t light = rg_index_in(rg_gltf_extension(node, "KHR_lights_punctual"), "light"),
            camera = rg_index_in(node, "camera");
    if (!item->light) {
        drop_extension(node, "KHR_lights_punctual");
    } else if (light < 0 || item->light != &model->lights[light]) {
        RgLight scaled = *item->light;
        scaled.intensity *=
            (item->light_scale > 0 ? item->light_scale : rg_doc_level_plan(folding->doc)->text_light_scale) /
            folding->light_scale;
        rg_set_index(rg_gltf_use_extension(&folding->file, node, "KHR_lights_punctual"), "light",
                     rg_gltf_add_light(&folding->file, light, &scaled, item->name));
    }
    if (!item->camera) json_object_del(node, "camera");
    else if (camera < 0 || item->camera != &model->cameras[camera])
        rg_set_index(node, "camera", rg_gltf_add_camera(&folding->file, camera, item->camera, item->name));
}

// What the node's mesh, light and camera give it.
static json_t *data_props(const RgGltfFolding *folding, const json_t *node) {
    const int32_t indices[] = {rg_index_in(node, "mesh"),
                               rg_index_in(rg_gltf_extension(node, "KHR_lights_punctual"), "light"),
                               rg_index_in(node, "camera")};
    const RgGltfList lists[] = {RG_GLTF_MESHES, RG_GLTF_LIGHTS, RG_GLTF_CAMERAS};
    json_t *props = json_object();
    for (size_t i = 0; i < RG_COUNT(lists); i++)
        json_object_update(
            props,
            json_object_get(json_array_get(rg_gltf_list(folding->file.json, lists[i]), (size_t)indices[i]), "extras"));
    return props;
}

// Takes `wanted`, which is what its extras must add to those that it inherits. It keeps any that are still true.
static void fold_props(json_t *node, const json_t *props, json_t *wanted, json_t *fields) {
    json_t *old = json_object_get(node, "extras"), *extras = json_object(), *value;
    const char *name;
    json_object_foreach (old, name, value) {
        json_t *now = json_object_get(wanted, name) ? json_object_get(wanted, name) : json_object_get(props, name);
        if (json_is_null(value) ? !now : now && !json_is_null(now)) json_object_set(extras, name, now ? now : value);
    }
    json_object_foreach (wanted, name, value)
        if (!json_is_null(value) || json_object_get(props, name)) json_object_set(extras, name, value);
        else json_object_set(rg_gltf_object(fields, "props"), name, value);
    if (json_object_size(fields)) {
        json_t *kept = json_pack("{si}", "version", 1);
        json_object_update(kept, fields);
        json_object_set_new(extras, RG_NODE_FIELDS, kept);
    }
    if (json_object_size(extras)) json_object_set(node, "extras", extras);
    else if (json_object_size(old)) json_object_del(node, "extras");
    json_decref(extras);
    json_decref(wanted);
}

static void fold_node(RgGltfFolding *folding, const RgPlanItem *item) {
    json_t *node = rg_folded_node(folding, written_of(folding, item)->node);
    if (*item->name) json_object_set_new(node, "name", json_string(item->name));
    fold_pose(folding, item, node);
    json_t *fields = stays_instance(folding, item) ? rg_describe_overrides(&folding->describer, item) : NULL;
    json_t *props = item->props ? json_copy(item->props) : json_object(), *wanted;
    if (fields) {
        wanted = json_incref(json_object_get(fields, "props"));
        json_object_del(fields, "props");
    } else {
        fields = json_object();
        if (item->is_host) json_object_del(props, "prefab_file");
        // A prefab that is missing must not cost its instance the overrides that it had.
        if (!item->is_host && rg_json_member(props, "prefab_file"))
            json_object_set(
                fields, "overrides",
                json_object_get(json_object_get(json_object_get(node, "extras"), RG_NODE_FIELDS), "overrides"));
        fold_mesh(folding, item, node, fields);
        fold_light_and_camera(folding, item, node);
        json_t *inherited = data_props(folding, node);
        wanted = rg_props_difference(inherited, props);
        json_decref(inherited);
    }
    if (!item->enabled) json_object_set_new(fields, "enabled", json_false());
    fold_props(node, props, wanted, fields);
    json_decref(props);
    json_decref(fields);
}

// Takes `nodes`.
static void set_nodes(json_t *owner, const char *name, json_t *nodes) {
    if (json_array_size(nodes)) json_object_set(owner, name, nodes);
    else if (json_array_size(json_object_get(owner, name))) json_object_del(owner, name);
    json_decref(nodes);
}

static void fold_tree(RgGltfFolding *folding, const RgPlanItem *top) {
    for (const RgPlanItem *item = top; item < folding->items + top->end; item++) {
        if (written_of(folding, item)->node < 0) continue;
        if (written_of(folding, item)->touched) fold_node(folding, item);
        json_t *children = json_array();
        for (const RgPlanItem *child = item + 1; child < folding->items + item->end;
             child = folding->items + child->end)
            if (written_of(folding, child)->node >= 0)
                json_array_append_new(children, json_integer(written_of(folding, child)->node));
        set_nodes(rg_folded_node(folding, written_of(folding, item)->node), "children", children);
    }
}

bool rg_doc_sets_light_units(const RgDoc *doc) {
    RG_EACH (item, rg_doc_level_plan(doc)->items) {
        const char *units = json_string_value(rg_json_member(item->props, "light_units"));
        if (units && !rg_text_matches(units, "auto")) return true;
    }
    return false;
}

static void fold_scene(RgGltfFolding *folding, const RgDocIds *tops, const RgAffine *frame) {
    RgDoc *doc = folding->doc;
    const char *key;
    json_t *entry, *roots = json_array();
    for (int section = RG_EDITS_CHANGE; section <= RG_EDITS_REMOVE; section++)
        json_object_foreach (doc->content.edits[section], key, entry)
            if (!json_is_null(entry)) mark_touched(folding, key);
    RG_EACH (top, *tops) give_nodes(folding, rg_doc_item(doc, *top));
    RG_EACH (top, *tops) {
        const RgPlanItem *item = rg_doc_item(doc, *top);
        fold_tree(folding, item);
        json_array_append_new(roots, json_integer(written_of(folding, item)->node));
        if (!frame) continue;
        RgAffine placed = rg_doc_affine(doc, *top);
        RgPose seen = rg_pose_seen_from(frame, &placed), pose = rg_pose_without(&seen, inner_of(folding, item));
        write_pose(rg_folded_node(folding, written_of(folding, item)->node), &pose, NULL);
    }
    rg_fold_weight_channels(folding);
    RG_EACH (cast, rg_doc_level_plan(doc)->casts) rg_fold_cast(folding, cast);
    if (!folding->whole) json_object_del(folding->file.json, "scenes");
    set_nodes(rg_gltf_default_scene(&folding->file), "nodes", roots);
}

bool rg_doc_fold_gltf(RgDoc *doc, const RgDocIds *roots, const RgAffine *frame, RgBytes *out, RgError *err) {
    const RgModel *model = doc->content.model;
    const RgPlan *plan = rg_doc_level_plan(doc);
    RgGltfFolding folding = {doc,
                             model,
                             rg_doc_items(doc),
                             rg_gltf_file_start(model->document),
                             {doc},
                             RG_NEW(RgWrittenItem, plan->items.count),
                             .whole = !roots};
    folding.light_scale =
        model->light_count ? rg_guess_light_scale(model->lights, model->light_count) : plan->text_light_scale;
    for (uint32_t i = 0; i < plan->items.count; i++) folding.written[i].node = -1;
    RgDocIds tops = {0};
    for (RgDocId at = roots ? 0 : rg_doc_first_child(doc, 0); at; at = rg_doc_next_sibling(doc, at)) RG_PUSH(tops, at);
    fold_scene(&folding, roots ? roots : &tops, frame);
    rg_gltf_prune(&folding.file, roots);
    if (roots) rg_gltf_pack_all(&folding.file, model->document);
    if (!rg_doc_sets_light_units(doc))
        rg_gltf_scale_lights(&folding.file, folding.light_scale / rg_gltf_light_scale(&folding.file));
    bool ok = rg_gltf_file_bytes(&folding.file, roots || rg_gltf_is_binary(model->document), out, doc->path, err);
    // Whatever is written must open again.
    RgModel *trial = ok ? rg_gltf_bytes_decode(doc->path, *out, err) : NULL;
    ok = trial;
    rg_model_release(trial);
    rg_gltf_file_free(&folding.file);
    rg_describer_free(&folding.describer);
    rg_map_free(&folding.meshes);
    free(folding.written);
    free(tops.items);
    return ok;
}
