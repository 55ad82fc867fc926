// Where the probes go.
#include "bake/work.h"
#include "base/jobs.h"
#include "world/object.h"
#include "world/skin.h"
#include "world/transform.h"

enum { SURVEY_RAYS = 192, MOST_ROOTS_A_SIDE = 4, PROBES_A_BRICK = 90 };

static const float finest_spacing = 0.25F, widest_level = 1e6F; // Meters.
// Air above the highest thing, for whatever jumps from it. Meters.
static const float headroom = 2;

static RgBox bounds_of(const RgWorld *world, RgObjectId id, RgPoint origin) {
    const RgObject *object = rg_object_get(world, id);
    if (object->mesh) return rg_object_bounds(world, object, origin);
    RgAffine affine = rg_transform_affine(world, id);
    RgBox cube_empty = {glms_vec3_fill(-1), glms_vec3_one()};
    return rg_box_place(object->has_terrain ? rg_terrain_bounds(rg_terrain_of(world, id)) : cube_empty, &affine,
                        origin);
}

bool rg_bake_frame(RgBakedLight *light, const RgWorld *world, const RgBakeInput *input) {
    const RgObjectIds *surfaces = input->meshes.count ? &input->meshes : &input->terrains;
    if (!surfaces->count) return false;
    RgPoint origin = rg_transform_position(world, surfaces->items[0]);
    RgBox box = rg_box_empty();
    RG_EACH (id, input->bounds) box = rg_box_join(box, bounds_of(world, *id, origin));
    if (rg_box_is_empty(box)) {
        RG_EACH (id, input->meshes) box = rg_box_join(box, bounds_of(world, *id, origin));
        RG_EACH (id, input->terrains) box = rg_box_join(box, bounds_of(world, *id, origin));
        box.max.y += headroom;
    }
    box = (RgBox){glms_vec3_maxv(box.min, glms_vec3_fill(-widest_level)),
                  glms_vec3_minv(box.max, glms_vec3_fill(widest_level))};
    RgVec3 extent = glms_vec3_sub(box.max, box.min);
    if (!(glms_vec3_min(extent) >= 0)) return false;

    light->fade = glm_clamp(glms_vec3_max(extent) / 20, 2, 10);
    // The odd amount keeps the lattice off walls that stand at round numbers.
    float margin = light->fade + 0.1371F;
    light->corner = rg_point_add(origin, glms_vec3_subs(box.min, margin));
    extent = glms_vec3_adds(extent, 2 * margin);
    float wanted = rg_world_environment(world)->bake_spacing;
    light->spacing = wanted > 0 ? wanted : finest_spacing;
    while (glms_vec3_max(extent) / (RG_BRICK_CELLS * light->spacing) >= 1 << RG_MAX_BRICK_LEVEL) light->spacing *= 2;
    for (int axis = 0; axis < 3; axis++)
        light->size[axis] = (uint32_t)(extent.raw[axis] / (RG_BRICK_CELLS * light->spacing)) + 1;
    return true;
}

typedef struct {
    RgBrick brick;
    float need; // For finer probes. 0 in open air and inside things.
} Leaf;

typedef RG_ARRAY(Leaf) Leaves;

typedef struct {
    const RgBakeWork *work;
    Leaf *leaves;
} Survey;

static bool is_within(RgVec3 place, RgVec3 low, float side) {
    RgVec3 offset = glms_vec3_sub(place, low);
    return glms_vec3_min(offset) >= 0 && glms_vec3_max(offset) <= side;
}

// Light changes quickly where surfaces face each other, and hardly at all over open ground.
static void survey(void *user, uint32_t index) {
    const RgBakeWork *work = ((Survey *)user)->work;
    Leaf *leaf = &((Survey *)user)->leaves[index];
    float spacing = rg_brick_spacing(work->light, leaf->brick.level), side = (RG_BRICK_CELLS + 0.5F) * spacing;
    RgVec3 low = glms_vec3_subs(rg_brick_place(work->light, leaf->brick, 0), spacing / 4);
    RgDice dice = rg_dice(0, rg_hash_bytes(0, &leaf->brick, sizeof leaf->brick));
    float clutter = 0;
    // A coarse brick has many inside it, so it is worth a closer look.
    uint32_t rays = SURVEY_RAYS << (leaf->brick.level < 4 ? leaf->brick.level : 4);
    for (uint32_t i = 0; i < rays; i++) {
        RgRay ray = {glms_vec3_muladds(rg_in_cube(i), side, low), rg_dice_direction(&dice), side, 1};
        RgRayHit hit, next;
        if (!rg_trace(work->tracer, ray, &hit) || !is_within(hit.place, low, side)) continue;
        ray = (RgRay){hit.place, rg_dice_bounce(&dice, hit.normal), INFINITY, 1};
        // The back of a two-sided face may be the inside of a room that was modelled as a box, if light gets there.
        bool is_back = hit.from_behind && !hit.finish->has_gaps;
        if (is_back && !(hit.finish->two_sided && rg_path_finds_light(work, ray, &dice))) {
            clutter += hit.finish->two_sided && hit.distance > 1 ? 0.2F : 0; // A dark one still needs a few probes.
            continue;
        }
        ray.reach = side + 1;
        bool faces_another =
            rg_trace(work->tracer, ray, &next) && (is_back || !next.from_behind || next.finish->has_gaps);
        clutter += !faces_another ? 0.01F : is_back ? 2 : 1;
    }
    leaf->need = spacing * (work->spacing_is_set ? (float)(clutter > 0) : sqrtf(clutter / (float)rays));
}

// Adds the bricks of this level in a cube of `count` of them a side, as far as the box goes.
static void add_leaves(const RgBakedLight *light, Leaves *leaves, const uint16_t corner[3], int level, int count) {
    for (int i = 0; i < count * count * count; i++) {
        Leaf leaf = {{.level = (uint16_t)level}};
        bool inside = true;
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= count) {
            leaf.brick.corner[axis] = (uint16_t)(corner[axis] + (rest % count << level));
            inside = inside && leaf.brick.corner[axis] < light->size[axis];
        }
        if (inside) RG_PUSH(*leaves, leaf);
    }
}

static uint64_t order_of(RgBrick brick) {
    return (uint64_t)brick.level << 48 | (uint64_t)brick.corner[1] << 32 | (uint64_t)brick.corner[2] << 16 |
           brick.corner[0];
}

static int neediest_last(const void *first, const void *second) {
    const Leaf *a = first, *b = second;
    int order = RG_COMPARE(a->brick.level ? a->need : 0, b->brick.level ? b->need : 0);
    return order ? order : RG_COMPARE(order_of(a->brick), order_of(b->brick));
}

static int coarsest_first(const void *a, const void *b) {
    return RG_COMPARE(order_of(((const Leaf *)b)->brick), order_of(((const Leaf *)a)->brick));
}

// Splits those that are about as needy as the neediest. Returns false if none is left, or no room.
static bool split_round(const RgBakeWork *work, Leaves *leaves, uint32_t budget) {
    RG_SORT(*leaves, neediest_last);
    Leaves children = {0};
    float enough = leaves->items[leaves->count - 1].need * 0.8F;
    while (leaves->count && leaves->count + children.count + 7 <= budget) {
        Leaf leaf = leaves->items[leaves->count - 1];
        if (!leaf.brick.level || leaf.need <= enough) break;
        leaves->count--;
        add_leaves(work->light, &children, leaf.brick.corner, leaf.brick.level - 1, 2);
    }
    rg_parallel_for(children.count, survey, &(Survey){work, children.items});
    RG_EACH (child, children) RG_PUSH(*leaves, *child);
    free(children.items);
    return children.count;
}

// The mean level, as far as surfaces face each other there.
static float usual_spacing(const RgBakedLight *light, const Leaves *leaves) {
    float levels = 0, total = 1e-9F;
    RG_EACH (leaf, *leaves) {
        float clutter = powf(leaf->need / rg_brick_spacing(light, leaf->brick.level), 2);
        levels += clutter * (float)leaf->brick.level;
        total += clutter;
    }
    return light->spacing * exp2f(levels / total);
}

void rg_bake_bricks(RgBakeWork *work, uint32_t probe_budget) {
    RgBakedLight *light = work->light;
    int level = 0;
    for (int axis = 0; axis < 3; axis++)
        while ((uint32_t)MOST_ROOTS_A_SIDE << level < light->size[axis]) level++;
    Leaves leaves = {0};
    add_leaves(light, &leaves, (uint16_t[3]){0}, level, MOST_ROOTS_A_SIDE);
    rg_parallel_for(leaves.count, survey, &(Survey){work, leaves.items});
    uint32_t budget = probe_budget / PROBES_A_BRICK;
    while (leaves.count && split_round(work, &leaves, budget < RG_MAX_BRICKS ? budget : RG_MAX_BRICKS)) continue;
    RG_SORT(leaves, coarsest_first);
    RG_EACH (leaf, leaves) RG_PUSH(light->bricks, leaf->brick);
    light->usual_spacing = usual_spacing(light, &leaves);
    free(leaves.items);
}
