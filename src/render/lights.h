// A frame's suns and lamps, in linear light.
#pragma once
#include "render/view.h"

enum { RG_MAX_SUNS = 4, RG_MAX_LAMPS_IN_VIEW = 4096 };

typedef struct {
    RgVec3 toward, light;
    bool casts_shadow;
} RgSun;

typedef struct {
    RgObjectId id;
    RgPoint position;
    RgQuat rotation;
    RgVec3 light; // Irradiance at 1 m.
    float range;
    bool spot;
    float outer_cosine, full_cosine;
    RgPoint reach_center; // A sphere around all that it lights.
    float reach_radius;
    bool casts_shadow;
    float importance; // 0 unless it lights something in a view.
    RgVec3 shadow;    // As rg_lamp_visibility takes it.
} RgLamp;

typedef struct {
    RgSun suns[RG_MAX_SUNS]; // Brightest first.
    int sun_count;
    RG_ARRAY(RgLamp) lamps;
    // These count lamps that are turned down to nothing too, or each flicker would compile new programs.
    bool any_lamp, any_spot;
    uint32_t casting_lamps;
} RgLights;

void rg_lights_gather(RgLights *lights, const RgStage *stage, const RgWorld *world);
// Raises the importance of the lamps that light this view.
void rg_lights_weigh(RgLights *lights, const RgView *view);

typedef struct {
    uint32_t lamp;
    uint16_t first, count; // Clusters in one row.
} RgClusterSpan;

// Which lamps reach each part of a view. Filled anew for each view, and kept only for its memory.
typedef struct {
    RG_ARRAY(const RgLamp *) lamps;
    RgVectors lamp_data;
    RG_ARRAY(RgClusterSpan) spans;
    RgIndices entries;
    RgVec4 scale; // rg_cluster_scale.
} RgClusters;

// Finds the lamps that light the view. The result changes whenever their light would.
uint64_t rg_clusters_choose(RgClusters *clusters, const RgLights *lights, const RgView *view);
void rg_clusters_bind(RgClusters *clusters, RgGpu *gpu, const RgView *view);
void rg_clusters_free(RgClusters *clusters);
