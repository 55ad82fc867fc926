// One terrain. Mirrors terrain_batches.c. A place on its map is a column, a height up to 65,535, and a row.
layout(std140, binding = 3) uniform Terrain {
    mat3x4 rg_terrain_placement, rg_terrain_previous_placement;
    mat3 rg_terrain_turn_normal;
    vec4 rg_terrain_extent; // The last column and row, the height of a cell's side, and 0 if all of it is as far away.
    vec4 rg_terrain_eye;    // On the map, but for y in cells. w: a chunk is split within this many of its sides.
    vec4 rg_pattern_eye;    // The camera, within the 512 m over which the layers repeat. w: see rg_terrain_surface.
    mat4 rg_layer_colors;   // With their roughness.
    vec4 rg_layer_repeats, rg_relief_repeats; // A meter.
    vec4 rg_cliff_layer;                      // 1 for that layer.
    vec4 rg_cliff;                            // A normal's y where cliffs begin, and 1 / the width of their edge.
};
