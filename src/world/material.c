#include <string.h>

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
    world->materials.items[index] = material;
    world->materials_changed |= material.settings.water.on;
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

static RgWhere where_is(const RgWorldMaterial *material) {
    return (RgWhere){.file = material->scene->model->path, .object = material->values.name};
}

void rg_materials_load(RgWorld *world, RgScene *scene) {
    const RgModel *model = scene->model;
    scene->materials = RG_NEW(uint32_t, model->material_count + 1);
    for (uint32_t i = 0; i <= model->material_count; i++) {
        RgWorldMaterial material = {.values = i < model->material_count ? model->materials[i] : rg_material_default(),
                                    .scene = scene,
                                    .props = json_object()};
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

uint32_t rg_object_material(const RgObject *object, uint32_t primitive) {
    if (object->own_materials && object->own_materials[primitive] != SHARED) return object->own_materials[primitive];
    const RgModel *model = object->scene->model;
    const RgPrimitive *part = &object->mesh->primitives[primitive];
    int32_t chosen = part->material;
    for (uint32_t i = 0; part->variant_materials && object->settings.variant[0] && i < model->variant_count; i++)
        if (rg_text_matches(object->settings.variant, model->variants[i])) chosen = part->variant_materials[i];
    return object->scene->materials[chosen < 0 ? model->material_count : (uint32_t)chosen];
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
