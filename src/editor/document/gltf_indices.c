// Every place where glTF holds an index, and the two things that change them: pruning and joining.
#include <string.h>

#include "asset/gltf/extensions.h"
#include "base/text.h"
#include "editor/document/fields.h"
#include "editor/document/gltf.h"

// In a path, "*" is every member, and "~" every object at any depth whose name ends in "Texture".
static const struct Reference {
    RgGltfList owner;
    const char *path;
    RgGltfList target;
    bool weak; // It goes if its target does.
} references[] = {
    {RG_GLTF_SCENES, "nodes/*", RG_GLTF_NODES},
    {RG_GLTF_NODES, "children/*", RG_GLTF_NODES},
    {RG_GLTF_NODES, "extensions/MSFT_lod/ids/*", RG_GLTF_NODES},
    {RG_GLTF_NODES, "mesh", RG_GLTF_MESHES},
    {RG_GLTF_NODES, "skin", RG_GLTF_SKINS},
    {RG_GLTF_NODES, "camera", RG_GLTF_CAMERAS},
    {RG_GLTF_NODES, "extensions/KHR_lights_punctual/light", RG_GLTF_LIGHTS},
    {RG_GLTF_NODES, "extensions/EXT_mesh_gpu_instancing/attributes/*", RG_GLTF_ACCESSORS},
    {RG_GLTF_SKINS, "joints/*", RG_GLTF_NODES},
    {RG_GLTF_SKINS, "skeleton", RG_GLTF_NODES, true},
    {RG_GLTF_SKINS, "inverseBindMatrices", RG_GLTF_ACCESSORS},
    {RG_GLTF_MESHES, "primitives/*/attributes/*", RG_GLTF_ACCESSORS},
    {RG_GLTF_MESHES, "primitives/*/indices", RG_GLTF_ACCESSORS},
    {RG_GLTF_MESHES, "primitives/*/targets/*/*", RG_GLTF_ACCESSORS},
    {RG_GLTF_MESHES, "primitives/*/material", RG_GLTF_MATERIALS},
    {RG_GLTF_MESHES, "primitives/*/extensions/KHR_draco_mesh_compression/bufferView", RG_GLTF_VIEWS},
    {RG_GLTF_MESHES, "primitives/*/extensions/KHR_materials_variants/mappings/*/material", RG_GLTF_MATERIALS},
    {RG_GLTF_MESHES, "primitives/*/extensions/KHR_materials_variants/mappings/*/variants/*", RG_GLTF_VARIANTS},
    {RG_GLTF_MATERIALS, "~/index", RG_GLTF_TEXTURES},
    {RG_GLTF_MATERIALS, "extensions/MSFT_lod/ids/*", RG_GLTF_MATERIALS},
    {RG_GLTF_TEXTURES, "source", RG_GLTF_IMAGES},
    {RG_GLTF_TEXTURES, "extensions/*/source", RG_GLTF_IMAGES},
    {RG_GLTF_TEXTURES, "sampler", RG_GLTF_SAMPLERS},
    {RG_GLTF_IMAGES, "bufferView", RG_GLTF_VIEWS},
    {RG_GLTF_ACCESSORS, "bufferView", RG_GLTF_VIEWS},
    {RG_GLTF_ACCESSORS, "sparse/*/bufferView", RG_GLTF_VIEWS},
    {RG_GLTF_VIEWS, "buffer", RG_GLTF_BUFFERS},
    {RG_GLTF_VIEWS, "extensions/*/buffer", RG_GLTF_BUFFERS},
    {RG_GLTF_ANIMATIONS, "channels/*/target/node", RG_GLTF_NODES, true},
    {RG_GLTF_ANIMATIONS, "samplers/*/input", RG_GLTF_ACCESSORS},
    {RG_GLTF_ANIMATIONS, "samplers/*/output", RG_GLTF_ACCESSORS},
    {RG_GLTF_NODES, "extensions/KHR_xmp_json_ld/packet", RG_GLTF_PACKETS},
    {RG_GLTF_MESHES, "extensions/KHR_xmp_json_ld/packet", RG_GLTF_PACKETS},
    {RG_GLTF_MATERIALS, "extensions/KHR_xmp_json_ld/packet", RG_GLTF_PACKETS},
    {RG_GLTF_IMAGES, "extensions/KHR_xmp_json_ld/packet", RG_GLTF_PACKETS},
    {RG_GLTF_ANIMATIONS, "extensions/KHR_xmp_json_ld/packet", RG_GLTF_PACKETS},
};

// With any KHR_materials_ one, those whose indices are all in the table.
static const char understood[] =
    "KHR_lights_punctual, KHR_draco_mesh_compression, KHR_mesh_quantization, KHR_texture_transform, "
    "KHR_texture_basisu, "
    "KHR_meshopt_compression, KHR_animation_pointer, KHR_xmp_json_ld, KHR_node_visibility, EXT_meshopt_compression, "
    "EXT_mesh_gpu_instancing, EXT_texture_webp, EXT_texture_avif, MSFT_lod, MSFT_texture_dds";

typedef struct {
    RgGltfList list;
    uint32_t index;
} Item;

typedef struct Visit {
    int64_t (*see)(struct Visit *visit, RgGltfList list, uint32_t index); // Gives the new index, or -1 to drop it.
    uint32_t counts[RG_GLTF_LIST_COUNT];
    int64_t *values[RG_GLTF_LIST_COUNT]; // By index: whether it is used, or where it goes.
    RG_ARRAY(Item) pending;
} Visit;

static Visit start_visit(const json_t *root) {
    Visit visit = {0};
    for (int list = 0; list < RG_GLTF_LIST_COUNT; list++) {
        visit.counts[list] = (uint32_t)json_array_size(rg_gltf_list(root, list));
        visit.values[list] = RG_NEW(int64_t, visit.counts[list] + 1);
    }
    return visit;
}

static void end_visit(Visit *visit) {
    for (int list = 0; list < RG_GLTF_LIST_COUNT; list++) free(visit->values[list]);
    free(visit->pending.items);
}

// Returns what the value should be: itself, a new reference, or NULL to drop it.
static json_t *walk(Visit *visit, json_t *value, const char *path, RgGltfList target) {
    if (!*path) {
        double old = json_is_number(value) ? json_number_value(value) : -1;
        if (old < 0 || old >= visit->counts[target]) return value;
        int64_t index = visit->see(visit, target, (uint32_t)old);
        return index < 0 ? NULL : index == (int64_t)old ? value : json_integer(index);
    }
    size_t length = strcspn(path, "/");
    const char *rest = path + length + (path[length] == '/'), *name;
    for (size_t i = *path == '*' ? json_array_size(value) : 0; i--;) {
        json_t *member = json_array_get(value, i), *fresh = walk(visit, member, rest, target);
        if (!fresh) json_array_remove(value, i);
        else if (fresh != member) json_array_set_new(value, i, fresh);
    }
    json_t *member;
    void *next;
    json_object_foreach_safe (value, next, name, member) {
        if (*path == '~' && strcmp(name, "extras") != 0) walk(visit, member, path, target);
        bool chosen = *path == '~' ? rg_text_ends_with(name, "Texture")
                                   : *path == '*' || (strncmp(name, path, length) == 0 && !name[length]);
        json_t *fresh = chosen ? walk(visit, member, rest, target) : member;
        if (!fresh) json_object_del(value, name);
        else if (fresh != member) json_object_set_new(value, name, fresh);
    }
    return value;
}

static void walk_item(Visit *visit, RgGltfList list, json_t *item, bool weak_too) {
    for (const struct Reference *each = references; each < references + RG_COUNT(references); each++)
        if (each->owner == list && (weak_too || !each->weak)) walk(visit, item, each->path, each->target);
}

// What a channel animates: a node, or through KHR_animation_pointer an item of any list. `*rest` follows its index.
static bool channel_target(const json_t *channel, Item *out, const char **rest) {
    const json_t *target = json_object_get(channel, "target"), *node = json_object_get(target, "node");
    const char *pointer =
        json_string_value(json_object_get(rg_gltf_extension(target, "KHR_animation_pointer"), "pointer"));
    *rest = NULL;
    for (int list = 0; pointer && *pointer && list < RG_GLTF_LIST_COUNT; list++) {
        size_t length = strlen(rg_gltf_list_path(list));
        if (strncmp(pointer + 1, rg_gltf_list_path(list), length) != 0 || pointer[length + 1] != '/') continue;
        *out = (Item){list, (uint32_t)strtoul(pointer + length + 2, (char **)rest, 10)};
        return true;
    }
    *out = (Item){RG_GLTF_NODES, (uint32_t)json_integer_value(node)};
    return json_is_integer(node);
}

static int64_t see_moved(Visit *visit, RgGltfList list, uint32_t index) {
    return visit->values[list][index];
}

static void move_indices(Visit *visit, json_t *root) {
    visit->see = see_moved;
    size_t index, inner;
    json_t *item, *channel;
    for (int list = 0; list < RG_GLTF_LIST_COUNT; list++)
        json_array_foreach (rg_gltf_list(root, list), index, item) walk_item(visit, list, item, true);
    json_array_foreach (rg_gltf_list(root, RG_GLTF_ANIMATIONS), index, item) {
        json_array_foreach (json_object_get(item, "channels"), inner, channel) {
            Item target;
            const char *rest;
            if (!channel_target(channel, &target, &rest) || !rest || target.index >= visit->counts[target.list])
                continue;
            json_object_set_new(rg_gltf_extension(json_object_get(channel, "target"), "KHR_animation_pointer"),
                                "pointer",
                                json_sprintf("/%s/%d%s", rg_gltf_list_path(target.list),
                                             (int)visit->values[target.list][target.index], rest));
        }
    }
}

static int64_t see_used(Visit *visit, RgGltfList list, uint32_t index) {
    if (!visit->values[list][index]) RG_PUSH(visit->pending, (Item){list, index});
    visit->values[list][index] = 1;
    return index;
}

// `before` may be NULL. What it did not use stays, since this edit is not why nothing uses it.
static Visit find_used(const json_t *root, const Visit *before) {
    Visit visit = start_visit(root);
    visit.see = see_used;
    for (int list = 0; list < RG_GLTF_LIST_COUNT; list++)
        for (uint32_t i = 0; i < visit.counts[list]; i++)
            if (list >= RG_GLTF_BUFFERS || (before && i < before->counts[list] && !before->values[list][i]))
                see_used(&visit, list, i);
    while (visit.pending.count) {
        Item item = visit.pending.items[--visit.pending.count];
        walk_item(&visit, item.list, json_array_get(rg_gltf_list(root, item.list), item.index), false);
    }
    return visit;
}

static int64_t successor_of(const RgGltfFile *file, const Visit *used, RgGltfList list, uint32_t index) {
    uint64_t found;
    return rg_map_get(&file->successors, (uint64_t)list << 32 | index, &found) && used->values[list][found]
               ? (int64_t)found
               : -1;
}

// Returns whether it has any channel left, or never had one.
static bool prune_animation(const RgGltfFile *file, const Visit *used, json_t *animation) {
    json_t *channels = json_object_get(animation, "channels"), *samplers = json_object_get(animation, "samplers"),
           *channel;
    size_t count = json_array_size(channels), index;
    for (index = count; index--;) {
        Item target;
        const char *rest;
        if (channel_target(json_array_get(channels, index), &target, &rest) &&
            target.index < used->counts[target.list] && !used->values[target.list][target.index] &&
            successor_of(file, used, target.list, target.index) < 0)
            json_array_remove(channels, index);
    }
    if (json_array_size(channels) == count) return true;
    json_t *kept = json_array();
    RgMap places = {0};
    json_array_foreach (channels, index, channel) {
        uint64_t old = (uint64_t)json_number_value(json_object_get(channel, "sampler")), place = json_array_size(kept);
        if (!rg_map_get(&places, old, &place)) json_array_append(kept, json_array_get(samplers, old));
        rg_map_set(&places, old, place);
        json_object_set_new(channel, "sampler", json_integer((json_int_t)place));
    }
    rg_map_free(&places);
    json_object_set_new(animation, "samplers", kept);
    return json_array_size(channels);
}

static bool has_unknown_extension(const json_t *root) {
    size_t index;
    json_t *each;
    json_array_foreach (json_object_get(root, "extensionsUsed"), index, each) {
        const char *name = json_string_value(each);
        if (name && strncmp(name, "KHR_materials_", strlen("KHR_materials_")) != 0 && !rg_text_lists(understood, name))
            return true;
    }
    return false;
}

// glTF allows no empty list.
static void drop_list(RgGltfFile *file, RgGltfList list) {
    if (list != RG_GLTF_LIGHTS) {
        json_object_del(file->json, rg_gltf_list_path(list));
        return;
    }
    json_t *extensions = json_object_get(file->json, "extensions");
    json_object_del(extensions, "KHR_lights_punctual");
    if (!json_object_size(extensions)) json_object_del(file->json, "extensions");
    static const char *const declarations[] = {"extensionsUsed", "extensionsRequired"};
    for (size_t i = 0; i < RG_COUNT(declarations); i++) {
        json_t *names = json_object_get(file->json, declarations[i]), *own = json_string("KHR_lights_punctual");
        for (size_t at = json_array_size(names); at--;)
            if (json_equal(json_array_get(names, at), own)) json_array_remove(names, at);
        if (!json_array_size(names)) json_object_del(file->json, declarations[i]);
        json_decref(own);
    }
}

// The first `pinned` keep their indices, used or not.
static void compact(RgGltfFile *file, RgGltfList list, const Visit *used, uint32_t pinned, int64_t *places) {
    json_t *items = rg_gltf_list(file->json, list), *kept = json_array();
    for (uint32_t i = 0; i < used->counts[list]; i++) places[i] = -1;
    for (uint32_t i = 0; i < used->counts[list]; i++) {
        int64_t taker = used->values[list][i] ? i : successor_of(file, used, list, i);
        if (taker < 0 && i < pinned) taker = i;
        if (taker < 0 || places[taker] >= 0) continue;
        places[i] = places[taker] = (int64_t)json_array_size(kept);
        json_array_append(kept, json_array_get(items, (size_t)taker));
    }
    if (json_array_size(kept) < used->counts[list]) {
        file->has_gaps |= list == RG_GLTF_VIEWS;
        json_array_clear(items);
        json_array_extend(items, kept);
        if (!json_array_size(kept)) drop_list(file, list);
    }
    json_decref(kept);
}

void rg_gltf_prune(RgGltfFile *file, bool everything) {
    Visit before = find_used(file->original, NULL), used = find_used(file->json, everything ? NULL : &before);
    json_t *animations = rg_gltf_list(file->json, RG_GLTF_ANIMATIONS);
    for (size_t i = json_array_size(animations); i--;)
        if (!prune_animation(file, &used, json_array_get(animations, i))) json_array_remove(animations, i);
    if (used.counts[RG_GLTF_ANIMATIONS] && !json_array_size(animations)) drop_list(file, RG_GLTF_ANIMATIONS);
    end_visit(&used);
    used = find_used(file->json, everything ? NULL : &before);
    // An extension that is not understood may hold the index of anything.
    bool careful = has_unknown_extension(file->json);
    Visit moves = start_visit(file->json);
    for (int list = 0; list < RG_GLTF_LIST_COUNT; list++)
        compact(file, list, &used, careful && list > RG_GLTF_SKINS ? used.counts[list] : 0, moves.values[list]);
    move_indices(&moves, file->json);
    rg_map_clear(&file->successors);
    end_visit(&moves);
    end_visit(&used);
    end_visit(&before);
}

static void join_declarations(RgGltfFile *file, const RgGltfFile *other, const char *list) {
    size_t index;
    json_t *name;
    json_array_foreach (json_object_get(other->json, list), index, name)
        if (json_is_string(name)) rg_gltf_declare(file, list, json_string_value(name));
}

void rg_gltf_join(RgGltfFile *file, RgGltfFile *other) {
    json_t *roots = rg_gltf_default_scene(other), *item;
    Visit moves = start_visit(other->json);
    for (int list = 0; list < RG_GLTF_LIST_COUNT; list++)
        for (uint32_t i = 0; i < moves.counts[list]; i++)
            moves.values[list][i] = (int64_t)json_array_size(rg_gltf_list(file->json, list)) + i;
    move_indices(&moves, other->json);
    end_visit(&moves);
    size_t index;
    for (int list = 0; list < RG_GLTF_SCENES; list++)
        json_array_foreach (rg_gltf_list(other->json, list), index, item) rg_gltf_append(file, list, json_incref(item));
    RG_EACH (buffer, other->buffers) RG_PUSH(file->buffers, *buffer);
    file->has_gaps |= other->has_gaps;
    json_array_foreach (json_object_get(roots, "nodes"), index, item)
        json_array_append(rg_fields_member(rg_gltf_default_scene(file), "nodes", json_array), item);
    if (json_object_size(json_object_get(other->json, "extensions")))
        json_object_update_missing(rg_gltf_object(file->json, "extensions"),
                                   json_object_get(other->json, "extensions"));
    join_declarations(file, other, "extensionsUsed");
    join_declarations(file, other, "extensionsRequired");
}
