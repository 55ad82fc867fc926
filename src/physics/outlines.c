#include "physics/outlines.h"

#include "physics/jolt/triangles.h"
#include "physics/state.h"

typedef struct {
    RgDebugLines *lines;
    RgPoint origin;
    RgVec3 color;
} Pen;

static RgVec3 color_of(const RgBody *body) {
    if (body->options.ghost) return rg_vec3(2, 1.4F, 0);
    if (body->options.motion == RG_JOLT_STATIC) return rg_vec3(0, 1.5F, 0.1F);
    return body->options.motion == RG_JOLT_DYNAMIC ? rg_vec3(2, 0.05F, 0.6F) : rg_vec3(0, 0.7F, 3);
}

static void add_triangle(void *user, const RgVec3 *corners) {
    const Pen *pen = user;
    for (int i = 0; i < 3 && pen->lines->count < RG_MAX_OUTLINE_LINES; i++)
        RG_PUSH(*pen->lines, (RgDebugLine){rg_point_add(pen->origin, corners[i]),
                                           rg_point_add(pen->origin, corners[(i + 1) % 3]), pen->color});
}

void rg_physics_outline(const RgPhysics *physics, RgPoint center, float reach, RgDebugLines *lines) {
    RG_EACH (slot, physics->slots) {
        const RgBody *body = slot->body;
        if (!body || lines->count >= RG_MAX_OUTLINE_LINES) continue;
        RgVec3 middle = rg_to_space(body->space, center);
        rg_jolt_body_triangles(physics->jolt, body->jolt, rg_box_widened((RgBox){middle, middle}, reach), add_triangle,
                               &(Pen){lines, body->space->origin, color_of(body)});
    }
}
