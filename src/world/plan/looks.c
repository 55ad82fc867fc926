// A mesh component: finds its mesh, and makes the materials that it changes.
#include <string.h>

#include "asset/game_file.h"
#include "asset/shapes.h"
#include "base/text.h"
#include "world/plan/planner.h"
#include "world/settings.h"

typedef struct {
    RgModel *model;
    const RgMesh *mesh;
} FoundMesh;

static FoundMesh find_shape(RgPlanner *planner, const char *name) {
    for (uint32_t i = 0; rg_shape_names[i]; i++) {
        if (!rg_text_matches(name, rg_shape_names[i])) continue;
        uint64_t recipe = rg_hash_number('s', i);
        RgModel *model = rg_planner_reuse(planner, recipe);
        if (!model) model = rg_planner_keep(planner, rg_shape_model(i), recipe);
        return (FoundMesh){model, model->meshes};
    }
    return (FoundMesh){0};
}

// Objects come before meshes, since their names are the ones that Blender shows.
static const RgMesh *find_in_model(const RgModel *model, const char *part, RgWhere where, RgError *err) {
    if (!part && model->mesh_count == 1) return model->meshes;
    RgSpelling spelling = {.typed = part ? part : ""};
    const RgMesh *loose = NULL;
    for (uint32_t i = 0; part && i < model->node_count + model->mesh_count; i++) {
        int32_t mesh = i < model->node_count ? model->nodes[i].mesh : (int32_t)(i - model->node_count);
        if (mesh < 0) continue;
        const char *name = i < model->node_count ? model->nodes[i].name : model->meshes[mesh].name;
        if (strcmp(name, part) == 0) return &model->meshes[mesh];
        if (!loose && rg_text_matches(part, name)) loose = &model->meshes[mesh];
        rg_spelling_offer(&spelling, name);
    }
    int32_t numbered = part ? rg_part_index(part, model->mesh_count) : -1;
    if (numbered >= 0) return &model->meshes[numbered];
    if (spelling.best)
        rg_fail(err, where, "%s has no mesh \"%s\"; did you mean \"%s\"?", model->path, part, spelling.best);
    else if (part) rg_fail(err, where, "%s has no mesh \"%s\"; name one of its objects after the #", model->path, part);
    else
        rg_fail(err, where, "%s has %u meshes; name one after a #, or use the whole file as a prefab", model->path,
                model->mesh_count);
    return loose;
}

static FoundMesh find_in_file(RgPlanner *planner, const char *name, RgWhere where) {
    const char *mark = strchr(name, '#');
    char *file_name = rg_format("%.*s", mark ? (int)(mark - name) : (int)strlen(name), name);
    const RgSceneFile *file = rg_planner_find_file(planner, file_name, where);
    free(file_name);
    if (!file) return (FoundMesh){0};
    RgError why;
    if (!file->model) rg_fail(&why, where, "%s is a text scene, not a mesh; use it as a prefab", file->path);
    const RgMesh *mesh = file->model ? find_in_model(file->model, mark ? mark + 1 : NULL, where, &why) : NULL;
    if (!mesh) rg_planner_lacks(planner, &why);
    return (FoundMesh){mesh ? file->model : NULL, mesh};
}

static FoundMesh find_mesh(RgPlanner *planner, const char *name, RgWhere where) {
    uint64_t key = rg_hash_text(rg_hash_number('g', (uintptr_t)where.file), name);
    FoundMesh *found = rg_map_get_pointer(&planner->remembered, key);
    if (found) return *found;
    found = RG_ARENA_NEW(&planner->scratch, FoundMesh, 1);
    *found = find_shape(planner, name);
    if (!found->mesh) *found = find_in_file(planner, name, where);
    rg_map_set_pointer(&planner->remembered, key, found);
    return *found;
}

typedef struct {
    RgPlanner *planner;
    RgWhere where;
    RgModel *look;
    RgImageSource *images;
} Styling;

// Gives its index among the look's images, or -1.
static int32_t add_picture(Styling *styling, const char *name) {
    RgModel *look = styling->look;
    RgImageSource read;
    RgError why;
    bool ok = rg_game_picture_read(styling->planner->source->game, name, false, styling->where, &read, &why) &&
              rg_image_check(&read, RG_MAX_IMAGE_SIDE, &why);
    if (ok) {
        rg_stamped_files_add(&look->files, read.name);
        uint8_t *bytes = memcpy(rg_arena_alloc(&look->arena, read.size, 1), read.data, read.size);
        styling->images[look->image_count] =
            (RgImageSource){rg_arena_copy_text(&look->arena, read.name), bytes, read.size};
    } else {
        RG_PUSH(look->files, (RgStampedFile){rg_copy_text(""), 1}); // Never up to date, so that a reload looks again.
        rg_planner_lacks(styling->planner, &why);
    }
    rg_game_picture_free(&read);
    return ok ? (int32_t)look->image_count++ : -1;
}

// The engine's own material properties, and any other name, which may be a shader's uniform.
static json_t *material_props(RgModel *look, const RgMaterial *base, const json_t *values) {
    json_t *props = base->extras ? json_copy(base->extras) : json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)values, name, value) {
        if (strcmp(name, "uniforms") == 0) json_object_update(props, value);
        else if (rg_schema_find(&rg_material_schema, name) && !json_is_null(value)) json_object_set(props, name, value);
    }
    json_array_append_new(look->kept, props);
    return props;
}

static RgMaterial restyle(Styling *styling, RgMaterial base, const json_t *values) {
    RgLookValues fields = {.material = base, .texture_scale = 1};
    json_t *given = json_object();
    rg_component_store(&rg_look_schema, values, &fields, given);
    RgMaterial *material = &fields.material;
    if (!json_object_get(given, "alpha") && material->color.w < 1 && base.color.w == 1)
        material->alpha_mode = RG_ALPHA_BLEND;
    if (!json_object_get(given, "color") && fields.pictures[RG_MAP_COLOR] && base.maps[RG_MAP_COLOR].image < 0)
        material->color = glms_vec4(glms_vec3_one(), material->color.w);
    for (int kind = 0; kind < RG_MAP_COUNT; kind++) {
        RgTextureUse *map = &material->maps[kind];
        const char *picture = fields.pictures[kind];
        if (picture) map->image = *picture ? add_picture(styling, picture) : -1;
        map->scale = glms_vec2_scale(map->scale, fields.texture_scale);
    }
    material->extras = material_props(styling->look, &base, values);
    json_decref(given);
    return *material;
}

static RgModel *make_look(RgPlanner *planner, const RgDraft *draft, const json_t *values) {
    const RgPlanItem *item = &draft->item;
    const RgModel *source = item->model;
    RgModel *look = rg_model_create(item->file);
    uint32_t count = look->material_count = item->mesh->primitive_count;
    RgMaterial *materials = RG_ARENA_NEW(&look->arena, RgMaterial, count);
    Styling styling = {planner, rg_draft_where(draft), look,
                       RG_ARENA_NEW(&look->arena, RgImageSource, source->image_count + (size_t)count * RG_MAP_COUNT)};
    look->source = rg_model_retain(item->model);
    look->kept = json_array();
    look->materials = materials;
    look->images = styling.images;
    for (; look->image_count < source->image_count; look->image_count++)
        styling.images[look->image_count] = source->images[look->image_count];
    for (uint32_t i = 0; i < count; i++) {
        int32_t index = item->mesh->primitives[i].material;
        RgMaterial base = index < 0 ? rg_material_default() : source->materials[index];
        json_t *own = json_copy((json_t *)values);
        json_object_update(own, json_object_get(json_object_get(values, "materials"), base.name));
        materials[i] = restyle(&styling, base, own);
        json_decref(own);
    }
    return look;
}

// The same for any order of an object's members.
static uint64_t hash_value(const json_t *value) {
    uint64_t hash = rg_hash_number('j', json_typeof(value));
    if (json_is_string(value)) return rg_hash_text(hash, json_string_value(value));
    if (json_is_number(value)) return rg_hash_bytes(hash, &(double){json_number_value(value)}, sizeof(double));
    for (size_t i = 0; i < json_array_size(value); i++)
        hash = rg_hash_number(hash, hash_value(json_array_get(value, i)));
    const char *name;
    json_t *member;
    json_object_foreach ((json_t *)value, name, member) hash += rg_hash_text(hash_value(member), name);
    return hash;
}

void rg_draft_choose_mesh(RgPlanner *planner, RgDraft *draft) {
    RgPlanItem *item = &draft->item;
    const char *name = rg_props_text(draft->values[RG_HOME_MESH], "mesh");
    if (name) {
        FoundMesh found = find_mesh(planner, name, rg_draft_where(draft));
        if (found.mesh != item->mesh) item->node = item->cast = -1;
        item->model = found.model;
        item->mesh = found.mesh;
    } else if (!item->mesh && !planner->plan->incomplete) {
        rg_report(planner->report, RG_PROBLEM, rg_draft_where(draft),
                  "its MeshRenderer has no mesh; set \"mesh\" to a shape such as \"cube\", or to \"FILE.glb#NAME\"");
    }
    uint64_t changes = 0;
    json_t *value;
    json_object_foreach (draft->values[RG_HOME_MESH], name, value)
        if (strcmp(name, "mesh") != 0) changes += rg_hash_text(hash_value(value), name);
    if (!item->mesh || !changes) return;
    // A look holds its source, so no other mesh can have this address while it is known.
    uint64_t recipe = rg_hash_number(rg_hash_number('l', (uintptr_t)item->mesh), changes);
    item->look = rg_planner_reuse(planner, recipe);
    if (item->look) return;
    json_t *values = json_copy(draft->values[RG_HOME_MESH]);
    json_object_del(values, "mesh");
    item->look = rg_planner_keep(planner, make_look(planner, draft, values), recipe);
    json_decref(values);
}
