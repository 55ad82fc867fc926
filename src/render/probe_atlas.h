// The world's baked light on the card: one texture, with the shares of each probe already summed.
#pragma once
#include "gpu/texture.h"
#include "world/light_volumes.h"

enum { RG_MAX_SHOWN_VOLUMES = 16 };

typedef struct {
    uint32_t id; // The volume's.
    int first_row, index_rows, rows;
    RgShareScales scales;      // That it was last asked for.
    int next_row, rows_behind; // While it catches up with those, among the rows of its probes.
} RgAtlasTenant;

typedef struct {
    RgTexture texture;
    RG_ARRAY(RgAtlasTenant) tenants;
    const RgLightVolume *shown[RG_MAX_SHOWN_VOLUMES]; // This frame's, in the order of the world's.
    int shown_count;
    float spacing; // Between probes, as is usual in the first of those.
    uint32_t *staging;
    uint32_t revision; // Rises whenever the light that it holds changes.
} RgProbeAtlas;

// Follows the world's volumes, those nearest to `eye` if there are too many, and the strength of each source.
void rg_probe_atlas_update(RgProbeAtlas *atlas, RgGpu *gpu, const RgLightVolumes *volumes,
                           const RgLightSources *sources, RgPoint eye);
// For a view from `eye`.
void rg_probe_atlas_bind(const RgProbeAtlas *atlas, RgGpu *gpu, RgPoint eye);
void rg_probe_atlas_free(RgProbeAtlas *atlas, RgGpu *gpu); // It can be used again.
