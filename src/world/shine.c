#include "world/shine.h"

#include "world/environment.h"
#include "world/scene.h"
#include "world/transform.h"

// The irradiance at which a lamp with no range ends: it would show a white wall as 2 of 255.
static const float faintest_light = 0.005F;

void rg_spot_cosines(const RgLight *light, float *outer_cosine, float *full_cosine) {
    float outer = glm_clamp(light->outer_angle, 1e-3F, GLM_PI_2f);
    // Blender exports its Blend as this share of the angle, and Cycles applies it to the cosine.
    float blend = glm_clamp(1 - light->inner_angle / outer, 0.005F, 1);
    *outer_cosine = cosf(outer);
    *full_cosine = *outer_cosine + fmaxf((1 - *outer_cosine) * blend, 1e-6F);
}

float rg_lamp_range(const RgLight *light, float brightest, float exposure) {
    return fminf(light->range > 0 ? light->range : sqrtf(brightest * fmaxf(exposure, 1) / faintest_light), 1e6F);
}

RgShine rg_shine_of(const RgWorld *world, const RgObject *object, RgPoint origin) {
    const RgLight *light = &object->light;
    RgAffine affine = rg_transform_affine(world, object->id);
    RgShine shine = {.kind = light->kind,
                     .light =
                         glms_vec3_scale(light->color, fminf(light->intensity * rg_light_scale(world, object), 1e12F)),
                     .position = rg_point_sub(affine.origin, origin),
                     .back = glms_vec3_normalize(affine.basis.col[2]),
                     .casts_shadow = object->settings.cast_shadow};
    shine.range = rg_lamp_range(light, glms_vec3_max(shine.light), rg_world_environment(world)->exposure);
    rg_spot_cosines(light, &shine.outer_cosine, &shine.full_cosine);
    return shine;
}
