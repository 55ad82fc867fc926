#include "asset/material.h"

RgMaterial rg_material_default(void) {
    RgMaterial material = {.name = "",
                           .color = {{0.8F, 0.8F, 0.8F, 1}},
                           .roughness = 0.5F,
                           .emission_strength = 1,
                           .alpha_cutoff = 0.5F,
                           .ior = 1.5F,
                           .specular = 1,
                           .specular_color = {{1, 1, 1}}};
    for (int kind = 0; kind < RG_MAP_COUNT; kind++)
        material.maps[kind] = (RgTextureUse){.image = -1, .scale = {{1, 1}}, .strength = 1};
    return material;
}
