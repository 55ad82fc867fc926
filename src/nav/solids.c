// Which bodies shape the mesh. One that keeps moving is left out until it has come to rest.
#include "nav/state.h"
#include "world/object.h"
#include "world/terrain.h"
#include "world/transform.h"

enum { STEPS_TO_REST = 15 };
static const float least_move = 0.03F;   // Meters. What moves less has only trembled.
static const float least_debris = 0.35F; // Meters. A smaller loose thing is kicked aside or stepped over.

static bool is_loose(const RgObject *object) {
    return rg_body_kind(object) == RG_BODY_DYNAMIC;
}

static bool counts(const RgWorld *world, const RgObject *object) {
    if (!object || !object->active) return false;
    if (object->settings.nav.role != RG_NAV_OBSTACLE &&
        (!rg_object_is_physical(object) || rg_object_is_trigger(object)))
        return false;
    if (rg_object_is_physical(object) && rg_collider_owner(world, object).generation) return false;
    for (const RgObject *at = object; at; at = rg_object_get(world, rg_object_parent(world, at->id)))
        if (at->settings.nav.agent || at->settings.physics.body == RG_BODY_CHARACTER ||
            at->settings.nav.role == RG_NAV_IGNORE)
            return false;
    return true;
}

static void take_out(RgNav *nav, RgNavSolid *solid) {
    if (solid->present) rg_nav_invalidate(nav, solid->area);
    solid->present = false;
}

void rg_nav_drop_solid(RgNav *nav, uint32_t slot) {
    RgNavSolid *solid = nav->records.items[slot].solid;
    if (!solid) return;
    take_out(nav, solid);
    nav->solids.items[nav->solids.count - 1]->index = solid->index;
    RG_SWAP_REMOVE(nav->solids, solid->index);
    nav->records.items[slot].solid = NULL;
    free(solid->pieces.items);
    free(solid);
}

static RgNavArea area_of(RgPoint origin, RgBox box) {
    return (RgNavArea){rg_point_add(origin, box.min), rg_point_add(origin, box.max)};
}

// Reads its pieces into the scratch list, and sums them up.
static uint64_t read_shape(RgNav *nav, const RgObject *object) {
    uint64_t signature = rg_hash_number(object->settings.nav.role, object->has_terrain);
    nav->pieces.count = 0;
    if (object->has_terrain) {
        RgBox bounds = rg_terrain_bounds(rg_terrain_of(nav->world, object->id));
        return rg_hash_bytes(signature, &bounds, sizeof bounds);
    }
    if (!rg_collider_pieces(nav->world, object, glms_mat3_identity(), rg_box_empty(), &nav->pieces))
        nav->pieces.count = 0;
    RG_EACH (piece, nav->pieces) {
        signature = rg_hash_number(signature, piece->kind + (piece->mesh ? piece->mesh->fingerprint : 0));
        signature = rg_hash_bytes(signature, &piece->bounds, sizeof piece->bounds);
        signature = rg_hash_bytes(signature, &piece->place.origin, sizeof piece->place.origin);
        signature = rg_hash_bytes(signature, &piece->place.basis, sizeof piece->place.basis);
    }
    return signature;
}

// From the scratch list. Returns the box around them.
static RgBox keep_pieces(const RgNav *nav, RgNavSolid *solid) {
    RgAffine turn = {.basis = solid->place.basis};
    RgBox all = rg_box_empty();
    solid->pieces.items = rg_resize(solid->pieces.items, nav->pieces.count + 1, sizeof(RgNavPiece));
    solid->pieces.count = solid->pieces.capacity = nav->pieces.count;
    for (uint32_t i = 0; i < nav->pieces.count; i++) {
        RgPiece piece = nav->pieces.items[i];
        piece.place = rg_affine_mul(&turn, &piece.place);
        solid->pieces.items[i] = (RgNavPiece){piece, rg_box_place(piece.bounds, &piece.place, (RgPoint){0})};
        all = rg_box_join(all, solid->pieces.items[i].box);
    }
    return all;
}

static void put_in(RgNav *nav, RgNavSolid *solid, const RgObject *object) {
    solid->place = rg_transform_affine(nav->world, object->id);
    solid->signature = read_shape(nav, object);
    solid->obstacle = object->settings.nav.role == RG_NAV_OBSTACLE;
    solid->is_terrain = object->has_terrain;
    RgBox box = keep_pieces(nav, solid);
    if (object->has_terrain) {
        const RgTerrain *terrain = rg_terrain_of(nav->world, object->id);
        box = rg_box_place(rg_terrain_bounds(terrain), &solid->place, solid->place.origin);
        solid->terrain_serial = terrain->serial;
    }
    if (rg_box_is_empty(box)) return;
    solid->area = area_of(solid->place.origin, box);
    solid->present = !is_loose(object) || solid->obstacle || box.max.y - box.min.y >= least_debris;
    if (solid->present) rg_nav_invalidate(nav, solid->area);
}

static bool has_moved(const RgNavSolid *solid, const RgAffine *now) {
    float reach = fmaxf(glms_vec3_norm(rg_point_sub(solid->area.max, solid->area.min)), 1);
    float moved = glms_vec3_norm(rg_point_sub(now->origin, solid->place.origin));
    for (int axis = 0; axis < 3; axis++)
        moved += reach * glms_vec3_distance(now->basis.col[axis], solid->place.basis.col[axis]) /
                 fmaxf(glms_vec3_norm(now->basis.col[axis]), 1e-6F);
    return moved > least_move;
}

static void wait_for_rest(RgNav *nav, RgNavSolid *solid) {
    if (!solid->restless) RG_PUSH(nav->restless, solid->id.slot);
    solid->restless = true;
}

static RgNavSolid *add_solid(RgNav *nav, RgObjectId id) {
    RgNavSolid *solid = nav->records.items[id.slot].solid = RG_NEW(RgNavSolid, 1);
    *solid = (RgNavSolid){.id = id, .index = nav->solids.count, .place = rg_transform_affine(nav->world, id)};
    RG_PUSH(nav->solids, solid);
    return solid;
}

void rg_nav_check_solid(RgNav *nav, uint32_t slot, bool at_rest) {
    const RgObject *object = rg_world_slot(nav->world, slot);
    RgNavSolid *solid = nav->records.items[slot].solid;
    bool wanted = counts(nav->world, object);
    if (solid && (!wanted || !rg_object_same(solid->id, object->id))) {
        rg_nav_drop_solid(nav, slot);
        solid = NULL;
    }
    if (!wanted) return;
    bool restless = is_loose(object) && !at_rest;
    if (solid) {
        RgAffine now = rg_transform_affine(nav->world, object->id);
        if (!has_moved(solid, &now)) {
            if (solid->restless) return;
            if (read_shape(nav, object) == solid->signature) {
                keep_pieces(nav, solid); // The same shape may be in another model now.
                return;
            }
        }
        take_out(nav, solid);
        solid->place = now;
        // One jump, as of a door that is put shut, counts at once.
        restless |= solid->restless ||
                    (solid->moved > 0 && solid->moved <= nav->step && nav->step + 1 - solid->moved < STEPS_TO_REST);
        solid->moved = nav->step + 1;
    } else {
        solid = add_solid(nav, object->id);
        if (restless) solid->moved = nav->step + 1;
    }
    if (restless) wait_for_rest(nav, solid);
    else put_in(nav, solid, object);
}

void rg_nav_settle_solids(RgNav *nav) {
    uint32_t kept = 0;
    RG_EACH (slot, nav->restless) {
        RgNavSolid *solid = nav->records.items[*slot].solid;
        if (!solid || !solid->restless) continue;
        if (nav->step + 1 - solid->moved < STEPS_TO_REST) {
            nav->restless.items[kept++] = *slot;
            continue;
        }
        solid->restless = false;
        put_in(nav, solid, rg_object_get(nav->world, solid->id));
    }
    nav->restless.count = kept;
}

void rg_nav_follow_terrains(RgNav *nav) {
    RG_EACH (each, *rg_world_terrains(nav->world)) {
        const RgTerrain *terrain = *each;
        RgNavSolid *solid = rg_nav_record(nav, terrain->id.slot)->solid;
        if (!solid || !solid->present || solid->terrain_serial == terrain->serial) continue;
        RgTerrainRect rect = rg_terrain_changes_since(terrain, solid->terrain_serial).heights;
        solid->terrain_serial = terrain->serial;
        if (!rect.width) continue;
        RgTerrainFrame frame = rg_terrain_frame(nav->world, terrain);
        RgBox box = rg_box_empty();
        for (int corner = 0; corner < 8; corner++) {
            RgPoint on_map = {corner & 1 ? rect.x + rect.width : rect.x - 1, corner & 2 ? RG_HEIGHT_TOP : 0,
                              corner & 4 ? rect.z + rect.depth : rect.z - 1};
            box = rg_box_add(box, rg_point_sub(rg_terrain_to_world(&frame, on_map), solid->place.origin));
        }
        rg_nav_invalidate(nav, area_of(solid->place.origin, box));
    }
}
