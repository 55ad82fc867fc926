#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "world/internal.h"

// In `own_materials`, for a primitive that has no copy of its own.
#define SHARED UINT32_MAX

// Takes the reference to `material.props`.
static uint32_t add(RgWorld *world, RgWorldMaterial material) {
    uint32_t index = world->materials.count;
    if (world->free_materials.count) index = world->free_materials.items[--world->free_materials.count];
    else RG_RESIZE(world->materials, index + 1);
    material.revision = world->materials.items[index].revision + 1;
    material.birth = ++world->last_material_birth;
    world->materials.items[index] = material;
    world->materials_changed |= world->water || material.settings.water.on;
    return index;
}

static uint32_t add_copy(RgWorld *world, uint32_t index) {
    json_incref(world->materials.items[index].props);
    return add(world, world->materials.items[index]);
}

static void release(RgWorld *world, uint32_t index) {
    RgWorldMaterial *material = &world->materials.items[index];
    json_decref(material->props);
    world->materials_changed |= material->settings.water.on;
    *material = (RgWorldMaterial){.revision = material->revision + 1};
    RG_PUSH(world->free_materials, index);
}

static RgMaterial authored(const RgScene *scene, uint32_t place) {
    return place < scene->model->material_count ? scene->model->materials[place] : rg_material_default();
}

static RgWhere where_is(const RgWorldMaterial *material) {
    return (RgWhere){.file = material->scene->model->path, .object = material->values.name};
}

void rg_materials_load(RgWorld *world, RgScene *scene) {
    const RgModel *model = scene->model;
    scene->materials = RG_NEW(uint32_t, model->material_count + 1);
    for (uint32_t i = 0; i <= model->material_count; i++) {
        RgWorldMaterial material = {.values = authored(scene, i), .scene = scene, .props = json_object()};
        rg_schema_reset(&rg_material_schema, &material.settings);
        rg_schema_load(&rg_material_schema, material.values.extras, &material.settings, material.props,
                       where_is(&material), world->report);
        scene->materials[i] = add(world, material);
    }
}

void rg_materials_unload(RgWorld *world, RgScene *scene) {
    for (uint32_t i = 0; i <= scene->model->material_count; i++) release(world, scene->materials[i]);
    free(scene->materials);
}

void rg_materials_copy_own(RgWorld *world, const RgObject *original, RgObject *copy) {
    if (!original->own_materials) return;
    copy->own_materials = RG_NEW(uint32_t, original->mesh->primitive_count);
    for (uint32_t i = 0; i < original->mesh->primitive_count; i++)
        copy->own_materials[i] =
            original->own_materials[i] == SHARED ? SHARED : add_copy(world, original->own_materials[i]);
}

void rg_materials_release_own(RgWorld *world, RgObject *object) {
    for (uint32_t i = 0; object->own_materials && i < object->mesh->primitive_count; i++)
        if (object->own_materials[i] != SHARED) release(world, object->own_materials[i]);
    free(object->own_materials);
}

uint32_t rg_material_count(const RgWorld *world) {
    return world->materials.count;
}

const RgWorldMaterial *rg_material_get(const RgWorld *world, uint32_t index) {
    return &world->materials.items[index];
}

bool rg_material_find(const RgWorld *world, const char *name, uint32_t *index) {
    RG_EACH (scene, world->scenes) {
        for (uint32_t i = 0; i < (*scene)->model->material_count; i++) {
            *index = (*scene)->materials[i];
            if (strcmp((*scene)->model->materials[i].name, name) == 0) return true;
        }
    }
    return false;
}

RgMaterial *rg_material_edit(RgWorld *world, uint32_t index) {
    world->materials.items[index].revision++;
    return &world->materials.items[index].values;
}

bool rg_material_set_prop(RgWorld *world, uint32_t index, const char *name, const json_t *value, RgError *err) {
    RgWorldMaterial *material = &world->materials.items[index];
    material->revision++;
    world->materials_changed = true;
    return rg_schema_set(&rg_material_schema, name, value, &material->settings, &material->props, where_is(material),
                         err);
}

// Gives the scene that has the primitive's shared material, and its place among that scene's.
static const RgScene *find_shared(const RgObject *object, uint32_t primitive, uint32_t *place) {
    *place = primitive;
    if (object->look) return object->look;
    const RgModel *model = object->scene->model;
    const RgPrimitive *part = &object->mesh->primitives[primitive];
    int32_t chosen = part->material;
    for (uint32_t i = 0; part->variant_materials && object->settings.variant[0] && i < model->variant_count; i++)
        if (rg_text_matches(object->settings.variant, model->variants[i])) chosen = part->variant_materials[i];
    *place = chosen < 0 ? model->material_count : (uint32_t)chosen;
    return object->scene;
}

uint32_t rg_object_material(const RgObject *object, uint32_t primitive) {
    if (object->own_materials && object->own_materials[primitive] != SHARED) return object->own_materials[primitive];
    uint32_t place;
    const RgScene *scene = find_shared(object, primitive, &place);
    return scene->materials[place];
}

uint32_t rg_object_own_material(RgWorld *world, RgObjectId id, uint32_t primitive) {
    RgObject *object = rg_object_edit(world, id, 0);
    if (!object->own_materials) {
        object->own_materials = RG_NEW(uint32_t, object->mesh->primitive_count);
        for (uint32_t i = 0; i < object->mesh->primitive_count; i++) object->own_materials[i] = SHARED;
    }
    if (object->own_materials[primitive] == SHARED) {
        object->own_materials[primitive] = add_copy(world, rg_object_material(object, primitive));
        rg_world_mark(world, id.slot, RG_CHANGE_LOOK);
    }
    return object->own_materials[primitive];
}

// Gives `fresh` each value of `live` that the author left alone between the versions `was` and `is`.
static void carry_changes(RgWorld *world, uint32_t live_index, RgMaterial was, RgMaterial is, uint32_t fresh_index) {
    const RgWorldMaterial *live = &world->materials.items[live_index];
    RgMaterial *fresh = &world->materials.items[fresh_index].values;
    if (glms_vec4_eqv(was.color, is.color)) fresh->color = live->values.color;
    if (glms_vec3_eqv(was.emission, is.emission)) fresh->emission = live->values.emission;
    if (was.emission_strength == is.emission_strength) fresh->emission_strength = live->values.emission_strength;
    if (was.roughness == is.roughness) fresh->roughness = live->values.roughness;
    if (was.metallic == is.metallic) fresh->metallic = live->values.metallic;
    const char *name;
    json_t *value;
    json_object_foreach (live->props, name, value) {
        const json_t *before = rg_json_member(was.extras, name), *after = rg_json_member(is.extras, name);
        if (before == after || json_equal(before, after))
            rg_material_set_prop(world, fresh_index, name, value, &(RgError){0});
    }
}

static void swap_indices(RgWorld *world, uint32_t *a, uint32_t *b) {
    RgWorldMaterial *first = &world->materials.items[*a], *second = &world->materials.items[*b];
    RgWorldMaterial was_first = *first, was_second = *second;
    *first = was_second;
    *second = was_first;
    first->birth = was_first.birth;
    second->birth = was_second.birth;
    first->revision = was_first.revision + 1;
    second->revision = was_second.revision + 1;
    uint32_t index = *a;
    *a = *b;
    *b = index;
}

// Of the material's name and how many before it have that name.
static uint64_t identify(RgMap *counts, const RgScene *scene, uint32_t place) {
    uint64_t key = rg_hash_text(place == scene->model->material_count, authored(scene, place).name), count = 0;
    rg_map_get(counts, key, &count);
    rg_map_set(counts, key, count + 1);
    return rg_hash_number(key, count);
}

void rg_materials_succeed(RgWorld *world, RgScene *old, RgScene *fresh) {
    RgMap counts = {0}, places = {0};
    for (uint32_t i = 0; i <= old->model->material_count; i++) rg_map_set(&places, identify(&counts, old, i), i);
    rg_map_clear(&counts);
    for (uint32_t i = 0; i <= fresh->model->material_count; i++) {
        uint64_t was;
        if (!rg_map_get(&places, identify(&counts, fresh, i), &was)) continue;
        carry_changes(world, old->materials[was], authored(old, (uint32_t)was), authored(fresh, i),
                      fresh->materials[i]);
        swap_indices(world, &old->materials[was], &fresh->materials[i]);
    }
    world->materials_changed = true;
    rg_map_free(&counts);
    rg_map_free(&places);
}

void rg_materials_carry_own(RgWorld *world, RgObject *before, RgObject *object) {
    uint32_t count = before->own_materials && object->mesh ? object->mesh->primitive_count : 0;
    for (uint32_t i = 0; i < count && i < before->mesh->primitive_count; i++) {
        if (before->own_materials[i] == SHARED) continue;
        uint32_t was, is;
        const RgScene *old = find_shared(before, i, &was), *fresh = find_shared(object, i, &is);
        carry_changes(world, before->own_materials[i], authored(old, was), authored(fresh, is),
                      rg_object_own_material(world, object->id, i));
    }
    rg_materials_release_own(world, before);
}
