// Terrains on the card. Each is drawn as chunks of one small grid, which the vertex shader stretches over its heights.
#pragma once
#include "render/surfaces.h"
#include "render/view.h"
#include "world/terrain.h"

// The pictures of a terrain's layers, shared by all terrains that name the same ones. The array has each layer's
// colors, with its relief in alpha, and then each layer's relief and the slopes of that.
typedef struct {
    uint64_t key;
    RgTexture pictures;
    uint32_t users;
} RgLayerSet;

typedef struct {
    RgImage images[2 * RG_TERRAIN_LAYERS]; // In the array's order.
    RgError faults[RG_TERRAIN_LAYERS];     // What cannot be read is white.
} RgLayerPictures;

typedef struct {
    const RgTerrain *source; // For this frame.
    RgTerrainFrame frame, previous_frame;
} RgPlacedTerrain;

struct RgCardTerrain {
    RgObjectId id;
    RgPlacedTerrain placed;
    const RgObject *object; // For this frame. NULL while it is hidden.
    uint64_t serial;        // The source's, when the textures were last written.
    uint64_t neighborhood;  // Changes with the terrains that it touches.
    unsigned joined_sides;  // A bit each for -X, +X, -Z and +Z.
    RgTexture heights, normals, paint;
    RgLayerSet *layers; // NULL if none has a picture.
    RgWorldMaterial material;
    RgSurface surface;
    uint32_t render_layer;
    uint64_t signature;
};

enum { RG_CHUNK_CELLS = 16 };

struct RgCardTerrains {
    RG_ARRAY(RgCardTerrain *) list;
    RG_ARRAY(RgLayerSet *) layer_sets;
    RG_ARRAY(const RgPlacedTerrain *) neighbors; // Scratch.
    RgPrimitive chunk_source;
    RgGeometry chunk; // Its first level is the grid, and its second a skirt around that.
    RgSlice chunk_indices;
    float zoom;       // Of the view that is being drawn, from 1: a narrow lens sees finer chunks.
    float even_range; // Meters. If that view is orthographic, all chunks are as if this far away. Otherwise 0.
    double top;       // The highest place on any of them.
};

// card_terrain.c
void rg_stage_show_terrains(RgStage *stage, const RgWorld *world); // Once the tracks are placed.
void rg_stage_clear_terrains(RgStage *stage);
RgLayerSet *rg_stage_find_layers(const RgStage *stage, uint64_t key); // Or NULL.
// Takes `array`, whose first level holds the pictures, and reports their faults.
RgLayerSet *rg_stage_add_layers(RgStage *stage, uint64_t key, RgTexture array, const RgLayerPictures *pictures);
void rg_terrain_bind(RgGpu *gpu, const RgCardTerrain *terrain, RgShaderStage stage);

// terrain_batches.c
void rg_terrains_aim(RgCardTerrains *terrains, const RgView *view); // Ignores NULL.

// terrain_normals.c. It reads `neighbors`, and sets `joined_sides`.
void rg_terrain_write_normals(const RgCardTerrains *terrains, RgCardTerrain *terrain, RgTerrainRect changed,
                              bool neighbors_changed);

// terrain_layers.c
uint64_t rg_layer_pictures_key(const RgObject *object, uint64_t layers_serial);          // 0 if it has none.
RgLayerPictures rg_layer_pictures_read(const char *game_folder, const RgObject *object); // On any thread.
RgTextureShape rg_layer_pictures_shape(const RgLayerPictures *pictures);
void rg_layer_pictures_free(RgLayerPictures *pictures);
RgLayerSet *rg_layer_pictures_upload(RgStage *stage, uint64_t key, const char *game_folder, const RgObject *object);
