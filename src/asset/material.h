// glTF's metallic-roughness material, with the extensions that Blender writes. Colors are linear.
#pragma once
#include <jansson.h>

#include "asset/image.h"
#include "base/math.h"

typedef enum { RG_WRAP_REPEAT, RG_WRAP_CLAMP, RG_WRAP_MIRROR } RgWrap;
typedef enum { RG_MIPS_BLEND, RG_MIPS_NEAREST, RG_MIPS_NONE } RgMipFilter;

// All zeroes repeats and filters trilinearly.
typedef struct {
    RgWrap wrap_u, wrap_v;
    bool magnify_nearest, minify_nearest;
    RgMipFilter mips;
} RgSampling;

typedef enum {
    RG_MAP_COLOR, // sRGB, with alpha.
    RG_MAP_NORMAL,
    RG_MAP_ROUGHNESS_METAL, // Green, blue.
    RG_MAP_OCCLUSION,       // Red.
    RG_MAP_EMISSION,        // sRGB.
    RG_MAP_COAT,            // Red.
    RG_MAP_COAT_ROUGHNESS,  // Green.
    RG_MAP_COAT_NORMAL,
    RG_MAP_TRANSMISSION,   // Red.
    RG_MAP_SPECULAR,       // Alpha.
    RG_MAP_SPECULAR_COLOR, // sRGB.
    RG_MAP_COUNT
} RgMapKind;

typedef struct {
    int32_t image;   // Among the model's images; -1 if the material has no such map.
    uint32_t uv_map; // Below RG_MAX_UV_MAPS. A primitive may lack it.
    RgSampling sampling;
    RgVec2 offset, scale; // KHR_texture_transform.
    float rotation;       // Radians.
    float strength;       // A normal map's scale or an occlusion map's strength, else 1.
} RgTextureUse;

typedef enum { RG_ALPHA_OPAQUE, RG_ALPHA_MASK, RG_ALPHA_BLEND } RgAlphaMode;

typedef struct {
    const char *name;
    RgVec4 color;
    float metallic, roughness;
    RgVec3 emission;
    float emission_strength;
    RgAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    float coat, coat_roughness;
    float transmission, ior;
    float thickness; // Meters at the object's scale; 0 if the file states none.
    float specular;
    RgVec3 specular_color;
    RgTextureUse maps[RG_MAP_COUNT];
    json_t *extras; // A JSON object, or NULL.
} RgMaterial;

// For a primitive that names none: matte and light gray, as Blender shows such a mesh.
RgMaterial rg_material_default(void);
