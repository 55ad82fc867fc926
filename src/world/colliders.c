#include "world/colliders.h"

#include "world/object.h"
#include "world/scene.h"
#include "world/skin.h"
#include "world/transform.h"

// Blender draws a cube empty this size.
static const RgBox empty_bounds = {{{-1, -1, -1}}, {{1, 1, 1}}};
// A person standing on the origin, for a character with no mesh.
static const RgBox usual_figure = {{{-0.3F, 0, -0.3F}}, {{0.3F, 1.8F, 0.3F}}};

typedef struct {
    RgPieces *pieces;
    const RgWorld *world;
    const RgObject *body;
    RgAffine stretch;
    bool refused;
} Gathering;

bool rg_object_is_physical(const RgObject *object) {
    const RgBodySettings *settings = &object->settings.physics;
    if (object->has_terrain) return true;
    if (settings->wheel) return false; // Its vehicle feels the ground for it.
    return settings->body != RG_BODY_NONE || settings->collider != RG_COLLIDER_NONE || settings->trigger;
}

bool rg_object_is_trigger(const RgObject *object) {
    return object->settings.physics.trigger && object->settings.physics.body != RG_BODY_CHARACTER &&
           !object->has_terrain;
}

RgBodyKind rg_body_kind(const RgObject *object) {
    RgBodyKind kind = object->settings.physics.body;
    if (object->has_terrain && kind != RG_BODY_KINEMATIC) return RG_BODY_STATIC;
    return kind == RG_BODY_NONE ? RG_BODY_STATIC : kind == RG_BODY_VEHICLE ? RG_BODY_DYNAMIC : kind;
}

static bool takes_parts(const RgObject *object) {
    RgBodyKind kind = object->settings.physics.body;
    return kind != RG_BODY_NONE && kind != RG_BODY_STATIC && !rg_object_is_trigger(object) && !object->has_terrain;
}

RgObjectId rg_collider_owner(const RgWorld *world, const RgObject *object) {
    if (object->settings.physics.body != RG_BODY_NONE || object->settings.physics.trigger || object->has_terrain)
        return (RgObjectId){0};
    for (RgObjectId at = rg_object_parent(world, object->id); at.generation; at = rg_object_parent(world, at)) {
        const RgObject *ancestor = rg_object_get(world, at);
        if (ancestor->settings.physics.body != RG_BODY_NONE) return takes_parts(ancestor) ? at : (RgObjectId){0};
    }
    return (RgObjectId){0};
}

RgAffine rg_place_within(const RgWorld *world, RgObjectId id, RgObjectId ancestor) {
    RgAffine place = {.basis = glms_mat3_identity()};
    for (; !rg_object_same(id, ancestor); id = rg_object_parent(world, id)) {
        RgPose pose = rg_transform_local(world, id);
        RgAffine local = rg_affine_from_pose(&pose);
        place = rg_affine_mul(&local, &place);
    }
    return place;
}

static bool has_mesh(const RgObject *object) {
    return object->mesh && !rg_box_is_empty(object->mesh->bounds);
}

// A descendant that is only there to be seen: neither it nor anything between has physics of its own.
static bool is_plain_mesh_of(const RgWorld *world, const RgObject *object, RgObjectId root) {
    if (!object->active || !has_mesh(object)) return false;
    for (RgObjectId at = object->id; !rg_object_same(at, root); at = rg_object_parent(world, at)) {
        const RgObject *link = rg_object_get(world, at);
        if (rg_object_is_physical(link) || link->settings.physics.wheel) return false;
    }
    return true;
}

// A skinned mesh is drawn where its bones are, whatever its own object's place.
static RgAffine mesh_place_within(const RgWorld *world, const RgObject *object, RgObjectId ancestor) {
    if (!object->joints) return rg_place_within(world, object->id, ancestor);
    RgAffine root = rg_transform_affine(world, ancestor), drawn = rg_joint_affine(world, object, 0);
    return rg_affine_relative(&root, &drawn);
}

RgBox rg_collider_figure(const RgWorld *world, const RgObject *object) {
    RgBox figure = rg_box_empty();
    for (RgObjectId at = object->id; at.generation; at = rg_object_next_under(world, object->id, at)) {
        const RgObject *member = rg_object_get(world, at);
        if (!is_plain_mesh_of(world, member, object->id)) continue;
        RgAffine place = mesh_place_within(world, member, object->id);
        figure = rg_box_join(figure, rg_box_place(member->mesh->bounds, &place, (RgPoint){0}));
        if (member == object) break;
    }
    return figure;
}

static bool is_small_enough(const RgPiece *piece) {
    RgBox box = rg_box_place(piece->bounds, &piece->place, (RgPoint){0});
    for (int axis = 0; axis < 3; axis++)
        if (!(fabsf(box.min.raw[axis]) <= RG_MAX_COLLIDER_SIZE && fabsf(box.max.raw[axis]) <= RG_MAX_COLLIDER_SIZE &&
              glms_vec3_norm(piece->place.basis.col[axis]) < 1e12F))
            return false;
    return true;
}

static void add_piece(Gathering *gathering, const RgObject *object, RgPiece piece) {
    if (gathering->refused) return;
    RgReport *report = rg_world_report(gathering->world);
    piece.rounded = rg_body_kind(gathering->body) == RG_BODY_DYNAMIC;
    piece.roomy = rg_object_is_trigger(gathering->body);
    gathering->refused = true;
    if (!is_small_enough(&piece)) {
        rg_report(report, RG_PROBLEM, rg_object_where(object),
                  "its collider reaches more than %d km, so it gets none; check its scale",
                  RG_MAX_COLLIDER_SIZE / 1000);
    } else if (gathering->pieces->count == RG_MAX_BODY_PIECES) {
        rg_report(report, RG_PROBLEM, rg_object_where(gathering->body),
                  "it has more than %d colliders, so it gets none; split it into several objects", RG_MAX_BODY_PIECES);
    } else {
        gathering->refused = false;
        RG_PUSH(*gathering->pieces, piece);
    }
}

static bool has_triangles(const RgMesh *mesh) {
    for (uint32_t i = 0; i < mesh->primitive_count; i++)
        if (mesh->primitives[i].topology == RG_TRIANGLES) return true;
    return false;
}

static void add_mesh(Gathering *gathering, const RgObject *object, RgColliderKind kind) {
    if (kind == RG_COLLIDER_MESH && !has_triangles(object->mesh))
        rg_report(rg_world_report(gathering->world), RG_WARNING, rg_object_where(object),
                  "its mesh has no faces, so its collider is a box; give it faces, or set collider to \"box\"");
    RgAffine within = rg_place_within(gathering->world, object->id, gathering->body->id);
    RgAffine place = rg_affine_mul(&gathering->stretch, &within);
    RgPiece piece = {kind, object->mesh, object->mesh->bounds, place};
    if (!object->copy_count) add_piece(gathering, object, piece);
    for (uint32_t i = 0; i < object->copy_count; i++) {
        RgAffine copy = rg_affine_from_pose(&object->copies[i]);
        piece.place = rg_affine_mul(&place, &copy);
        add_piece(gathering, object, piece);
    }
}

// Triangles enclose nothing, so they can neither be weighed nor be entered.
static RgColliderKind usable_kind(const Gathering *gathering, const RgObject *object) {
    RgColliderKind kind = object->settings.physics.collider;
    if (kind != RG_COLLIDER_MESH) return kind == RG_COLLIDER_NONE ? RG_COLLIDER_BOX : kind;
    RgBodyKind body = rg_body_kind(gathering->body);
    const char *user = rg_object_is_trigger(gathering->body) ? "a trigger"
                       : body == RG_BODY_DYNAMIC             ? "a dynamic body"
                       : body == RG_BODY_CHARACTER           ? "a character"
                                                             : NULL;
    if (!user) return kind;
    rg_report(rg_world_report(gathering->world), RG_NOTE, rg_object_where(object),
              "%s cannot have a mesh collider, so it gets a convex hull; set collider to \"convex\", or build a hollow "
              "shape from several colliders",
              user);
    return RG_COLLIDER_CONVEX;
}

static void add_collider(Gathering *gathering, const RgObject *object) {
    const RgWorld *world = gathering->world;
    RgColliderKind kind = usable_kind(gathering, object);
    if (has_mesh(object)) {
        add_mesh(gathering, object, kind);
        return;
    }
    bool needs_mesh = kind == RG_COLLIDER_MESH || kind == RG_COLLIDER_CONVEX;
    RgBox figure = rg_object_is_trigger(object) && !needs_mesh ? rg_box_empty() : rg_collider_figure(world, object);
    if (needs_mesh && !rg_box_is_empty(figure)) {
        for (RgObjectId at = object->id; at.generation; at = rg_object_next_under(world, object->id, at))
            if (is_plain_mesh_of(world, rg_object_get(world, at), object->id))
                add_mesh(gathering, rg_object_get(world, at), kind);
        return;
    }
    if (needs_mesh)
        rg_report(rg_world_report(world), RG_WARNING, rg_object_where(object),
                  "it has no mesh to make a collider from, so it gets a box of its scale; set collider to \"box\"");
    RgAffine within = rg_place_within(world, object->id, gathering->body->id);
    add_piece(gathering, object,
              (RgPiece){.kind = needs_mesh ? RG_COLLIDER_BOX : kind,
                        .bounds = rg_box_is_empty(figure) ? empty_bounds : figure,
                        .place = rg_affine_mul(&gathering->stretch, &within)});
}

// Upright, as tall as the figure, and as wide as its trunk: outstretched arms would keep it out of doorways.
static void add_character_capsule(Gathering *gathering, RgBox figure) {
    RgBox box = rg_box_place(rg_box_is_empty(figure) ? usual_figure : figure, &gathering->stretch, (RgPoint){0});
    RgVec3 half = rg_box_half_size(box), center = rg_box_center(box);
    half.y = fmaxf(half.y, 0.01F);
    float trunk = fmaxf(1.5F * fminf(half.x, half.z), half.y / 3);
    half.x = half.z = glm_clamp(fminf(fmaxf(half.x, half.z), trunk), 0.01F, half.y);
    // A nose or a backpack must not make it wobble as it turns.
    if (hypotf(center.x, center.z) < half.x) center.x = center.z = 0;
    add_piece(gathering, gathering->body,
              (RgPiece){.kind = RG_COLLIDER_CAPSULE,
                        .bounds = {glms_vec3_sub(center, half), glms_vec3_add(center, half)},
                        .place = {.basis = glms_mat3_identity()}});
}

static void add_parts(Gathering *gathering) {
    const RgWorld *world = gathering->world;
    RgObjectId root = gathering->body->id;
    for (RgObjectId at = root; at.generation; at = rg_object_next_under(world, root, at)) {
        const RgObject *member = rg_object_get(world, at);
        if (member->active && rg_object_is_physical(member) && rg_object_same(rg_collider_owner(world, member), root))
            add_collider(gathering, member);
    }
}

bool rg_collider_pieces(const RgWorld *world, const RgObject *object, RgMat3 stretch, RgBox figure, RgPieces *pieces) {
    const RgBodySettings *settings = &object->settings.physics;
    Gathering gathering = {pieces, world, object, {.basis = stretch}};
    pieces->count = 0;
    if (takes_parts(object)) add_parts(&gathering);

    bool character = settings->body == RG_BODY_CHARACTER;
    if (character && settings->trigger)
        rg_report(rg_world_report(world), RG_WARNING, rg_object_where(object),
                  "a character cannot be a trigger; put the trigger on a child of it");
    // An empty that only gathers colliders adds none of its own.
    if (!pieces->count || has_mesh(object) || settings->collider != RG_COLLIDER_NONE ||
        (character && !rg_box_is_empty(figure))) {
        if (character && (settings->collider == RG_COLLIDER_NONE || settings->collider == RG_COLLIDER_CAPSULE))
            add_character_capsule(&gathering, figure);
        else add_collider(&gathering, object);
    }
    return !gathering.refused;
}
