// What `redgem check` says about water.
#include "world/internal.h"
#include "world/transform.h"

// A triangle's longest side is left out, since in a grid that is the diagonal.
static float widest_spacing(const RgPrimitive *part, const RgMat3 *basis) {
    float widest = 0;
    for (const uint32_t *corners = part->indices; corners < part->indices + part->index_count; corners += 3) {
        float sides[3];
        for (int i = 0; i < 3; i++)
            sides[i] = glms_vec3_norm(glms_mat3_mulv(
                *basis, glms_vec3_sub(part->positions[corners[i]], part->positions[corners[(i + 1) % 3]])));
        widest = fmaxf(widest, fmaxf(fminf(sides[0], sides[1]), fminf(fmaxf(sides[0], sides[1]), sides[2])));
    }
    return widest;
}

static void check_part(const RgWorld *world, const RgObject *object, const RgPrimitive *part,
                       const RgWaterSettings *water) {
    RgAffine placement = rg_transform_affine(world, object->id);
    const char *fault = rg_water_fault(object, part, &placement);
    if (fault)
        rg_report(world->report, RG_NOTE, rg_object_where(object),
                  "its water %s, so it makes no rings and floats nothing; for those, use a plain, level mesh", fault);
    if (part->topology != RG_TRIANGLES || water->wave_height == 0) return;
    float spacing = widest_spacing(part, &placement.basis), wanted = water->wavelength / 10;
    if (spacing > wanted * 1.01F)
        rg_report(world->report, RG_NOTE, rg_object_where(object),
                  "its water's vertices are up to %.3g m apart, more than a tenth of its wavelength of %g m, so its "
                  "waves shade it but cannot shape it; subdivide it to %.3g m or raise wavelength",
                  spacing, water->wavelength, wanted);
}

void rg_water_check(RgWorld *world) {
    rg_water_sync(world); // It reports what is past the limits.
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        for (uint32_t i = 0; object && object->scene && object->mesh && i < object->mesh->primitive_count; i++) {
            const RgWaterSettings *water = &rg_material_get(world, rg_object_material(object, i))->settings.water;
            if (water->on) check_part(world, object, &object->mesh->primitives[i], water);
        }
    }
}
