// Shadow maps for the lamps that matter most. A map is redrawn only when something in it has changed.
#include <string.h>

#include "render/frame.h"

static const float near_plane = 0.04F;  // Meters, as in shadows.glsl.
static const float fade_seconds = 0.3F; // For a shadow that gives way to another.
// A lamp keeps its slot until another is this many times as important, or two alike would trade it back and forth.
static const float holder_advantage = 1.3F;
// The share of a map that 45 degrees reaches. The rest is for the filter.
static const float cube_zoom = 1 - 6.0F / RG_LAMP_MAP_SIDE;

static RgLampShadow *slot_of(RgLampShadows *shadows, RgObjectId lamp) {
    for (int i = 0; i < shadows->slot_count; i++)
        if (rg_object_same(shadows->slots[i].lamp, lamp)) return &shadows->slots[i];
    return NULL;
}

static int compare_importance(const void *a, const void *b) {
    const RgLamp *first = *(RgLamp *const *)a, *second = *(RgLamp *const *)b;
    return first->importance != second->importance ? RG_COMPARE(second->importance, first->importance)
                                                   : RG_COMPARE(first->id.slot, second->id.slot);
}

static void rank(RgFrame *frame, RgLampShadows *shadows) {
    shadows->wanted.count = 0;
    RG_EACH (lamp, frame->lights->lamps) {
        if (!lamp->casts_shadow || lamp->importance == 0) continue;
        if (slot_of(shadows, lamp->id)) lamp->importance *= holder_advantage;
        RG_PUSH(shadows->wanted, lamp);
    }
    RG_SORT(shadows->wanted, compare_importance);
}

// Fades each slot toward where it should be, and frees those that are done. `holders` gets each slot's lamp.
static void assign(RgFrame *frame, RgLampShadows *shadows, RgLamp **holders) {
    // A paused game still finishes its fades.
    float step = (float)fmax(frame->seconds - frame->previous_seconds, 1.0 / 240) / fade_seconds;
    for (uint32_t place = 0; place < shadows->wanted.count; place++) {
        RgLampShadow *slot = slot_of(shadows, shadows->wanted.items[place]->id);
        if (!slot) continue;
        slot->fade = glm_clamp_zo(slot->fade + (place < (uint32_t)shadows->slot_count ? step : -step));
        if (slot->fade > 0) holders[slot - shadows->slots] = shadows->wanted.items[place];
    }
    for (int i = 0; i < shadows->slot_count; i++)
        if (!holders[i]) shadows->slots[i].lamp = (RgObjectId){0};

    for (uint32_t place = 0; place < shadows->wanted.count; place++) {
        RgLamp *lamp = shadows->wanted.items[place];
        uint32_t *bare_frame = &frame->stage->tracks.items[lamp->id.slot].unshadowed_frame;
        if (slot_of(shadows, lamp->id)) continue;
        RgLampShadow *slot = place < (uint32_t)shadows->slot_count ? slot_of(shadows, (RgObjectId){0}) : NULL;
        if (!slot) {
            *bare_frame = frame->number;
            continue;
        }
        // A lamp that has only now come on, or into view, has its shadow at once.
        slot->lamp = lamp->id;
        slot->fade = *bare_frame && *bare_frame + 1 == frame->number ? fminf(step, 1) : 1;
        holders[slot - shadows->slots] = lamp;
    }
}

static float zoom_of(const RgLamp *lamp) {
    float tangent = sqrtf(1 - lamp->outer_cosine * lamp->outer_cosine) / fmaxf(lamp->outer_cosine, 1e-3F);
    return cube_zoom / (lamp->spot ? glm_clamp(tangent * 1.05F, 0.02F, 1) : 1);
}

// Faces are as rg_lamp_visibility numbers them. Their handedness does not matter, as both sides cast.
static RgView face_view(const RgLamp *lamp, int face) {
    RgMat3 axes = glms_quat_mat3(lamp->rotation);
    int along = (face / 2 + 2) % 3;
    return (RgView){.origin = lamp->position,
                    .right = axes.col[(along + 1) % 3],
                    .up = axes.col[(along + 2) % 3],
                    .forward = glms_vec3_scale(axes.col[along], face % 2 ? 1 : -1),
                    .half_width = 1 / zoom_of(lamp),
                    .half_height = 1 / zoom_of(lamp),
                    .near = near_plane,
                    .width = RG_LAMP_MAP_SIDE,
                    .height = RG_LAMP_MAP_SIDE};
}

static uint64_t cull(RgFrame *frame, RgVolume *volume, const RgView *view, const RgView *main_view) {
    volume->eye = main_view->origin;
    volume->render_layers = main_view->render_layers;
    volume->casters_only = true;
    return rg_hash_number(rg_batches_cull(frame, frame->side_batches, volume), rg_view_signature(view));
}

static void draw_face(RgFrame *frame, RgLampShadows *shadows, int index, const RgLamp *lamp, int face,
                      const RgView *main_view) {
    RgView view = face_view(lamp, face);
    RgVolume volume = rg_view_volume(&view);
    volume.planes[volume.plane_count++] = glms_vec4(glms_vec3_negate(view.forward), lamp->range);
    uint64_t signature = cull(frame, &volume, &view, main_view), *drawn = &shadows->slots[index].face_signatures[face];
    if (!rg_batches_found_any(frame->side_batches)) signature = 1; // An empty map is the same from anywhere.
    if (signature == *drawn) return;
    *drawn = signature;
    rg_batches_build(frame, frame->side_batches, &volume);
    rg_gpu_target(frame->gpu, &(RgTarget){.depth = &shadows->maps, .layer = 6 * index + face, .clear_depth = true});
    rg_bind_view(frame, rg_view_uniforms(&view, &view), 0);
    rg_batches_draw_solid(frame, frame->side_batches,
                          &(RgPassFeatures){.stage = RG_STAGE_SHADOW, .wind = frame->environment->wind > 0});
}

static void draw_lamp(RgFrame *frame, RgLampShadows *shadows, int index, const RgLamp *lamp, const RgView *main_view) {
    RgView front = face_view(lamp, 0);
    RgVolume around = {.origin = lamp->reach_center, .plane_count = 6};
    for (int i = 0; i < 6; i++)
        around.planes[i] = glms_vec4(rg_cube_direction(i, (RgVec2){{0, 0}}), lamp->reach_radius);
    // A spot never lights the face behind it, and a narrow one only the face in front.
    int faces = zoom_of(lamp) > cube_zoom ? 1 : 6;
    uint64_t signature = rg_hash_number(cull(frame, &around, &front, main_view), (uint64_t)faces + lamp->spot);
    if (signature == shadows->slots[index].signature) return;
    shadows->slots[index].signature = signature;
    for (int face = 0; face < faces; face++)
        if (!lamp->spot || face != 1) draw_face(frame, shadows, index, lamp, face, main_view);
}

void rg_pass_lamp_shadows(RgFrame *frame, RgLampShadows *shadows, const RgView *main_view) {
    int needed = frame->lights->casting_lamps ? 2 : 0;
    while (needed && (uint32_t)needed < frame->lights->casting_lamps && needed < RG_MAX_SHADOWED_LAMPS) needed *= 2;
    if (needed && !frame->new_level && needed < shadows->slot_count) needed = shadows->slot_count;
    if (needed > frame->environment->light_shadows) needed = frame->environment->light_shadows;
    if (needed != shadows->slot_count || frame->new_level) memset(shadows->slots, 0, sizeof shadows->slots);
    shadows->slot_count = needed;
    shadows->signature = 0;
    if (!needed) return;
    rg_texture_ensure(
        frame->gpu, &shadows->maps,
        (RgTextureShape){RG_TEXTURE_ARRAY, RG_FORMAT_DEPTH32F, RG_LAMP_MAP_SIDE, RG_LAMP_MAP_SIDE, 6 * needed});

    RgLamp *holders[RG_MAX_SHADOWED_LAMPS] = {0};
    rank(frame, shadows);
    assign(frame, shadows, holders);
    for (int i = 0; i < needed; i++) {
        if (!holders[i]) continue;
        holders[i]->shadow = rg_vec3((float)(6 * i), zoom_of(holders[i]), shadows->slots[i].fade);
        draw_lamp(frame, shadows, i, holders[i], main_view);
        shadows->signature = rg_hash_number(shadows->signature, shadows->slots[i].signature);
    }
    rg_gpu_mark(frame->gpu, "lamp_shadows");
}
