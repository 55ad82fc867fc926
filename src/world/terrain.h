// Terrains. An object has one while its `terrain` or `terrain_samples` property is set, and it goes with the object.
// It is centered on the object and follows its transform; the picture's top row is at -Z. A mesh on the same object is
// only a stand-in for Blender, so the object is loaded without it. Places are in the world, in meters.
#pragma once
#include "world/height_map.h"
#include "world/world.h"

enum { RG_TERRAIN_HISTORY = 32 };

// How much of layers 2, 3 and 4 there is, as a paint picture's red, green and blue. Layer 1 has what is left of 255.
typedef struct {
    uint8_t shares[3], unused;
} RgTerrainPaint;

typedef struct {
    RgTerrainRect heights, paint;
    float rise; // No sample rose by more than this share of the terrain's height.
} RgTerrainChange;

// Borrow one only until an object is next made or destroyed, or a property is set.
typedef struct {
    RgObjectId id;
    RgHeightMap *heights;
    RgTerrainPaint *paint; // One a sample. NULL is layer 1 everywhere.
    float spacing, height; // In the object's space: between samples, and of RG_HEIGHT_TOP.
    uint64_t serial;       // Rises with each change to any of these or to its properties. No other terrain has it.
    bool unsaved;          // Its heights or paint were edited since they were read or saved.

    // For world/terrain/ alone.
    char *heights_name, *paint_name; // As the properties were when the pictures were read.
    int flat_samples;
    uint64_t forgotten_serial; // `history` has every change after this.
    uint32_t change_count;
    struct {
        uint64_t serial;
        RgTerrainChange change;
    } history[RG_TERRAIN_HISTORY];
} RgTerrain;

typedef RG_ARRAY(RgTerrain *) RgTerrains;

const RgTerrains *rg_world_terrains(const RgWorld *world);           // Those of inactive objects too.
const RgTerrain *rg_terrain_of(const RgWorld *world, RgObjectId id); // NULL if it has none.

// For a system that mirrors a terrain: keep its `serial`, and ask this when that differs. A serial of 0, a very old
// one, or one from before its size or pictures changed gives all of it. Its object's moves are told by the watchers.
RgTerrainChange rg_terrain_changes_since(const RgTerrain *terrain, uint64_t serial);

// Places (query.c).

// Takes a place on the height map (column, sample, row) to the world, as rg_affine_apply would but in doubles.
typedef struct {
    RgPoint origin, axes[3];
    RgPoint inverse[3]; // Rows.
    bool upright;       // Its rows and columns are level, and its heights vertical.
} RgTerrainFrame;

RgTerrainFrame rg_terrain_frame(const RgWorld *world, const RgTerrain *terrain);
RgTerrainFrame rg_terrain_frame_at(const RgTerrain *terrain, const RgAffine *placement); // If its object were there.
RgPoint rg_terrain_to_world(const RgTerrainFrame *frame, RgPoint on_map);
RgPoint rg_terrain_to_map(const RgTerrainFrame *frame, RgPoint point);
RgBox rg_terrain_bounds(const RgTerrain *terrain); // In its object's space.
// The samples whose cells cover the world's x and z between two corners.
RgTerrainRect rg_terrain_rect_between(const RgWorld *world, const RgTerrain *terrain, RgPoint a, RgPoint b);

typedef struct {
    RgObjectId terrain;
    RgPoint point, on_map;
    RgVec3 normal;   // Its triangle's, on the upper side.
    double distance; // Along a ray.
} RgTerrainHit;

// The ground straight above or below (x, z). False off the terrain. With a frame at hand, any thread may ask.
bool rg_terrain_ground(const RgTerrain *terrain, const RgTerrainFrame *frame, double x, double z, RgTerrainHit *hit);
// The same, on the highest active terrain there.
bool rg_terrains_ground(const RgWorld *world, double x, double z, RgTerrainHit *hit);
// The nearest active terrain along a ray, from above or below. It needs neither physics nor a renderer.
bool rg_terrains_cast(const RgWorld *world, RgPoint from, RgVec3 direction, double distance, RgTerrainHit *hit);

typedef struct {
    RG_ARRAY(RgVec3) positions;
    RgIndices indices; // Counter-clockwise from above.
} RgTerrainTriangles;

// Appends the rectangle's triangles, measured from `origin`. A `stride` of 1 gives those that physics has; a greater
// one takes every so many samples, and the last.
void rg_terrain_triangles(const RgWorld *world, const RgTerrain *terrain, RgTerrainRect rect, int stride,
                          RgPoint origin, RgTerrainTriangles *out);

// Colors (color.c).

typedef struct {
    RgVec3 colors[RG_TERRAIN_LAYERS]; // Linear: each layer's average, with its color and the object's tint.
    RgTerrainSettings settings;
} RgTerrainPalette;

float rg_terrain_least_roughness(const RgTerrainSettings *settings);
RgVec3 rg_terrain_layer_color(const RgTerrainSettings *settings, int layer); // What multiplies its picture, if any.
RgVec2 rg_terrain_cliff_range(const RgTerrainSettings *settings); // A normal's y where cliffs begin, and are whole.
// Decodes the layers' pictures, so ask once. One that cannot be read is reported, and counts as white.
RgTerrainPalette rg_terrain_palette(const RgWorld *world, const RgTerrain *terrain);
// How much of each layer shows at a hit, cliffs included. They add up to 1. Any thread may ask either.
RgVec4 rg_terrain_shares(const RgTerrain *terrain, const RgTerrainSettings *settings, const RgTerrainHit *hit);
RgVec3 rg_terrain_color(const RgTerrain *terrain, const RgTerrainPalette *palette, const RgTerrainHit *hit);

// Editing (brush.c and store.c). Each id must name an object that has a terrain.

typedef enum { RG_BRUSH_RAISE, RG_BRUSH_LOWER, RG_BRUSH_SMOOTH, RG_BRUSH_FLATTEN, RG_BRUSH_PAINT } RgBrushKind;

// It is strongest at its center, and fades smoothly to nothing at its radius. Heights stay within the terrain's range.
typedef struct {
    RgBrushKind kind;
    RgPoint center;
    float radius;
    float strength; // Meters to raise or lower. For the others, the share of the way to go, up to 1.
    int layer;      // To paint, from 0.
    bool
        use_center; // Flatten to `center.y`, as a stroke does that keeps its first height, and not to the ground there.
} RgBrush;

// All that the brush could change, so that it can be read first for undoing.
RgTerrainRect rg_terrain_brush_reach(const RgWorld *world, const RgTerrain *terrain, const RgBrush *brush);
// Returns the samples that changed. With no object for `id` it works on every active terrain in reach at once, which
// keeps their seams closed, and returns nothing: see rg_terrain_changes_since.
RgTerrainRect rg_terrain_brush(RgWorld *world, RgObjectId id, const RgBrush *brush);

// The rectangle lies within the terrain, and the values run row by row.
void rg_terrain_read_heights(const RgTerrain *terrain, RgTerrainRect rect, uint16_t *out);
void rg_terrain_read_paint(const RgTerrain *terrain, RgTerrainRect rect, RgTerrainPaint *out);
void rg_terrain_write_heights(RgWorld *world, RgObjectId id, RgTerrainRect rect, const uint16_t *values);
void rg_terrain_write_paint(RgWorld *world, RgObjectId id, RgTerrainRect rect, const RgTerrainPaint *values);

// Files (files.c). Pictures are looked for in the game's images/, then in its own folder.

// Writes a 16-bit gray PNG and an RGB PNG. A NULL path leaves that one out.
bool rg_terrain_save(RgWorld *world, RgObjectId id, const char *heights_path, const char *paint_path, RgError *err);
// Reads the file again for every terrain that has it as heights, paint or a layer. Returns whether any does. A picture
// that cannot be read is reported, and the terrain stays as it was.
bool rg_terrains_reload(RgWorld *world, const char *path);
uint64_t rg_terrain_layers_serial(const RgWorld *world); // Rises when that found a layer's picture.
// Gives the object a terrain, sets it up again or takes it away, as its settings now say. Loading, spawning and
// rg_object_set_prop do this themselves. Pictures are read again only if their names changed.
void rg_terrain_refresh(RgWorld *world, RgObjectId id);

// The decoded pictures of a scene's terrains.
typedef struct RgTerrainPreload RgTerrainPreload;

// Takes them from a world that another thread placed the scene in, and is about to destroy. What could not be read is
// left for the load to report.
RgTerrainPreload *rg_terrain_preload(RgWorld *rehearsal);
// Until this is called again with NULL, new terrains take their pictures out of `preload`, which costs no time.
void rg_terrains_use_preload(RgWorld *world, RgTerrainPreload *preload);
// One that gives out copies of pictures that an editor has not saved, as they are at the time. It starts empty.
RgTerrainPreload *rg_terrain_preload_lender(void);
// Either `heights` or `paint` is NULL. The other outlives `lender`.
void rg_terrain_preload_lend(RgTerrainPreload *lender, const char *name, int columns, int rows, const uint16_t *heights,
                             const RgTerrainPaint *paint);
void rg_terrain_preload_withdraw(RgTerrainPreload *lender, const char *name);
void rg_terrain_preload_free(RgTerrainPreload *preload); // Ignores NULL.
