// What a terrain's surface looks like from afar. terrain_fragment.glsl draws the same, with the pictures' detail.
#include "asset/game_file.h"
#include "world/terrain/state.h"

static const float cliff_blend = 6; // Degrees to each side of `terrain_cliff_slope`.

float rg_terrain_least_roughness(const RgTerrainSettings *settings) {
    float least = 1;
    for (const RgTerrainLayer *layer = settings->layers; layer < settings->layers + RG_TERRAIN_LAYERS; layer++)
        least = fminf(least, layer->roughness < 0 ? settings->roughness : layer->roughness);
    return least;
}

RgVec3 rg_terrain_layer_color(const RgTerrainSettings *settings, int layer) {
    if (settings->layers[layer].color.x >= 0) return settings->layers[layer].color;
    return settings->layers[layer].picture[0] ? rg_vec3(1, 1, 1) : settings->color;
}

RgVec2 rg_terrain_cliff_range(const RgTerrainSettings *settings) {
    return (RgVec2){
        {cosf(glm_rad(settings->cliff_slope - cliff_blend)), cosf(glm_rad(settings->cliff_slope + cliff_blend))}};
}

static RgVec3 average_of(const RgWorld *world, const char *name, RgWhere where) {
    RgError err;
    RgImageSource source;
    RgLinearImage image = {0};
    RgPoint sum = {0};
    bool ok = rg_game_picture_read(rg_world_game_folder(world), name, false, where, &source, &err) &&
              rg_image_decode_linear(&source, RG_MAX_IMAGE_SIDE, &image, &err);
    if (!ok) rg_report_error(world->report, RG_PROBLEM, &err);
    size_t count = (size_t)image.width * (size_t)image.height;
    for (const float *pixel = image.pixels; ok && pixel < image.pixels + 3 * count; pixel += 3)
        sum = rg_point_add(sum, rg_vec3(pixel[0], pixel[1], pixel[2]));
    free(image.pixels);
    rg_game_picture_free(&source);
    return ok ? glms_vec3_divs(rg_point_sub(sum, (RgPoint){0}), (float)count) : rg_vec3(1, 1, 1);
}

RgTerrainPalette rg_terrain_palette(const RgWorld *world, const RgTerrain *terrain) {
    const RgObject *object = rg_object_get(world, terrain->id);
    RgTerrainPalette palette = {.settings = object->settings.terrain};
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++) {
        const char *name = palette.settings.layers[i].picture;
        palette.colors[i] = glms_vec3_mul(rg_terrain_layer_color(&palette.settings, i), object->settings.tint);
        if (name[0])
            palette.colors[i] = glms_vec3_mul(palette.colors[i], average_of(world, name, rg_object_where(object)));
    }
    return palette;
}

RgVec4 rg_terrain_shares(const RgTerrain *terrain, const RgTerrainSettings *settings, const RgTerrainHit *hit) {
    const RgHeightMap *heights = terrain->heights;
    RgVec4 shares = {0};
    int x = (int)fmin(fmax(hit->on_map.x, 0), heights->columns - 2);
    int z = (int)fmin(fmax(hit->on_map.z, 0), heights->rows - 2);
    float across = glm_clamp_zo((float)(hit->on_map.x - x)), down = glm_clamp_zo((float)(hit->on_map.z - z));
    for (int corner = 0; terrain->paint && corner < 4; corner++) {
        const RgTerrainPaint *paint = &terrain->paint[(z + corner / 2) * heights->columns + x + corner % 2];
        float weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down) / 255;
        for (int i = 0; i < 3; i++) shares.raw[i + 1] += (float)paint->shares[i] * weight;
    }
    shares.x = fmaxf(1 - shares.y - shares.z - shares.w, 0);
    if (!settings->cliff_layer) return shares;
    RgVec2 range = rg_terrain_cliff_range(settings);
    float cliff = glm_clamp_zo((range.x - hit->normal.y) / (range.x - range.y));
    shares = glms_vec4_scale(shares, 1 - cliff);
    shares.raw[settings->cliff_layer - 1] += cliff;
    return shares;
}

RgVec3 rg_terrain_color(const RgTerrain *terrain, const RgTerrainPalette *palette, const RgTerrainHit *hit) {
    RgVec4 shares = rg_terrain_shares(terrain, &palette->settings, hit);
    RgVec3 color = {0};
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++) color = glms_vec3_muladds(palette->colors[i], shares.raw[i], color);
    return color;
}
