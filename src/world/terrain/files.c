// A terrain's pictures: reading them, ahead of time or again, and writing them.
#include <string.h>

#include "asset/game_file.h"
#include "asset/gray_image.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "world/terrain/state.h"

typedef struct {
    char *name;
    RgHeightMap *heights;  // Or else:
    RgTerrainPaint *paint; // Both are NULL once it is taken.
    int columns, rows;
    const uint16_t *lent_heights;
    const RgTerrainPaint *lent_paint;
} Preloaded;

struct RgTerrainPreload {
    RG_ARRAY(Preloaded) pictures;
};

static RgHeightMap *read_heights(const char *game, const char *name, RgWhere where, RgError *err) {
    RgImageSource source;
    RgGrayImage image = {0};
    bool ok = rg_game_picture_read(game, name, false, where, &source, err) &&
              rg_gray_image_decode(&source, RG_MAX_TERRAIN_SAMPLES, &image, err);
    if (ok && (image.width < 2 || image.height < 2))
        ok = rg_fail(err, (RgWhere){.file = source.name},
                     "the picture is %d by %d pixels, and a terrain needs at least 2 a side; scale it up", image.width,
                     image.height);
    rg_game_picture_free(&source);
    if (ok) return rg_height_map_create(image.width, image.height, image.pixels);
    free(image.pixels);
    return NULL;
}

static Preloaded read_paint(const char *game, const char *name, RgWhere where, RgError *err) {
    RgImageSource source;
    RgImage image = {0};
    if (rg_game_picture_read(game, name, false, where, &source, err))
        rg_image_decode(&source, 2 * RG_MAX_TERRAIN_SAMPLES, &image, err);
    rg_game_picture_free(&source);
    RgTerrainPaint *paint = (RgTerrainPaint *)image.pixels;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        uint8_t *shares = paint[i].shares;
        int sum = shares[0] + shares[1] + shares[2];
        for (int layer = 0; sum > 255 && layer < 3; layer++) shares[layer] = (uint8_t)(shares[layer] * 255 / sum);
        paint[i].unused = 0;
    }
    return (Preloaded){.paint = paint, .columns = image.width, .rows = image.height};
}

RgTerrainPaint *rg_terrain_fit_paint(RgTerrainPaint *paint, int columns, int rows, const RgHeightMap *heights) {
    if (!paint || (columns == heights->columns && rows == heights->rows)) return paint;
    RgTerrainPaint *fitted = RG_NEW(RgTerrainPaint, (size_t)heights->columns * (size_t)heights->rows), *out = fitted;
    for (int z = 0; z < heights->rows; z++) {
        float row = (float)(z * (rows - 1)) / (float)(heights->rows - 1), down = row - floorf(row);
        const RgTerrainPaint *upper = paint + (size_t)row * columns, *lower = paint + (size_t)ceilf(row) * columns;
        for (int x = 0; x < heights->columns; x++, out++) {
            float column = (float)(x * (columns - 1)) / (float)(heights->columns - 1), across = column - floorf(column);
            int left = (int)column, right = (int)ceilf(column);
            for (int i = 0; i < 3; i++)
                out->shares[i] =
                    (uint8_t)glm_lerp(glm_lerp(upper[left].shares[i], upper[right].shares[i], across),
                                      glm_lerp(lower[left].shares[i], lower[right].shares[i], across), down);
        }
    }
    free(paint);
    return fitted;
}

static Preloaded copy_lent(const Preloaded *lent) {
    size_t count = (size_t)lent->columns * (size_t)lent->rows;
    Preloaded copy = {.columns = lent->columns, .rows = lent->rows};
    if (lent->lent_paint)
        copy.paint = memcpy(RG_NEW(RgTerrainPaint, count), lent->lent_paint, count * sizeof(RgTerrainPaint));
    else
        copy.heights = rg_height_map_create(
            lent->columns, lent->rows, memcpy(RG_NEW(uint16_t, count), lent->lent_heights, count * sizeof(uint16_t)));
    return copy;
}

static Preloaded take_preloaded(RgWorld *world, const char *name, bool is_paint) {
    if (!world->terrains.preload) return (Preloaded){0};
    RG_EACH (picture, world->terrains.preload->pictures) {
        if ((is_paint ? picture->lent_paint != NULL : picture->lent_heights != NULL) &&
            strcmp(picture->name, name) == 0)
            return copy_lent(picture);
        if (!(is_paint ? picture->paint != NULL : picture->heights != NULL) || strcmp(picture->name, name) != 0)
            continue;
        Preloaded taken = *picture;
        *picture = (Preloaded){.name = picture->name};
        return taken;
    }
    return (Preloaded){0};
}

RgHeightMap *rg_terrain_load_heights(RgWorld *world, const RgObject *object) {
    const char *name = object->settings.terrain.heights;
    RgError err;
    RgHeightMap *heights = take_preloaded(world, name, false).heights;
    if (!heights) heights = read_heights(rg_world_game_folder(world), name, rg_object_where(object), &err);
    if (!heights) rg_report_error(world->report, RG_PROBLEM, &err);
    return heights;
}

RgTerrainPaint *rg_terrain_load_paint(RgWorld *world, const RgObject *object, const RgHeightMap *heights) {
    const char *name = object->settings.terrain.paint;
    RgError err;
    Preloaded picture = take_preloaded(world, name, true);
    if (!picture.paint) picture = read_paint(rg_world_game_folder(world), name, rg_object_where(object), &err);
    if (!picture.paint) rg_report_error(world->report, RG_PROBLEM, &err);
    return rg_terrain_fit_paint(picture.paint, picture.columns, picture.rows, heights);
}

RgTerrainPreload *rg_terrain_preload(RgWorld *rehearsal) {
    RgTerrainPreload *preload = RG_NEW(RgTerrainPreload, 1);
    RG_EACH (at, rehearsal->terrains.list) {
        RgTerrain *terrain = *at;
        if (terrain->heights_name[0])
            RG_PUSH(preload->pictures,
                    (Preloaded){rg_copy_text(terrain->heights_name), rg_height_map_retain(terrain->heights)});
        if (terrain->paint)
            RG_PUSH(preload->pictures, (Preloaded){rg_copy_text(terrain->paint_name), NULL, terrain->paint,
                                                   terrain->heights->columns, terrain->heights->rows});
        terrain->paint = NULL;
    }
    return preload;
}

void rg_terrains_use_preload(RgWorld *world, RgTerrainPreload *preload) {
    world->terrains.preload = preload;
}

RgTerrainPreload *rg_terrain_preload_lender(void) {
    return RG_NEW(RgTerrainPreload, 1);
}

void rg_terrain_preload_lend(RgTerrainPreload *lender, const char *name, int columns, int rows, const uint16_t *heights,
                             const RgTerrainPaint *paint) {
    RG_PUSH(lender->pictures, (Preloaded){rg_copy_text(name), NULL, NULL, columns, rows, heights, paint});
}

void rg_terrain_preload_withdraw(RgTerrainPreload *lender, const char *name) {
    for (uint32_t i = lender->pictures.count; i--;) {
        if (strcmp(lender->pictures.items[i].name, name) != 0) continue;
        free(lender->pictures.items[i].name);
        RG_SWAP_REMOVE(lender->pictures, i);
    }
}

void rg_terrain_preload_free(RgTerrainPreload *preload) {
    if (!preload) return;
    RG_EACH (picture, preload->pictures) {
        rg_height_map_release(picture->heights);
        free(picture->paint);
        free(picture->name);
    }
    free(preload->pictures.items);
    free(preload);
}

static bool names_file(const RgWorld *world, const char *name, const char *real_path) {
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".webp", NULL};
    if (!name[0]) return false;
    char *found = rg_game_file_find(rg_world_game_folder(world), "images", name, endings, (RgWhere){0}, &(RgError){0});
    char *real = found ? rg_path_real(found) : NULL;
    bool same = real && strcmp(real, real_path) == 0;
    free(real);
    free(found);
    return same;
}

static bool reload(RgWorld *world, const RgObject *object, const char *real_path) {
    const RgTerrainSettings *settings = &object->settings.terrain;
    bool is_heights = names_file(world, settings->heights, real_path);
    bool is_paint = names_file(world, settings->paint, real_path), is_layer = false;
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++) is_layer |= names_file(world, settings->layers[i].picture, real_path);
    world->terrains.layers_serial += is_layer;
    if (!is_heights && !is_paint && !is_layer) return false;

    RgTerrain *terrain = rg_terrain_edit(world, object->id);
    RgHeightMap *heights = terrain && is_heights ? rg_terrain_load_heights(world, object) : NULL;
    if (heights) rg_terrain_replace_heights(terrain, heights);
    RgTerrainPaint *paint = terrain && is_paint ? rg_terrain_load_paint(world, object, terrain->heights) : NULL;
    if (paint) {
        free(terrain->paint);
        terrain->paint = paint;
    }
    if (heights || paint) rg_terrain_renew(world, terrain);
    rg_terrain_refresh(world, object->id); // This also makes one whose picture was missing.
    return true;
}

bool rg_terrains_reload(RgWorld *world, const char *path) {
    char *real_path = rg_path_real(path);
    bool any = false;
    for (uint32_t slot = 1; real_path && slot < world->links.count; slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (object && rg_terrain_is_wanted(&object->settings.terrain)) any |= reload(world, object, real_path);
    }
    free(real_path);
    return any;
}

uint64_t rg_terrain_layers_serial(const RgWorld *world) {
    return world->terrains.layers_serial;
}

bool rg_terrain_save(RgWorld *world, RgObjectId id, const char *heights_path, const char *paint_path, RgError *err) {
    RgTerrain *terrain = rg_terrain_edit(world, id);
    const RgHeightMap *heights = terrain->heights;
    RgGrayImage gray = {heights->columns, heights->rows, heights->samples};
    bool ok = !heights_path || rg_gray_image_write_png(&gray, heights_path, err);
    if (ok && paint_path) {
        RgTerrainPaint *paint = RG_NEW(RgTerrainPaint, (size_t)heights->columns * (size_t)heights->rows);
        rg_terrain_read_paint(terrain, rg_terrain_whole(heights), paint);
        ok = rg_image_write_png(&(RgImage){heights->columns, heights->rows, (uint8_t *)paint}, paint_path, err);
        free(paint);
    }
    if (ok && heights_path && (paint_path || !terrain->paint)) terrain->unsaved = false;
    return ok;
}
