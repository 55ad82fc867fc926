#include "bake/finish.h"

#include "world/object.h"
#include "world/scene.h"

enum { SWATCH_SIDE = 256 };

// What the sheen of a surface that is not metal reflects, over all angles.
static const float sheen = 0.04F;
// What a face of clear glass stops, over all angles.
static const float glass_cover = 0.08F;

static RgImage shrink(const RgImage *image, const float *linear) {
    RgImage small = {image->width < SWATCH_SIDE ? image->width : SWATCH_SIDE,
                     image->height < SWATCH_SIDE ? image->height : SWATCH_SIDE};
    size_t count = (size_t)small.width * (size_t)small.height;
    RgVec4 *sums = RG_NEW(RgVec4, count);
    float *texels = RG_NEW(float, count);
    const uint8_t *from = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, from += 4) {
            int at = y * small.height / image->height * small.width + x * small.width / image->width;
            sums[at] = glms_vec4_add(sums[at], (RgVec4){{linear[from[0]], linear[from[1]], linear[from[2]], from[3]}});
            texels[at]++;
        }
    }
    small.pixels = rg_alloc(count, 4);
    for (size_t i = 0; i < 4 * count; i++) {
        float mean = sums[i / 4].raw[i % 4] / texels[i / 4];
        small.pixels[i] = (uint8_t)lroundf(i % 4 == 3 ? mean : 255 * rg_linear_to_srgb(mean));
    }
    free(sums);
    free(texels);
    return small;
}

static const RgImage *swatch_of(RgSwatches *swatches, const RgWorldMaterial *material, RgMapKind kind,
                                RgReport *report) {
    int32_t number = material->values.maps[kind].image;
    if (number < 0 || !material->scene->model->images[number].data) return NULL;
    const RgImageSource *source = &material->scene->model->images[number];
    uint64_t index = swatches->images.count;
    if (!index)
        for (int i = 0; i < 256; i++) swatches->linear[i] = rg_srgb_to_linear((float)i / 255);
    if (!rg_map_get(&swatches->by_source, (uintptr_t)source, &index)) {
        RgImage whole, *swatch = NULL;
        RgError err;
        if (rg_image_decode(source, RG_MAX_IMAGE_SIDE, &whole, &err)) {
            swatch = RG_NEW(RgImage, 1);
            *swatch = shrink(&whole, swatches->linear);
            free(whole.pixels);
        } else {
            rg_report_error(report, RG_PROBLEM, &err);
        }
        rg_map_set(&swatches->by_source, (uintptr_t)source, index);
        RG_PUSH(swatches->images, swatch);
    }
    return swatches->images.items[index];
}

void rg_swatches_free(RgSwatches *swatches) {
    RG_EACH (image, swatches->images) {
        if (*image) free((*image)->pixels);
        free(*image);
    }
    free(swatches->images.items);
    rg_map_free(&swatches->by_source);
}

bool rg_finish_of_primitive(RgFinish *finish, RgSwatches *swatches, const RgWorld *world, const RgObject *object,
                            uint32_t primitive) {
    const RgWorldMaterial *material = rg_material_get(world, rg_object_material(object, primitive));
    const RgMaterial *values = &material->values;
    const RgPrimitive *part = &object->mesh->primitives[primitive];
    if (part->topology != RG_TRIANGLES || material->settings.water.on) return false;
    *finish = (RgFinish){.part = part,
                         .material = values,
                         .color_map = swatch_of(swatches, material, RG_MAP_COLOR, rg_world_report(world)),
                         .emission_map = swatch_of(swatches, material, RG_MAP_EMISSION, rg_world_report(world)),
                         .linear = swatches->linear,
                         .color = glms_vec3_mul(glms_vec3(values->color), object->settings.tint),
                         .emission = glms_vec3_scale(values->emission, fminf(values->emission_strength, 1e6F)),
                         .has_gaps = values->alpha_mode != RG_ALPHA_OPAQUE || values->transmission > 0,
                         .casts_shadow = object->settings.cast_shadow,
                         .two_sided = values->double_sided};
    return true;
}

RgFinish rg_finish_of_terrain(const RgWorld *world, const RgTerrain *terrain, RgPoint origin) {
    RgGround *ground = RG_NEW(RgGround, 1);
    *ground = (RgGround){rg_terrain_palette(world, terrain), rg_terrain_frame(world, terrain), terrain, origin};
    return (RgFinish){.ground = ground, .casts_shadow = true};
}

static size_t wrap(float along, RgWrap kind, int size) {
    if (kind == RG_WRAP_REPEAT) along -= floorf(along);
    if (kind == RG_WRAP_MIRROR) along = fabsf(along - 2 * floorf(along / 2 + 0.5F));
    return along > 0 ? (size_t)glm_min(along * (float)size, (float)size - 1) : 0;
}

static RgVec4 texel_at(const RgFinish *finish, const RgImage *image, RgMapKind kind, RgSpot spot) {
    const RgTextureUse *use = &finish->material->maps[kind];
    const RgVec2 *uvs = finish->part->uvs[finish->part->uvs[use->uv_map] ? use->uv_map : 0];
    const uint32_t *corners = finish->part->indices + 3 * (size_t)spot.triangle;
    RgVec2 uv = {0};
    float shares[] = {1 - spot.u - spot.v, spot.u, spot.v};
    for (int i = 0; uvs && i < 3; i++) uv = glms_vec2_muladds(uvs[corners[i]], shares[i], uv);
    uv = glms_vec2_mul(uv, use->scale);
    uv = glms_vec2_add(use->rotation == 0 ? uv : glms_vec2_rotate(uv, -use->rotation), use->offset);
    const uint8_t *texel = image->pixels + 4 * (wrap(uv.y, use->sampling.wrap_v, image->height) * (size_t)image->width +
                                                wrap(uv.x, use->sampling.wrap_u, image->width));
    return (RgVec4){
        {finish->linear[texel[0]], finish->linear[texel[1]], finish->linear[texel[2]], (float)texel[3] / 255}};
}

static RgVec4 base_color(const RgFinish *finish, RgSpot spot) {
    RgVec4 color = glms_vec4(finish->color, finish->material->color.w);
    if (finish->color_map) color = glms_vec4_mul(color, texel_at(finish, finish->color_map, RG_MAP_COLOR, spot));
    if (!finish->part->colors) return color;
    const uint32_t *corners = finish->part->indices + 3 * (size_t)spot.triangle;
    RgVec4 painted = {0};
    float shares[] = {1 - spot.u - spot.v, spot.u, spot.v};
    for (int i = 0; i < 3; i++) painted = glms_vec4_muladds(finish->part->colors[corners[i]], shares[i], painted);
    return glms_vec4_mul(color, painted);
}

float rg_finish_cover(const RgFinish *finish, RgSpot spot) {
    const RgMaterial *material = finish->material;
    RgVec4 color = base_color(finish, spot);
    float cover = material->alpha_mode == RG_ALPHA_BLEND ? color.w : 1;
    if (material->alpha_mode == RG_ALPHA_MASK && color.w < material->alpha_cutoff) return 0;
    return cover * (1 - material->transmission * (1 - glass_cover) * (color.x + color.y + color.z) / 3);
}

RgSpotColors rg_finish_colors(const RgFinish *finish, RgSpot spot, RgVec3 place, RgVec3 normal) {
    RgSpotColors colors = {.emission = finish->emission};
    const RgGround *ground = finish->ground;
    if (ground) {
        RgTerrainHit hit = {.on_map = rg_terrain_to_map(&ground->frame, rg_point_add(ground->origin, place)),
                            .normal = normal.y < 0 ? glms_vec3_negate(normal) : normal};
        colors.albedo = rg_terrain_color(ground->terrain, &ground->palette, &hit);
    } else {
        colors.albedo = glms_vec3(base_color(finish, spot));
        if (finish->material->unlit) return (RgSpotColors){.emission = colors.albedo};
    }
    if (finish->emission_map)
        colors.emission =
            glms_vec3_mul(colors.emission, glms_vec3(texel_at(finish, finish->emission_map, RG_MAP_EMISSION, spot)));
    for (int i = 0; i < 3; i++) colors.albedo.raw[i] = sheen + (1 - sheen) * glm_clamp(colors.albedo.raw[i], 0, 1);
    return colors;
}
