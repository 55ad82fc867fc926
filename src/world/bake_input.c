#include "world/bake_input.h"

#include "base/text.h"
#include "world/animator.h"
#include "world/internal.h"
#include "world/shine.h"
#include "world/transform.h"

static bool is_animated(const RgWorld *world, RgObjectId id) {
    const RgAnimator *animator = world->slots.items[id.slot].animator;
    for (uint32_t bone = 0; animator && bone < rg_animator_bone_count(animator); bone++)
        if (rg_object_same(rg_animator_bone(animator, bone), id)) return true;
    return false;
}

static bool is_left_out(const RgWorld *world, const RgObject *object, RgObjectId root) {
    for (; object && !rg_object_same(object->id, root);
         object = rg_object_get(world, rg_object_parent(world, object->id)))
        if (!object->settings.bake || object->settings.physics.body > RG_BODY_STATIC || object->has_camera ||
            object->settings.physics.trigger || is_animated(world, object->id))
            return true;
    return false;
}

// As the main camera sees it from nearby.
static bool is_drawn(const RgObject *object, const RgObject *camera) {
    const RgObjectSettings *settings = &object->settings;
    const char *layers = camera ? camera->settings.camera_layers : "";
    return object->mesh && object->scene && settings->visible && settings->visible_from == 0 && !object->joints &&
           (!layers[0] || rg_text_lists(layers, settings->render_layer));
}

RgBakeInput rg_bake_input(const RgWorld *world, RgObjectId root) {
    RgObjectIds all = {0};
    if (!root.generation) rg_world_list(world, &all);
    for (RgObjectId at = root; at.generation; at = rg_object_next_under(world, root, at)) RG_PUSH(all, at);
    const RgObject *camera = rg_object_get(world, rg_world_camera(world));
    RgBakeInput input = {0};
    RG_EACH (id, all) {
        const RgObject *object = rg_object_get(world, *id);
        if (!object->active) continue;
        if (object->settings.bake_volume) RG_PUSH(input.bounds, *id);
        if (!(object->mesh || object->has_terrain || object->has_light) || is_left_out(world, object, root)) continue;
        if (is_drawn(object, camera) && !object->settings.bake_volume) RG_PUSH(input.meshes, *id);
        if (object->has_terrain && object->settings.visible) RG_PUSH(input.terrains, *id);
        if (rg_object_shines(object)) RG_PUSH(input.lights, *id);
    }
    free(all.items);
    return input;
}

void rg_bake_input_free(RgBakeInput *input) {
    free(input->meshes.items);
    free(input->terrains.items);
    free(input->lights.items);
    free(input->bounds.items);
}

typedef struct {
    const RgWorld *world;
    RgObjectId root;
    RgMap known; // The hashes of meshes and pictures, by address.
} Hasher;

// Rounded, because math libraries differ in their last digits. The offset keeps round numbers away from the steps.
static uint64_t hash_rounded(uint64_t hash, double number) {
    return rg_hash_number(hash, (uint64_t)llround(fmax(fmin(number * 512 + 0.1234567, 1e18), -1e18)));
}

static uint64_t hash_floats(uint64_t hash, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) hash = hash_rounded(hash, numbers[i]);
    return hash;
}

static uint64_t hash_affine(uint64_t hash, RgAffine affine) {
    hash = hash_rounded(hash_rounded(hash_rounded(hash, affine.origin.x), affine.origin.y), affine.origin.z);
    for (int i = 0; i < 3; i++) hash = hash_floats(hash, affine.basis.col[i].raw, 3);
    return hash;
}

// From local poses, which are the same wherever the root stands.
static uint64_t hash_place(const Hasher *hasher, RgObjectId id) {
    RgAffine affine = {.basis = GLMS_MAT3_IDENTITY_INIT};
    for (; id.generation && !rg_object_same(id, hasher->root); id = rg_object_parent(hasher->world, id)) {
        RgPose pose = rg_transform_local(hasher->world, id);
        RgAffine local = rg_affine_from_pose(&pose);
        affine = rg_affine_mul(&local, &affine);
    }
    return hash_affine(0, affine);
}

static uint64_t hash_mesh(Hasher *hasher, const RgMesh *mesh) {
    uint64_t hash = 0;
    if (!mesh || rg_map_get(&hasher->known, (uintptr_t)mesh, &hash)) return hash;
    for (const RgPrimitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
        hash = rg_hash_bytes(hash, part->indices, part->index_count * sizeof *part->indices);
        hash = rg_hash_bytes(hash, part->positions, part->vertex_count * sizeof *part->positions);
        if (part->colors) hash = rg_hash_bytes(hash, part->colors, part->vertex_count * sizeof *part->colors);
        if (part->uvs[0]) hash = rg_hash_bytes(hash, part->uvs[0], part->vertex_count * sizeof *part->uvs[0]);
    }
    rg_map_set(&hasher->known, (uintptr_t)mesh, hash);
    return hash;
}

static uint64_t hash_map(Hasher *hasher, const RgWorldMaterial *material, RgMapKind kind) {
    const RgTextureUse *use = &material->values.maps[kind];
    if (use->image < 0) return 0;
    const RgImageSource *image = &material->scene->model->images[use->image];
    uint64_t hash = 0;
    if (image->data && !rg_map_get(&hasher->known, (uintptr_t)image, &hash)) {
        hash = rg_hash_bytes(0, image->data, image->size);
        rg_map_set(&hasher->known, (uintptr_t)image, hash);
    }
    float numbers[] = {use->offset.x, use->offset.y, use->scale.x, use->scale.y, use->rotation, (float)use->uv_map};
    return hash_floats(hash, numbers, RG_COUNT(numbers));
}

static uint64_t hash_material(Hasher *hasher, uint32_t index) {
    const RgWorldMaterial *material = rg_material_get(hasher->world, index);
    const RgMaterial *values = &material->values;
    RgVec3 emission = glms_vec3_scale(values->emission, values->emission_strength);
    float numbers[] = {emission.x,           emission.y,           emission.z,    (float)values->alpha_mode,
                       values->alpha_cutoff, values->transmission, values->unlit, material->settings.water.on};
    uint64_t hash =
        rg_hash_number(hash_map(hasher, material, RG_MAP_COLOR), hash_map(hasher, material, RG_MAP_EMISSION));
    return hash_floats(hash_floats(hash, values->color.raw, 4), numbers, RG_COUNT(numbers));
}

static uint64_t hash_drawn(Hasher *hasher, const RgObject *object) {
    uint64_t hash = rg_hash_number(hash_place(hasher, object->id), hash_mesh(hasher, object->mesh));
    for (uint32_t i = 0; i < object->mesh->primitive_count; i++)
        hash = rg_hash_number(hash, hash_material(hasher, rg_object_material(object, i)));
    for (uint32_t i = 0; i < object->copy_count; i++) hash = hash_affine(hash, rg_affine_from_pose(&object->copies[i]));
    return rg_hash_number(hash_floats(hash, object->settings.tint.raw, 3), object->settings.cast_shadow);
}

// Its layers' pictures count by name, to spare a level's start their decoding.
static uint64_t hash_terrain(const Hasher *hasher, const RgObject *object) {
    const RgTerrain *terrain = rg_terrain_of(hasher->world, object->id);
    const RgTerrainSettings *settings = &object->settings.terrain;
    size_t count = (size_t)terrain->heights->columns * (size_t)terrain->heights->rows;
    uint64_t hash = rg_hash_bytes(hash_place(hasher, object->id), terrain->heights->samples, count * sizeof(uint16_t));
    if (terrain->paint) hash = rg_hash_bytes(hash, terrain->paint, count * sizeof *terrain->paint);
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++)
        hash = hash_floats(rg_hash_text(hash, settings->layers[i].picture), rg_terrain_layer_color(settings, i).raw, 3);
    float numbers[] = {settings->size, settings->height, (float)settings->cliff_layer, settings->cliff_slope};
    return hash_floats(hash_floats(hash, object->settings.tint.raw, 3), numbers, RG_COUNT(numbers));
}

static uint64_t hash_light(const Hasher *hasher, const RgObject *object) {
    const RgLight *light = &object->light;
    RgVec3 color = rg_shine_of(hasher->world, object, (RgPoint){0}).light;
    float numbers[] = {color.x,
                       color.y,
                       color.z,
                       (float)light->kind,
                       light->range,
                       light->inner_angle,
                       light->outer_angle,
                       object->settings.cast_shadow};
    return hash_floats(hash_place(hasher, object->id), numbers, RG_COUNT(numbers));
}

uint64_t rg_bake_fingerprint(const RgWorld *world, RgObjectId root) {
    RgBakeInput input = rg_bake_input(world, root);
    Hasher hasher = {world, root};
    // A sum, so that the order and the names of objects do not matter.
    uint64_t sum = 0;
    RG_EACH (id, input.meshes) sum += hash_drawn(&hasher, rg_object_get(world, *id));
    RG_EACH (id, input.terrains) sum += hash_terrain(&hasher, rg_object_get(world, *id));
    RG_EACH (id, input.lights) sum += hash_light(&hasher, rg_object_get(world, *id));
    RG_EACH (id, input.bounds)
        sum += rg_hash_number(hash_place(&hasher, *id), hash_mesh(&hasher, rg_object_get(world, *id)->mesh));
    const RgEnvironment *environment = &world->environment;
    float settings[] = {environment->bake_spacing, (float)environment->bake_probes, environment->bake_quality};
    if (!root.generation) sum += hash_floats(0, settings, RG_COUNT(settings));
    rg_map_free(&hasher.known);
    rg_bake_input_free(&input);
    return sum;
}
