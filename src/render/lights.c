#include "render/lights.h"

#include "world/environment.h"
#include "world/object.h"
#include "world/scene.h"
#include "world/shine.h"

static void add_sun(RgLights *lights, RgSun sun) {
    int place = lights->sun_count;
    for (; place > 0 && glms_vec3_max(lights->suns[place - 1].light) < glms_vec3_max(sun.light); place--)
        if (place < RG_MAX_SUNS) lights->suns[place] = lights->suns[place - 1];
    if (place < RG_MAX_SUNS) lights->suns[place] = sun;
    if (lights->sun_count < RG_MAX_SUNS) lights->sun_count++;
}

static void shape_cone(RgLamp *lamp, const RgLight *light) {
    float outer = glm_clamp(light->outer_angle, 1e-3F, GLM_PI_2f);
    rg_spot_cosines(light, &lamp->outer_cosine, &lamp->full_cosine);
    bool narrow = outer < GLM_PI_4f;
    lamp->reach_radius = lamp->range * (narrow ? 0.5F / lamp->outer_cosine : sinf(outer));
    float ahead = narrow ? lamp->reach_radius : lamp->range * lamp->outer_cosine;
    lamp->reach_center = rg_point_add(lamp->position, glms_quat_rotatev(lamp->rotation, rg_vec3(0, 0, -ahead)));
}

void rg_lights_gather(RgLights *lights, const RgStage *stage, const RgWorld *world) {
    *lights = (RgLights){.lamps = {lights->lamps.items, 0, lights->lamps.capacity}};
    float exposure = rg_world_environment(world)->exposure;
    RG_EACH (slot, stage->lights) {
        const RgTrack *track = &stage->tracks.items[*slot];
        const RgObject *object = rg_object_get(world, track->id);
        if (!object) continue;
        const RgLight *source = &object->light;
        RgVec3 light = glms_vec3_scale(source->color, fminf(source->intensity * rg_light_scale(world, object), 1e12F));
        RgQuat rotation = rg_quat_look(glms_vec3_negate(track->shown.basis.col[2]), track->shown.basis.col[1]);
        if (source->kind == RG_LIGHT_SUN) {
            add_sun(lights,
                    (RgSun){glms_quat_rotatev(rotation, rg_vec3(0, 0, 1)), light, object->settings.cast_shadow});
            continue;
        }
        lights->any_lamp = true;
        lights->any_spot |= source->kind == RG_LIGHT_SPOT;
        lights->casting_lamps += object->settings.cast_shadow;
        if (!(glms_vec3_max(light) > 0)) continue;
        float range = rg_lamp_range(source, glms_vec3_max(light), exposure);
        RgLamp lamp = {.id = track->id,
                       .position = track->shown.origin,
                       .rotation = rotation,
                       .light = light,
                       .range = range,
                       .spot = source->kind == RG_LIGHT_SPOT,
                       .reach_center = track->shown.origin,
                       .reach_radius = range,
                       .casts_shadow = object->settings.cast_shadow,
                       .shadow = {{0, 1, 0}}};
        if (lamp.spot) shape_cone(&lamp, source);
        RG_PUSH(lights->lamps, lamp);
    }
}

void rg_lights_weigh(RgLights *lights, const RgView *view) {
    RgVolume volume = rg_view_volume(view);
    RG_EACH (lamp, lights->lamps) {
        if (!rg_volume_touches(&volume, rg_point_sub(lamp->reach_center, view->origin), lamp->reach_radius)) continue;
        // About how much of the picture it lights brightly. One outside the view lights less of it.
        RgVec3 offset = rg_point_sub(lamp->position, view->origin);
        float bright_area = fminf(glms_vec3_max(lamp->light), lamp->range * lamp->range);
        float importance =
            bright_area / (glms_vec3_norm2(offset) + 4) * (rg_volume_touches(&volume, offset, 2) ? 1 : 0.4F);
        lamp->importance = fmaxf(lamp->importance, fmaxf(importance, 1e-30F));
    }
}
