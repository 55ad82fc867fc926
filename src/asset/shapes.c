#include "asset/shapes.h"

#include <string.h>

#include "base/array.h"

const char *const rg_shape_names[] = {"cube", "sphere", "capsule", "cylinder", "cone", "plane", "quad", NULL};

enum { CUBE, SPHERE, CAPSULE, CYLINDER, CONE, PLANE, QUAD };
enum { SIDES = 32, RINGS = 16 };

typedef struct {
    RG_ARRAY(RgVec3) positions, normals;
    RG_ARRAY(RgVec2) uvs;
    RgIndices indices;
} Shape;

// One point of the outline that is turned about the vertical axis.
typedef struct {
    float radius, height;
    float slope; // Radians from straight up to its normal.
} Ring;

static void add_vertex(Shape *shape, RgVec3 position, RgVec3 normal, float u, float v) {
    RG_PUSH(shape->positions, position);
    RG_PUSH(shape->normals, normal);
    RG_PUSH(shape->uvs, (RgVec2){{u, v}});
}

static void add_triangle(Shape *shape, uint32_t a, uint32_t b, uint32_t c) {
    RG_PUSH(shape->indices, a);
    RG_PUSH(shape->indices, b);
    RG_PUSH(shape->indices, c);
}

static void add_face(Shape *shape, RgVec3 normal, float distance) {
    RgVec3 up = normal.y == 0 ? rg_vec3(0, 1, 0) : rg_vec3(0, 0, -normal.y), right = glms_vec3_cross(up, normal);
    uint32_t first = shape->positions.count;
    for (int corner = 0; corner < 4; corner++) {
        float u = corner & 1 ? 1 : 0, v = corner & 2 ? 1 : 0;
        RgVec3 across = glms_vec3_muladds(right, u - 0.5F, glms_vec3_scale(normal, distance));
        add_vertex(shape, glms_vec3_muladds(up, 0.5F - v, across), normal, u, v);
    }
    add_triangle(shape, first, first + 2, first + 1);
    add_triangle(shape, first + 1, first + 2, first + 3);
}

// The rings run from the top down.
static void add_turned(Shape *shape, const Ring *rings, uint32_t count) {
    for (uint32_t row = 0; row < count; row++) {
        Ring ring = rings[row];
        for (uint32_t side = 0; side <= SIDES; side++) {
            float angle = 2 * GLM_PIf * (float)(side % SIDES) / SIDES, x = sinf(angle), z = cosf(angle);
            add_vertex(shape, rg_vec3(x * ring.radius, ring.height, z * ring.radius),
                       rg_vec3(x * sinf(ring.slope), cosf(ring.slope), z * sinf(ring.slope)), (float)side / SIDES,
                       (float)row / (float)(count - 1));
            uint32_t here = shape->positions.count - 1, above = here - SIDES - 1;
            if (row && side && rings[row - 1].radius > 0) add_triangle(shape, above - 1, here - 1, above);
            if (row && side && ring.radius > 0) add_triangle(shape, above, here - 1, here);
        }
    }
}

// `stretch` is the length in meters of the straight part between the two halves.
static void add_round(Shape *shape, float stretch) {
    Ring rings[RINGS + 2];
    uint32_t count = 0;
    for (int row = 0; row <= RINGS; row++) {
        float slope = GLM_PIf * (float)row / RINGS, radius = row % RINGS ? sinf(slope) / 2 : 0;
        if (row <= RINGS / 2) rings[count++] = (Ring){radius, (cosf(slope) + stretch) / 2, slope};
        if (row > RINGS / 2 || (row == RINGS / 2 && stretch > 0))
            rings[count++] = (Ring){radius, (cosf(slope) - stretch) / 2, slope};
    }
    add_turned(shape, rings, count);
}

static void add_column(Shape *shape, float top_radius) {
    float slope = atan2f(1, 0.5F - top_radius);
    if (top_radius > 0) add_turned(shape, (Ring[]){{0, 0.5F, 0}, {top_radius, 0.5F, 0}}, 2);
    add_turned(shape, (Ring[]){{top_radius, 0.5F, slope}, {0.5F, -0.5F, slope}}, 2);
    add_turned(shape, (Ring[]){{0.5F, -0.5F, GLM_PIf}, {0, -0.5F, GLM_PIf}}, 2);
}

static Shape make_shape(uint32_t kind) {
    Shape shape = {0};
    for (int face = 0; kind == CUBE && face < 6; face++) {
        RgVec3 normal = {0};
        normal.raw[face / 2] = face % 2 ? -1 : 1;
        add_face(&shape, normal, 0.5F);
    }
    if (kind == SPHERE || kind == CAPSULE) add_round(&shape, kind == CAPSULE ? 1 : 0);
    if (kind == CYLINDER || kind == CONE) add_column(&shape, kind == CONE ? 0 : 0.5F);
    if (kind == PLANE || kind == QUAD) add_face(&shape, kind == PLANE ? rg_vec3(0, 1, 0) : rg_vec3(0, 0, 1), 0);
    return shape;
}

static void *move_to_arena(RgArena *arena, void *items, size_t count, size_t size) {
    void *kept = rg_arena_alloc(arena, count, size);
    if (items) memcpy(kept, items, count * size);
    free(items);
    return kept;
}

#define MOVE(arena, array) move_to_arena(arena, (array).items, (array).count, RG_ITEM_SIZE(array))

RgModel *rg_shape_model(uint32_t kind) {
    RgModel *model = rg_model_create(rg_shape_names[kind]);
    Shape shape = make_shape(kind);
    RgBox bounds = rg_box_empty();
    RG_EACH (position, shape.positions) bounds = rg_box_add(bounds, *position);
    RgPrimitive *primitive = RG_ARENA_NEW(&model->arena, RgPrimitive, 1);
    *primitive = (RgPrimitive){.vertex_count = shape.positions.count,
                               .index_count = shape.indices.count,
                               .indices = MOVE(&model->arena, shape.indices),
                               .positions = MOVE(&model->arena, shape.positions),
                               .normals = MOVE(&model->arena, shape.normals),
                               .uvs = {MOVE(&model->arena, shape.uvs)},
                               .material = -1,
                               .bounds = bounds,
                               .stated_bounds = bounds};
    RgMesh *mesh = RG_ARENA_NEW(&model->arena, RgMesh, 1);
    *mesh = (RgMesh){.name = model->path, .primitives = primitive, .primitive_count = 1, .bounds = bounds};
    mesh->fingerprint = rg_mesh_fingerprint(mesh);
    model->meshes = mesh;
    model->mesh_count = 1;
    return model;
}
