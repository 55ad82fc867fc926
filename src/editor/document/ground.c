// Sculpting. A terrain that is sculpted is given a picture of its own, which the document holds until it is saved.
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "editor/document/state.h"
#include "world/object.h"

enum { TILE = 32, MOST_NAME_LETTERS = 40 }; // A step keeps each tile that it touches, once.

static const char *property_of(bool is_paint) {
    return is_paint ? "terrain_paint" : "terrain";
}

static const char *picture_of(const RgTerrain *terrain, bool is_paint) {
    return is_paint ? terrain->paint_name : terrain->heights_name;
}

static RgGround *find_ground(const RgDoc *doc, const char *name) {
    RG_EACH (ground, doc->grounds)
        if (strcmp((*ground)->name, name) == 0) return *ground;
    return NULL;
}

static char *path_of_picture(const RgDoc *doc, const char *name) {
    char *folder = rg_path_find(doc->game->folder, "images");
    if (!folder) folder = rg_path_join(doc->game->folder, "images");
    char *path = rg_path_join(folder, name);
    free(folder);
    return path;
}

RgGround *rg_doc_add_ground(RgDoc *doc, const char *name, bool is_paint, int columns, int rows) {
    RgGround *ground = RG_NEW(RgGround, 1);
    *ground = (RgGround){rg_copy_text(name),
                         path_of_picture(doc, name),
                         is_paint,
                         true,
                         columns,
                         rows,
                         rg_alloc((size_t)columns * (size_t)rows, rg_ground_value_size(is_paint))};
    ground->stamp = rg_file_stamp(ground->path);
    rg_terrain_preload_lend(doc->lender, name, columns, rows, is_paint ? NULL : (uint16_t *)ground->values,
                            is_paint ? (RgTerrainPaint *)ground->values : NULL);
    RG_PUSH(doc->grounds, ground);
    return ground;
}

void rg_doc_drop_grounds(RgDoc *doc) {
    RG_EACH (ground, doc->grounds) rg_terrain_preload_withdraw(doc->lender, (*ground)->name);
    RG_EACH (ground, doc->grounds) {
        if ((*ground)->unsaved && doc->sim) rg_terrains_reload(doc->sim->world, (*ground)->path);
        free((*ground)->name);
        free((*ground)->path);
        free((*ground)->values);
        free(*ground);
    }
    doc->grounds.count = 0;
}

void rg_doc_lend_terrain(const RgDoc *doc, RgWorld *world) {
    rg_terrains_use_preload(world, doc->lender);
}

static uint32_t count_users(const RgDoc *doc, const char *name, bool is_paint) {
    uint32_t count = 0;
    RG_EACH (terrain, *rg_world_terrains(doc->sim->world)) count += strcmp(picture_of(*terrain, is_paint), name) == 0;
    return count;
}

bool rg_doc_uses_ground(const RgDoc *doc, const RgGround *ground) {
    return count_users(doc, ground->name, ground->is_paint);
}

static void copy_rect(RgGround *ground, RgTerrainRect rect, uint8_t *values, bool inward) {
    size_t size = rg_ground_value_size(ground->is_paint), row_size = (size_t)rect.width * size;
    for (int z = 0; z < rect.depth; z++, values += row_size) {
        uint8_t *row = ground->values + ((size_t)(rect.z + z) * (size_t)ground->columns + (size_t)rect.x) * size;
        memcpy(inward ? row : values, inward ? values : row, row_size);
    }
    ground->unsaved |= inward;
}

static uint8_t *room_for(const RgGround *ground, RgTerrainRect rect) {
    return rg_alloc((size_t)rect.width * (size_t)rect.depth, rg_ground_value_size(ground->is_paint));
}

static void write_terrains(RgWorld *world, const RgGround *ground, RgTerrainRect rect, const uint8_t *values) {
    RG_EACH (each, *rg_world_terrains(world)) {
        const RgTerrain *terrain = *each;
        if (strcmp(picture_of(terrain, ground->is_paint), ground->name) != 0 ||
            terrain->heights->columns != ground->columns || terrain->heights->rows != ground->rows)
            continue;
        if (ground->is_paint) rg_terrain_write_paint(world, terrain->id, rect, (const RgTerrainPaint *)values);
        else rg_terrain_write_heights(world, terrain->id, rect, (const uint16_t *)values);
    }
}

void rg_doc_show_ground(RgDoc *doc, RgGround *ground, RgTerrainRect rect) {
    uint8_t *values = room_for(ground, rect);
    copy_rect(ground, rect, values, false);
    write_terrains(doc->sim->world, ground, rect, values);
    if (doc->play) write_terrains(doc->play->world, ground, rect, values);
    free(values);
}

void rg_doc_swap_ground(RgDoc *doc, RgRecord *record) {
    uint8_t *other = room_for(record->ground, record->rect);
    copy_rect(record->ground, record->rect, other, false);
    copy_rect(record->ground, record->rect, record->values, true);
    free(record->values);
    record->values = other;
    rg_doc_show_ground(doc, record->ground, record->rect);
}

static void read_terrain(const RgTerrain *terrain, bool is_paint, RgTerrainRect rect, uint8_t *out) {
    if (is_paint) rg_terrain_read_paint(terrain, rect, (RgTerrainPaint *)out);
    else rg_terrain_read_heights(terrain, rect, (uint16_t *)out);
}

static char *plain_word(const char *text, size_t length) {
    char *word = rg_format("%.*s", (int)(length < MOST_NAME_LETTERS ? length : MOST_NAME_LETTERS), text);
    for (char *at = word; *at; at++) *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    return word;
}

static const char *ending_of(bool is_paint) {
    return is_paint ? ".paint.png" : ".heights.png";
}

static bool is_named_for_level(const RgDoc *doc, const char *picture, bool is_paint) {
    const char *file = rg_path_name(doc->path);
    char *level = plain_word(file, strcspn(file, "."));
    bool is = strncmp(picture, level, strlen(level)) == 0 && picture[strlen(level)] == '-' && !strchr(picture, '/') &&
              rg_text_ends_with(picture, ending_of(is_paint));
    free(level);
    return is;
}

static char *unused_name(const RgDoc *doc, const char *file, const RgPlanItem *item, bool is_paint) {
    const char *ending = ending_of(is_paint);
    char *level = plain_word(file, strcspn(file, ".")), *object = plain_word(item->name, strlen(item->name));
    char *name = NULL;
    for (int number = 1; !name; number++) {
        name = number == 1 ? rg_format("%s-%s%s", level, object, ending)
                           : rg_format("%s-%s-%d%s", level, object, number, ending);
        char *path = path_of_picture(doc, name);
        if (find_ground(doc, name) || rg_file_exists(path)) {
            free(name);
            name = NULL;
        }
        free(path);
    }
    free(level);
    free(object);
    return name;
}

// Only a picture that was named for this level is written over: any other may be an artist's, or another level's.
static char *name_to_sculpt(const RgDoc *doc, const RgPlanItem *item, const RgTerrain *terrain, bool is_paint) {
    const char *present = picture_of(terrain, is_paint);
    const RgGround *held = find_ground(doc, present);
    bool own = is_named_for_level(doc, present, is_paint) && count_users(doc, present, is_paint) == 1 &&
               (!held || (held->columns == terrain->heights->columns && held->rows == terrain->heights->rows));
    return own ? rg_copy_text(present) : unused_name(doc, rg_path_name(doc->path), item, is_paint);
}

// Frees `name`.
static RgGround *give_ground(RgDoc *doc, RgDocId id, const RgTerrain *terrain, bool is_paint, char *name,
                             RgError *err) {
    RgGround *ground = find_ground(doc, name);
    if (!ground) {
        ground = rg_doc_add_ground(doc, name, is_paint, terrain->heights->columns, terrain->heights->rows);
        read_terrain(terrain, is_paint, (RgTerrainRect){0, 0, ground->columns, ground->rows}, ground->values);
    }
    json_t *value = json_string(name);
    bool ok = rg_doc_put_prop(doc, id, property_of(is_paint), value, err) && rg_doc_show(doc, err);
    json_decref(value);
    free(name);
    return ok ? ground : NULL;
}

static bool give_copy(RgDoc *doc, RgDocId id, bool is_paint, const char *file, RgTexts *written, RgError *err) {
    const RgTerrain *terrain = rg_terrain_of(doc->sim->world, rg_doc_object(doc, id));
    if (!terrain || !is_named_for_level(doc, picture_of(terrain, is_paint), is_paint)) return true;
    char *name = unused_name(doc, file, rg_doc_item(doc, id), is_paint);
    RgGround *ground = give_ground(doc, id, terrain, is_paint, name, err);
    if (!ground || !rg_doc_write_ground(ground, err)) return false;
    RG_PUSH(*written, rg_copy_text(ground->path));
    return true;
}

bool rg_doc_give_grounds_to(RgDoc *doc, const RgDocIds *tops, const char *file, RgTexts *written, RgError *err) {
    RG_EACH (top, *tops) {
        const RgPlanItem *item = rg_doc_item(doc, *top);
        for (uint32_t i = (uint32_t)(item - rg_doc_items(doc)), end = item->end; i < end; i++)
            for (int is_paint = 0; is_paint < 2; is_paint++)
                if (!give_copy(doc, rg_doc_at(doc, i), is_paint, file, written, err)) return false;
    }
    return true;
}

static void record_tiles(RgDoc *doc, RgGround *ground, const RgHeightMap *map, RgTerrainRect changed) {
    for (int z = changed.z / TILE * TILE; z < changed.z + changed.depth; z += TILE) {
        for (int x = changed.x / TILE * TILE; x < changed.x + changed.width; x += TILE) {
            RgRecord *record =
                rg_doc_record_once(doc, rg_hash_number((uintptr_t)ground, (uint64_t)z << 32 | (uint64_t)x));
            if (!record) continue;
            record->kind = RG_RECORD_GROUND;
            record->ground = ground;
            record->rect = rg_height_map_clip(map, (RgTerrainRect){x, z, TILE, TILE});
            record->values = room_for(ground, record->rect);
            copy_rect(ground, record->rect, record->values, false);
        }
    }
}

bool rg_doc_sculpt(RgDoc *doc, RgDocId id, const RgBrush *brush, RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item) return false;
    RgWorld *world = doc->sim->world;
    const RgTerrain *terrain = rg_terrain_of(world, rg_doc_object(doc, id));
    if (!terrain) return rg_fail(err, rg_doc_where(doc, item), "is not a terrain; add one, or choose another object");
    if (!rg_terrain_brush_reach(world, terrain, brush).width) return true;
    bool is_paint = brush->kind == RG_BRUSH_PAINT;
    rg_doc_begin(doc, is_paint ? "Paint Terrain" : "Sculpt Terrain");
    char *name = name_to_sculpt(doc, rg_doc_item(doc, id), terrain, is_paint);
    RgGround *ground = give_ground(doc, id, terrain, is_paint, name, err);
    terrain = rg_terrain_of(world, rg_doc_object(doc, id));
    RgTerrainRect changed = ground ? rg_terrain_brush(world, terrain->id, brush) : (RgTerrainRect){0};
    if (!ground || !changed.width) return rg_doc_finish(doc, ground, err);
    record_tiles(doc, ground, terrain->heights, changed);
    uint8_t *values = room_for(ground, changed);
    read_terrain(terrain, is_paint, changed, values);
    copy_rect(ground, changed, values, true);
    if (doc->play) write_terrains(doc->play->world, ground, changed, values);
    free(values);
    doc->revision++;
    return rg_doc_finish(doc, true, err);
}
