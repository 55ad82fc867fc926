// Outlines, over the finished picture. For each color: the silhouette of its objects, and then a rim around that.
#include "render/frame.h"
#include "render/scatter.h"
#include "render/terrain.h"
#include "world/object.h"

// Pixels: the rim is this wide up to a picture of `usual_height`, and grows with a taller one.
static const float usual_width = 2, usual_height = 900;

static void mark(RgOutlines *outlines, uint32_t slot, RgVec3 color) {
    uint32_t index = 0;
    while (index < outlines->colors.count && !glms_vec3_eqv(outlines->colors.items[index], color)) index++;
    if (index == outlines->colors.count) RG_PUSH(outlines->colors, color);
    rg_map_set(&outlines->color_by_slot, slot, index);
}

static void gather(const RgFrame *frame, RgOutlines *outlines) {
    outlines->colors.count = 0;
    rg_map_clear(&outlines->color_by_slot);
    RG_EACH (slot, frame->stage->outlined) {
        const RgObject *object = rg_world_slot(frame->world, *slot);
        if (object) mark(outlines, *slot, object->settings.outline);
    }
    if (!frame->tool) return;
    RG_EACH (highlight, frame->tool->highlights)
        if (rg_object_exists(frame->world, highlight->object)) mark(outlines, highlight->object.slot, highlight->color);
}

// The nearest of it and its ancestors that has an outline decides.
static bool has_color(const RgFrame *frame, const RgOutlines *outlines, RgObjectId id, uint32_t color) {
    uint64_t found;
    for (; rg_object_exists(frame->world, id); id = rg_object_parent(frame->world, id))
        if (rg_map_get(&outlines->color_by_slot, id.slot, &found)) return found == color;
    return false;
}

static void keep_color(const RgFrame *frame, const RgOutlines *outlines, RgBatches *batches, uint32_t color) {
    const RgStage *stage = frame->stage;
    for (uint32_t i = batches->visible.count; i--;) {
        uint32_t slot = stage->instances.items[batches->visible.items[i].instance].slot;
        if (!has_color(frame, outlines, stage->tracks.items[slot].id, color)) RG_SWAP_REMOVE(batches->visible, i);
    }
    for (uint32_t i = batches->terrains.count; i--;)
        if (!has_color(frame, outlines, batches->terrains.items[i].terrain->id, color))
            RG_SWAP_REMOVE(batches->terrains, i);
    for (uint32_t i = batches->scatters.count; i--;) {
        RgScatterSight sight = batches->scatters.items[i]; // It owns memory, so it stays in the array.
        if (has_color(frame, outlines, sight.scatter->owner, color)) continue;
        RG_SWAP_REMOVE(batches->scatters, i);
        batches->scatters.items[batches->scatters.count] = sight;
    }
}

// The pixels of the view that the rim can touch.
static RgRect reach_of(const RgFrame *frame, const RgBatches *batches, const RgView *view, float width) {
    RgRect whole = {0, 0, view->width, view->height};
    if (batches->terrains.count || batches->scatters.count) return whole;
    RgVec2 least = {{1, 1}}, most = {{-1, -1}};
    float sway = frame->surfaces->any_game_vertex ? 2 : frame->surfaces->any_foliage ? frame->environment->wind : 0;
    RG_EACH (seen, batches->visible) {
        const RgInstance *instance = &frame->stage->instances.items[seen->instance];
        RgVec3 offset = rg_point_sub(instance->center, view->origin);
        float radius = instance->radius + sway, depth = glms_vec3_dot(offset, view->forward);
        if (!view->orthographic && depth - radius < view->near) return whole;
        RgVec2 across = {{glms_vec3_dot(offset, view->right), glms_vec3_dot(offset, view->up)}};
        for (int corner = 0; corner < 4; corner++) {
            float distance = view->orthographic ? 1 : depth + (corner & 1 ? radius : -radius);
            RgVec2 place = glms_vec2_div(glms_vec2_adds(across, corner & 2 ? radius : -radius),
                                         (RgVec2){{view->half_width * distance, view->half_height * distance}});
            least = glms_vec2_minv(least, place);
            most = glms_vec2_maxv(most, place);
        }
    }
    float across = (float)view->width, down = (float)view->height, margin = width + 2;
    int left = (int)glm_clamp((least.x + 1) / 2 * across - margin, 0, across - 1),
        bottom = (int)glm_clamp((least.y + 1) / 2 * down - margin, 0, down - 1);
    return (RgRect){left, bottom, (int)glm_clamp((most.x + 1) / 2 * across + margin, (float)left + 1, across) - left,
                    (int)glm_clamp((most.y + 1) / 2 * down + margin, (float)bottom + 1, down) - bottom};
}

static void draw_depth(RgFrame *frame, const RgBatches *batches, RgBatch batch, RgSurfaceUse use) {
    RgSurface calm = *batch.surface; // Water is outlined at rest.
    calm.water = false;
    batch.surface = &calm;
    RgPassFeatures features = {.stage = RG_STAGE_DEPTH, .wind = frame->environment->wind > 0};
    RgPipeline pipeline = rg_surface_bind(frame->surfaces, &batch, use, &features);
    pipeline.clockwise = batch.mirrored;
    pipeline.depth_test = pipeline.depth_write = true;
    rg_batches_draw(frame, batches, &batch, &pipeline);
}

static void draw_rim(RgFrame *frame, RgOutlines *outlines, const RgView *view, RgRect area, RgVec3 color,
                     const RgTexture *out) {
    RgGpu *gpu = frame->gpu;
    const RgBatches *batches = frame->side_batches;
    RgTextureShape shape = {.format = RG_FORMAT_DEPTH32F, .width = area.width, .height = area.height};
    rg_texture_ensure(gpu, &outlines->depth, shape);
    shape.format = RG_FORMAT_RGBA8;
    rg_texture_ensure(gpu, &outlines->mask, shape);
    rg_gpu_target(gpu, &(RgTarget){.depth = &outlines->depth, .clear_depth = true});
    RG_EACH (batch, batches->solid) draw_depth(frame, batches, *batch, RG_USE_SOLID);
    RG_EACH (batch, batches->see_through) draw_depth(frame, batches, *batch, RG_USE_SEE_THROUGH);

    float width = usual_width * fmaxf((float)out->shape.height / usual_height, 1);
    RgRect reach = reach_of(frame, batches, view, width);
    rg_gpu_target(gpu, &(RgTarget){.colors = {&outlines->mask}, .viewport = reach, .clear_color = true});
    rg_gpu_bind_texture(gpu, 0, &outlines->depth, (RgSampler){.magnify_nearest = true, .minify_nearest = true});
    rg_cover(frame, "outline.glsl", "#define MASK\n", NULL, 0, (RgPipeline){0});

    RgVec4 uniforms[] = {{{rg_linear_to_srgb(color.x), rg_linear_to_srgb(color.y), rg_linear_to_srgb(color.z), width}},
                         {{(float)area.x, (float)area.y, 1 / (float)area.width, 1 / (float)area.height}}};
    reach.x += area.x;
    reach.y += area.y;
    rg_gpu_target(gpu, &(RgTarget){.colors = {out}, .viewport = reach});
    rg_gpu_bind_texture(gpu, 0, &outlines->mask, (RgSampler){0});
    rg_cover(frame, "outline.glsl", "", uniforms, sizeof uniforms, (RgPipeline){.blend = RG_BLEND_OVER});
}

void rg_pass_outlines(RgFrame *frame, RgOutlines *outlines, const RgViewport *viewport, const RgTexture *light,
                      const RgTexture *out) {
    if (!frame->stage->outlined.count && !(frame->tool && frame->tool->highlights.count)) return;
    gather(frame, outlines);
    RgRect area = viewport->area;
    const RgTextureShape *from = &light->shape, *to = &out->shape;
    area = (RgRect){area.x * to->width / from->width, area.y * to->height / from->height,
                    area.width * to->width / from->width, area.height * to->height / from->height};
    if (area.width < 1 || area.height < 1) return;
    RgView view = viewport->view;
    view.jitter = (RgVec2){{0, 0}};
    view.width = area.width;
    view.height = area.height;
    RgVolume volume = rg_view_volume(&viewport->view);
    rg_bind_view(frame, rg_view_uniforms(&view, &view), 0);
    for (uint32_t color = 0; color < outlines->colors.count; color++) {
        rg_batches_cull(frame, frame->side_batches, &volume);
        keep_color(frame, outlines, frame->side_batches, color);
        if (!rg_batches_found_any(frame->side_batches)) continue;
        rg_batches_build(frame, frame->side_batches, &volume);
        draw_rim(frame, outlines, &view, area, outlines->colors.items[color], out);
    }
    rg_gpu_mark(frame->gpu, "outlines");
}

void rg_outlines_free(RgOutlines *outlines, RgGpu *gpu) {
    rg_texture_destroy(gpu, &outlines->depth);
    rg_texture_destroy(gpu, &outlines->mask);
    rg_map_free(&outlines->color_by_slot);
    free(outlines->colors.items);
}
