// Each of these fills one part of the model, and relies on those above it having succeeded.
#pragma once
#include "asset/gltf/reader.h"

void rg_gltf_read_images(RgGltf *gltf);
void rg_gltf_read_materials(RgGltf *gltf); // With the names of the variants.
void rg_gltf_read_meshes(RgGltf *gltf);
void rg_gltf_read_cameras(RgGltf *gltf);
void rg_gltf_read_lights(RgGltf *gltf);
void rg_gltf_read_skins(RgGltf *gltf);
void rg_gltf_read_nodes(RgGltf *gltf);
void rg_gltf_read_scene(RgGltf *gltf);
void rg_gltf_read_clips(RgGltf *gltf);
