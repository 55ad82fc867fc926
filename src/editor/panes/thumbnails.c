#include <string.h>

#include "editor/state.h"
#include "render/renderer.h"
#include "world/instance.h"
#include "world/transform.h"

enum { THUMBNAIL_SIDE = 96 };

static const size_t largest_picture = (size_t)64 << 20;
static const RgTextureShape shape = {.format = RG_FORMAT_RGBA8, .width = THUMBNAIL_SIDE, .height = THUMBNAIL_SIDE};

// The middle square, each pixel the mean of a few samples.
static void shrink(const RgImage *image, uint8_t *out) {
    enum { SAMPLES = 4, FINE = THUMBNAIL_SIDE * SAMPLES };
    size_t side = (size_t)(image->width < image->height ? image->width : image->height);
    size_t left = ((size_t)image->width - side) / 2, top = ((size_t)image->height - side) / 2;
    for (size_t i = 0; i < (size_t)THUMBNAIL_SIDE * THUMBNAIL_SIDE * 4; i++) {
        unsigned sum = 0;
        for (size_t sample = 0; sample < (size_t)SAMPLES * SAMPLES; sample++) {
            size_t x = i / 4 % THUMBNAIL_SIDE * SAMPLES + sample % SAMPLES,
                   y = i / 4 / THUMBNAIL_SIDE * SAMPLES + sample / SAMPLES;
            sum += image->pixels[((top + y * side / FINE) * (size_t)image->width + left + x * side / FINE) * 4 + i % 4];
        }
        out[i] = (uint8_t)(sum / (SAMPLES * SAMPLES));
    }
}

static void read_picture(RgGpu *gpu, RgTexture *texture, const char *path) {
    RgBytes bytes = {0};
    RgImage image = {0};
    RgError err;
    if (rg_file_read(path, largest_picture, &bytes, &err) &&
        rg_image_decode(&(RgImageSource){path, bytes.data, bytes.size}, RG_MAX_IMAGE_SIDE / 2, &image, &err)) {
        uint8_t small[THUMBNAIL_SIDE * THUMBNAIL_SIDE * 4];
        shrink(&image, small);
        rg_texture_ensure(gpu, texture, shape);
        rg_texture_write(texture, 0, 0, small);
    }
    free(bytes.data);
    free(image.pixels);
}

static void photograph(RgEditor *editor, RgWorld *world, RgTexture *texture) {
    RgThumbnails *thumbnails = &editor->thumbnails;
    RgPoint origin = {0};
    RgBox box = rg_view_world_bounds(world, origin);
    if (rg_box_is_empty(box)) return;
    RgViewCamera camera = {.yaw = 150, .pitch = -27}; // From in front, with the sun behind it.
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (object && object->implicit && object->has_light)
            rg_transform_set_rotation(world, object->id, rg_quat_from_degrees(rg_vec3(-40, 190, 0)));
    }
    rg_camera_frame(&camera, rg_point_add(origin, rg_box_center(box)), glms_vec3_norm(rg_box_half_size(box)) * 0.9F);
    RgEye eye = rg_eye_of(&camera, (RgGuiBox){0});
    RgEnvironment studio = {0};
    rg_schema_reset(&rg_environment_schema, &studio);
    studio.sky_horizon = studio.ground_color = rg_vec3(0.045F, 0.05F, 0.06F);
    studio.sky_top = rg_vec3(1.2F, 1.2F, 1.3F);
    studio.bloom = studio.vignette = studio.shadows = studio.ambient_occlusion = studio.reflections = 0;

    if (!thumbnails->renderer)
        thumbnails->renderer = rg_renderer_create(editor->painter.gpu, editor->game_folder, &thumbnails->report);
    rg_world_watch(world, RG_WATCHER_RENDER, RG_CHANGE_LIFE);
    rg_renderer_observe(thumbnails->renderer, world);
    RgToolView tool = {true, eye.lens, rg_eye_placement(&eye)};
    rg_renderer_draw(thumbnails->renderer,
                     &(RgFrameDescription){world, &studio, THUMBNAIL_SIDE, THUMBNAIL_SIDE, .blend = 1, .tool = &tool});
    rg_texture_ensure(editor->painter.gpu, texture, shape);
    rg_gpu_copy(editor->painter.gpu, rg_renderer_picture(thumbnails->renderer), texture);
    rg_renderer_reset(thumbnails->renderer);
}

static void ignore(void *user, RgSeverity severity, const char *text) {
    (void)user, (void)severity, (void)text;
}

static void draw_prefab(RgEditor *editor, RgTexture *texture, const char *path) {
    RgReport *report = &editor->thumbnails.report;
    report->sink = ignore;
    RgWorld *world = rg_world_create(report);
    rg_world_set_game_folder(world, editor->game_folder);
    RgModels known = {0};
    rg_world_models(rg_doc_world(editor->doc), &known);
    RgError err;
    RgPlan *plan =
        rg_plan_load(&(RgPlanSource){.game = editor->game_folder, .path = path, .known = &known}, report, &err);
    if (plan && rg_world_place_level(world, plan, &err)) photograph(editor, world, texture);
    rg_world_destroy(world);
    free(known.items);
}

const RgThumbnail *rg_thumbnail_of(RgEditor *editor, const char *file) {
    RgThumbnails *thumbnails = &editor->thumbnails;
    RgThumbnail *found = NULL;
    RG_EACH (thumbnail, thumbnails->all)
        if (strcmp((*thumbnail)->file, file) == 0) found = *thumbnail;
    if (!found) {
        found = RG_NEW(RgThumbnail, 1);
        found->file = rg_copy_text(file);
        RG_PUSH(thumbnails->all, found);
    }
    if (found->seen_revision != editor->files_revision && !thumbnails->wanted) {
        char *path = rg_path_join(editor->game_folder, file);
        uint64_t stamp = rg_file_stamp(path);
        if (stamp != found->stamp) thumbnails->wanted = found;
        found->stamp = stamp;
        found->seen_revision = editor->files_revision;
        free(path);
    }
    return found->texture.id ? found : NULL;
}

void rg_thumbnails_make_wanted(RgEditor *editor) {
    RgThumbnail *thumbnail = editor->thumbnails.wanted;
    if (!thumbnail) return;
    editor->thumbnails.wanted = NULL;
    char *path = rg_path_join(editor->game_folder, thumbnail->file);
    thumbnail->bottom_first = rg_asset_kind(thumbnail->file) == RG_ASSET_PREFAB;
    if (thumbnail->bottom_first) draw_prefab(editor, &thumbnail->texture, path);
    else read_picture(editor->painter.gpu, &thumbnail->texture, path);
    free(path);
}

void rg_thumbnails_free(RgThumbnails *thumbnails, RgGpu *gpu) {
    RG_EACH (thumbnail, thumbnails->all) {
        rg_texture_destroy(gpu, &(*thumbnail)->texture);
        free((*thumbnail)->file);
        free(*thumbnail);
    }
    free(thumbnails->all.items);
    rg_renderer_destroy(thumbnails->renderer);
    rg_report_free(&thumbnails->report);
}
