// Particles, over a viewport's finished surfaces: the lit ones far to near, and then the glowing ones.
#include <stdio.h>

#include "asset/game_file.h"
#include "render/frame.h"
#include "world/object.h"

enum { WIDEST_PICTURE = 8192 };

// Leaves the texture as it was if it fails.
static bool load_picture(RgFrame *frame, RgTexture *texture, const char *name, RgWhere where) {
    RgError err;
    RgImageSource source;
    RgImage image;
    bool ok = rg_game_picture_read(frame->surfaces->game_folder, name, false, where, &source, &err) &&
              rg_image_decode(&source, WIDEST_PICTURE, &image, &err);
    if (ok) {
        rg_texture_ensure(frame->gpu, texture,
                          (RgTextureShape){.format = RG_FORMAT_RGBA8,
                                           .width = image.width,
                                           .height = image.height,
                                           .levels = rg_texture_full_levels(image.width, image.height)});
        rg_texture_write(texture, 0, 0, image.pixels);
        rg_texture_make_mips(texture);
        free(image.pixels);
    } else rg_report_error(frame->surfaces->report, RG_PROBLEM, &err);
    rg_game_picture_free(&source);
    return ok;
}

RgReloadResult rg_particle_pass_reload(RgFrame *frame, RgParticlePass *pass, const char *path) {
    RgReloadResult result = RG_RELOAD_UNUSED;
    for (uint32_t i = 0; i < pass->pictures.count; i++) {
        const char *name = pass->picture_names.items[i];
        if (!rg_game_picture_is(frame->surfaces->game_folder, name, false, path)) continue;
        if (!load_picture(frame, &pass->pictures.items[i], name, (RgWhere){0})) return RG_RELOAD_REFUSED;
        result = RG_RELOAD_DONE;
    }
    return result;
}

// None if it has no texture, or that cannot be read.
static RgTexture picture_of(RgFrame *frame, RgParticlePass *pass, const RgEmitter *emitter) {
    const char *name = emitter->settings.texture;
    if (!name[0]) return (RgTexture){0};
    uint64_t key = rg_hash_text(0, name), index = pass->pictures.count;
    if (!rg_map_get(&pass->picture_by_name, key, &index)) {
        const RgObject *owner = rg_object_get(frame->world, emitter->owner);
        rg_map_set(&pass->picture_by_name, key, index);
        RG_PUSH(pass->pictures, (RgTexture){0});
        RG_PUSH(pass->picture_names, rg_copy_text(name));
        load_picture(frame, &pass->pictures.items[index], name, owner ? rg_object_where(owner) : (RgWhere){0});
    }
    return pass->pictures.items[index];
}

static bool is_shown(RgFrame *frame, const RgObject *owner, const RgView *view, float distance) {
    if (!owner) return view->render_layers & rg_stage_layer_mask(frame->stage, "default", (RgWhere){0});
    const RgObjectSettings *settings = &owner->settings;
    return (settings->visible_to == 0 || distance < settings->visible_to) &&
           view->render_layers & rg_stage_layer_mask(frame->stage, settings->render_layer, rg_object_where(owner));
}

bool rg_particles_cull(RgFrame *frame, RgParticlePass *pass, const RgView *view) {
    const RgEmitters *emitters = rg_world_emitters(frame->world);
    RgVolume volume = rg_view_volume(view);
    pass->emitters.count = 0;
    for (uint32_t i = 0; i < emitters->count; i++) {
        const RgEmitter *emitter = &emitters->items[i];
        if (!emitter->particles.count) continue;
        const RgEmitterSettings *settings = &emitter->settings;
        RgVec3 center = glms_vec3_add(rg_point_sub(emitter->anchor, view->origin), rg_box_center(emitter->bounds));
        float fastest = 2 * (fabsf(settings->speed) + fabsf(settings->gravity) * settings->lifetime);
        float reach =
            2 * fmaxf(settings->size, settings->end_size) + fastest * (settings->stretch + emitter->last_step);
        if (rg_volume_touches(&volume, center, glms_vec3_norm(rg_box_half_size(emitter->bounds)) + reach) &&
            is_shown(frame, rg_object_get(frame->world, emitter->owner), view, glms_vec3_norm(center))) {
            RG_PUSH(pass->emitters, (RgVisible){i, glms_vec3_norm(center)});
            picture_of(frame, pass, emitter); // Now, because making its mips changes the target.
        }
    }
    rg_sort_nearest_first(&pass->emitters, &pass->scratch);
    return pass->emitters.count;
}

static RgSlice stream_far_to_near(RgFrame *frame, RgParticlePass *pass, const RgEmitter *emitter, RgVec3 anchor) {
    uint32_t count = emitter->particles.count;
    RG_RESIZE(pass->order, count);
    for (uint32_t i = 0; i < count; i++)
        pass->order.items[i] =
            (RgVisible){i, glms_vec3_norm2(glms_vec3_add(anchor, emitter->particles.items[i].position))};
    rg_sort_nearest_first(&pass->order, &pass->scratch);
    void *memory;
    RgSlice slice = rg_gpu_stream_room(frame->gpu, count * sizeof(RgParticle), &memory);
    for (uint32_t i = 0; i < count; i++)
        ((RgParticle *)memory)[i] = emitter->particles.items[pass->order.items[count - 1 - i].instance];
    return slice;
}

static RgProgram program_for(RgFrame *frame, const RgPassFeatures *features, bool glows, bool textured) {
    RgPassFeatures lit = glows ? (RgPassFeatures){0} : *features;
    char defines[320];
    snprintf(defines, sizeof defines,
             "#define GLOW %d\n#define TEXTURED %d\n#define FOG %d\n#define SUNS %d\n#define CASCADES %d\n#define "
             "SOFT_SHADOWS 0\n"
             "#define LAMPS %d\n#define SPOTS %d\n#define LAMP_SHADOWS %d\n#define CAPTURE %d\n#define SKY_PICTURE %d\n"
             "#define BAKED %d\n",
             glows, textured, features->fog, lit.suns, lit.cascades, lit.lamps, lit.spots, lit.lamp_shadows,
             lit.capture, lit.sky_picture, lit.baked);
    return rg_shader(frame->shaders, "particles.glsl", RG_PROGRAM_WHOLE, defines);
}

static void draw_emitter(RgFrame *frame, RgParticlePass *pass, const RgEmitter *emitter, const RgView *view,
                         const RgPassFeatures *features) {
    static const RgLayout layout = {.attributes = {{4, RG_FLOATS, offsetof(RgParticle, position), true},
                                                   {4, RG_FLOATS, offsetof(RgParticle, velocity), true},
                                                   {2, RG_FLOATS, offsetof(RgParticle, scale), true}},
                                    .instance_stride = sizeof(RgParticle)};
    const RgEmitterSettings *look = &emitter->settings;
    RgVec3 anchor = rg_point_sub(emitter->anchor, view->origin);
    RgVec4 uniforms[] = {
        glms_vec4(anchor, (1 - frame->blend) * emitter->last_step),
        glms_vec4(glms_vec3_scale(look->color, look->brightness), look->opacity),
        glms_vec4(glms_vec3_scale(look->end_color.x < 0 ? look->color : look->end_color, look->brightness),
                  look->end_opacity),
        {{look->size, look->end_size < 0 ? look->size : look->end_size, look->stretch, glm_rad(look->spin)}},
        {{(float)look->columns, (float)look->rows, look->frame_rate, 1 / fmaxf(look->softness, 1e-4F)}}};
    bool glows = look->blend == RG_PARTICLES_GLOW;
    RgTexture picture = picture_of(frame, pass, emitter);
    RgGpu *gpu = frame->gpu;
    if (picture.id) rg_gpu_bind_texture(gpu, 1, &picture, (RgSampler){.levels = RG_LEVELS_BLEND});
    rg_gpu_bind_uniforms(gpu, RG_BLOCK_PASS, rg_gpu_stream(gpu, uniforms, sizeof uniforms));
    rg_gpu_use(gpu, &(RgPipeline){.program = program_for(frame, features, glows, picture.id), .blend = RG_BLEND_OVER});
    RgSlice particles =
        glows ? rg_gpu_stream(gpu, emitter->particles.items, emitter->particles.count * sizeof(RgParticle))
              : stream_far_to_near(frame, pass, emitter, anchor);
    rg_gpu_draw(
        gpu,
        &(RgDraw){.layout = &layout, .instances = particles, .count = 6, .instance_count = emitter->particles.count});
}

// Returns whether there were any. The target is chosen only then.
static bool draw_kind(RgFrame *frame, RgParticlePass *pass, RgParticleBlend blend, const RgTarget *target,
                      const RgView *view, const RgPassFeatures *features) {
    bool any = false;
    for (uint32_t i = pass->emitters.count; i--;) {
        const RgEmitter *emitter = &rg_world_emitters(frame->world)->items[pass->emitters.items[i].instance];
        if (emitter->settings.blend != blend) continue;
        if (!any) rg_gpu_target(frame->gpu, target);
        any = true;
        draw_emitter(frame, pass, emitter, view, features);
    }
    return any;
}

void rg_pass_particles(RgFrame *frame, RgParticlePass *pass, RgViewport *viewport, const RgTexture *depth,
                       const RgPassFeatures *features) {
    RgGpu *gpu = frame->gpu;
    const RgSampler nearest = {.magnify_nearest = true, .minify_nearest = true};
    RgTarget target = {.colors = {&viewport->color}};
    if (frame->environment->antialias == RG_ANTIALIAS_TEMPORAL) {
        RgTextureShape shape = viewport->color.shape;
        shape.format = RG_FORMAT_R8;
        rg_texture_ensure(gpu, &viewport->particle_presence, shape);
        rg_gpu_target(gpu, &(RgTarget){.colors = {&viewport->particle_presence}, .clear_color = true});
        target.colors[1] = &viewport->particle_presence;
    }
    rg_gpu_bind_texture(gpu, 0, depth, nearest);
    draw_kind(frame, pass, RG_PARTICLES_LIT, &target, &viewport->view, features);

    RgVec4 limit = {{frame->environment->glow_limit}};
    if (limit.x > 0) {
        rg_texture_ensure(gpu, &viewport->particle_glow, viewport->color.shape);
        target.colors[0] = &viewport->particle_glow;
        target.clear_color = true;
    }
    if (draw_kind(frame, pass, RG_PARTICLES_GLOW, &target, &viewport->view, features) && limit.x > 0) {
        rg_gpu_target(gpu, &(RgTarget){.colors = {&viewport->color}});
        rg_gpu_bind_texture(gpu, 0, &viewport->particle_glow, nearest);
        rg_cover(frame, "glow_limit.glsl", "", &limit, sizeof limit, (RgPipeline){.blend = RG_BLEND_ADD});
    }
    rg_gpu_mark(gpu, "particles");
}

void rg_particle_pass_free(RgParticlePass *pass, RgGpu *gpu) {
    RG_EACH (picture, pass->pictures) rg_texture_destroy(gpu, picture);
    free(pass->pictures.items);
    rg_texts_free(&pass->picture_names);
    free(pass->emitters.items);
    free(pass->order.items);
    free(pass->scratch.items);
    rg_map_free(&pass->picture_by_name);
}
