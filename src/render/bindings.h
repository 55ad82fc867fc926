// The binding points that the files of shaders/ name by number.
#pragma once

enum { RG_BLOCK_VIEW, RG_BLOCK_LIGHTING, RG_BLOCK_MATERIAL, RG_BLOCK_PASS, RG_BLOCK_CAPTURE, RG_BLOCK_PROBES };

// Those below are a material's maps, or the inputs of a pass over the picture.
enum {
    RG_UNIT_SUN_MAPS = 11,
    RG_UNIT_SUN_DEPTHS,
    RG_UNIT_LAMP_MAPS,
    RG_UNIT_SKY_CUBE,
    RG_UNIT_CAPTURE_CUBE,
    RG_UNIT_OCCLUSION,
    RG_UNIT_BEHIND,
    RG_UNIT_CLUSTERS,
    RG_UNIT_LAMPS,
    RG_UNIT_POSES,
    RG_UNIT_SHAPE_KEYS,
    RG_UNIT_PROBES,
};
