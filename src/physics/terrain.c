// A terrain's body, and what stands on it when it changes.
#include "world/terrain.h"

#include "physics/jolt/terrain.h"
#include "physics/state.h"

// Meters. Jolt pushes out by itself what is buried less deeply than this.
static const float shallow = 0.02F;

const RgJoltShape *rg_collider_terrain(RgColliders *colliders, const RgWorld *world, const RgObject *object,
                                       RgMat3 stretch) {
    const RgBodySettings *settings = &object->settings.physics;
    if (settings->trigger || (settings->body != RG_BODY_NONE && settings->body != rg_body_kind(object)))
        rg_report(rg_world_report(world), RG_WARNING, rg_object_where(object),
                  "a terrain is solid, and static or kinematic; remove its %s property",
                  settings->trigger ? "trigger" : "body");
    const RgTerrain *terrain = rg_terrain_of(world, object->id);
    RgVec3 corner = rg_terrain_bounds(terrain).min;
    RgAffine on_object =
        rg_affine_from_pose(&(RgPose){{corner.x, 0, corner.z},
                                      rg_quat(0, 0, 0, 1),
                                      {{terrain->spacing, terrain->height / RG_HEIGHT_TOP, terrain->spacing}}});
    RgAffine to_body = rg_affine_mul(&(RgAffine){.basis = stretch}, &on_object);
    rg_jolt_shape_release(colliders->terrain);
    colliders->terrain = NULL;
    if (glms_vec3_norm(rg_box_half_size(rg_box_place(rg_terrain_bounds(terrain), &(RgAffine){.basis = stretch},
                                                     (RgPoint){0}))) <= RG_MAX_COLLIDER_SIZE)
        colliders->terrain = rg_jolt_terrain(terrain->heights, &to_body);
    else
        rg_report(rg_world_report(world), RG_PROBLEM, rg_object_where(object),
                  "its collider reaches more than %d km, so it gets none; check its scale",
                  RG_MAX_COLLIDER_SIZE / 1000);
    return colliders->terrain;
}

// A place that is never below the surface while the body rests on it.
static RgPoint underside_of(const RgPhysics *physics, const RgBody *body) {
    RgVec3 place = body->character ? body->pose.position : rg_jolt_body_center_of_mass(physics->jolt, body->jolt);
    place.y += body->character ? body->standing.min.y : -rg_jolt_shape_inner_radius(body->options.shape);
    return rg_from_space(body->space, place);
}

static void lift_onto(RgPhysics *physics, const RgTerrain *terrain, uint32_t layer, RgTerrainChange change) {
    RgTerrainFrame frame = rg_terrain_frame(physics->world, terrain);
    double rise = change.rise * RG_HEIGHT_TOP * frame.axes[1].y;
    RgTerrainRect rect = change.heights;
    RG_EACH (slot, physics->slots) {
        const RgBody *body = slot->body;
        if (!body || body->options.ghost || (body->kind != RG_BODY_DYNAMIC && !body->character) ||
            !(physics->layers.meets[layer] >> body->options.layer & 1))
            continue;
        RgPoint underside = underside_of(physics, body);
        RgTerrainHit ground;
        if (!rg_terrain_ground(terrain, &frame, underside.x, underside.z, &ground) || ground.on_map.x < rect.x - 1 ||
            ground.on_map.x > rect.x + rect.width || ground.on_map.z < rect.z - 1 ||
            ground.on_map.z > rect.z + rect.depth)
            continue;
        // What lies deeper than the ground rose was under it already, in a cellar or a cave.
        float depth = (float)(ground.point.y - underside.y);
        if (depth > shallow && depth < rise + 5 * shallow)
            rg_transform_set_position(physics->world, body->id, rg_point_add(body->seen.origin, rg_vec3(0, depth, 0)));
    }
}

void rg_lift_buried_bodies(RgPhysics *physics) {
    RG_EACH (terrain, *rg_world_terrains(physics->world)) {
        RgBody *body = rg_body_of(physics, (*terrain)->id);
        if (!body || body->terrain_serial == (*terrain)->serial) continue;
        RgTerrainChange change = rg_terrain_changes_since(*terrain, body->terrain_serial);
        if (body->terrain_serial && change.rise > 0) lift_onto(physics, *terrain, body->options.layer, change);
        body->terrain_serial = (*terrain)->serial;
    }
}
