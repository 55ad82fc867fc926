// The materials in a world: the models' own, as scripts have changed them. Each has an index that stays valid
// while its scene has users.
#pragma once
#include "world/world.h"

typedef struct {
    RgMaterial values;
    RgMaterialSettings settings;
    RgScene *scene;    // NULL while the index is free.
    json_t *props;     // Its custom properties.
    uint32_t revision; // Rises with each change.
    uint32_t birth;    // Differs from that of every other material that has had its index. A reload keeps it.
} RgWorldMaterial;

uint32_t rg_material_count(const RgWorld *world);
const RgWorldMaterial *rg_material_get(const RgWorld *world, uint32_t index);
// The earliest of this name. Returns false if there is none.
bool rg_material_find(const RgWorld *world, const char *name, uint32_t *index);
// For changing `values`. Every object that uses the material follows.
RgMaterial *rg_material_edit(RgWorld *world, uint32_t index);
// Sets any custom property. One of the engine's own is checked and takes effect.
bool rg_material_set_prop(RgWorld *world, uint32_t index, const char *name, const json_t *value, RgError *err);

// What a primitive of the object's mesh is drawn with: its own copy, else its look's, else its variant's, else the
// model's. The object must come from a scene.
uint32_t rg_object_material(const RgObject *object, uint32_t primitive);
// The same, after giving the object a copy of its own if it had none. The copy goes when the object does.
uint32_t rg_object_own_material(RgWorld *world, RgObjectId id, uint32_t primitive);
