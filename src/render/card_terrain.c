// Keeps each terrain's textures matching it.
#include "render/terrain.h"
#include "world/object.h"

// The units of terrain_vertex.glsl and terrain_fragment.glsl. A terrain has none of a material's maps.
enum { HEIGHTS_UNIT, NORMALS_UNIT, PAINT_UNIT, LAYERS_UNIT };

static void make_chunk(RgCardTerrains *terrains) {
    enum { ROW = RG_CHUNK_CELLS + 1 };
    RG_ARRAY(RgVec3) vertices = {0};
    RgIndices indices = {0};
    for (uint32_t z = 0; z < ROW; z++) {
        for (uint32_t x = 0; x < ROW; x++) {
            uint32_t last = vertices.count, first = last - ROW - 1;
            uint32_t corners[] = {first, last - 1, last, first, last, first + 1};
            RG_PUSH(vertices, rg_vec3((float)x, 0, (float)z));
            for (int i = 0; x && z && i < 6; i++) RG_PUSH(indices, corners[i]);
        }
    }
    size_t grid_size = indices.count * sizeof *indices.items;
    // A skirt's lower vertices have their side's bit for a y.
    for (uint32_t side = 0; side < 4; side++) {
        uint32_t edge = side % 2 * RG_CHUNK_CELLS, step = side < 2 ? ROW : 1;
        for (uint32_t along = 0, top = side < 2 ? edge : edge * ROW; along < ROW; along++, top += step) {
            RgVec3 lower = rg_vec3(vertices.items[top].x, (float)(1 << side), vertices.items[top].z);
            uint32_t bottom = vertices.count, corners[] = {top - step, bottom - 1, bottom, top - step, bottom, top};
            RG_PUSH(vertices, lower);
            for (int i = 0; along && i < 6; i++) RG_PUSH(indices, corners[side == 0 || side == 3 ? i : 5 - i]);
        }
    }
    RgSlice all = terrains->chunk_indices = rg_gpu_buffer_create(indices.items, indices.count * sizeof *indices.items);
    terrains->chunk = (RgGeometry){
        &terrains->chunk_source, rg_layout_with_instances((RgLayout){{{3}}, .vertex_stride = sizeof(RgVec3)}, 4),
        rg_gpu_buffer_create(vertices.items, vertices.count * sizeof *vertices.items),
        .levels = {{{all.buffer, 0, grid_size}}, {{all.buffer, grid_size, all.size - grid_size}}}};
    free(vertices.items);
    free(indices.items);
}

static void release_layers(RgStage *stage, RgCardTerrain *terrain) {
    RgLayerSet *set = terrain->layers;
    terrain->layers = NULL;
    if (set) set->users--;
    // A few stay, since the next region of a world most often has the same.
    for (uint32_t i = stage->terrains->layer_sets.count; i-- && stage->terrains->layer_sets.count > 2;) {
        set = stage->terrains->layer_sets.items[i];
        if (set->users) continue;
        rg_texture_destroy(stage->gpu, &set->pictures);
        free(set);
        RG_SWAP_REMOVE(stage->terrains->layer_sets, i);
    }
}

RgLayerSet *rg_stage_find_layers(const RgStage *stage, uint64_t key) {
    if (!stage->terrains) return NULL;
    RG_EACH (set, stage->terrains->layer_sets)
        if ((*set)->key == key) return *set;
    return NULL;
}

RgLayerSet *rg_stage_add_layers(RgStage *stage, uint64_t key, RgTexture array, const RgLayerPictures *pictures) {
    if (!stage->terrains) make_chunk(stage->terrains = RG_NEW(RgCardTerrains, 1));
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++)
        if (pictures->faults[i].text[0]) rg_report_error(stage->report, RG_PROBLEM, &pictures->faults[i]);
    rg_texture_make_mips(&array);
    RgLayerSet *set = RG_NEW(RgLayerSet, 1);
    *set = (RgLayerSet){key, array};
    RG_PUSH(stage->terrains->layer_sets, set);
    return set;
}

static void follow_layers(RgStage *stage, const RgWorld *world, RgCardTerrain *terrain) {
    uint64_t key = rg_layer_pictures_key(terrain->object, rg_terrain_layers_serial(world));
    if (key == (terrain->layers ? terrain->layers->key : 0)) return;
    RgLayerSet *set = rg_stage_find_layers(stage, key);
    if (key && !set) set = rg_layer_pictures_upload(stage, key, rg_world_game_folder(world), terrain->object);
    if (set) set->users++;
    if (terrain->layers) release_layers(stage, terrain);
    terrain->layers = set;
}

static uint64_t signature_of(const RgPlacedTerrain *terrain) {
    return rg_hash_bytes(terrain->source->serial, &terrain->frame, offsetof(RgTerrainFrame, inverse));
}

static RgBox box_of(const RgPlacedTerrain *terrain, RgPoint origin) {
    const RgHeightMap *map = terrain->source->heights;
    RgBox box = rg_box_empty();
    for (int i = 0; i < 4; i++) {
        RgPoint corner = {i % 2 ? map->columns : -1, 0, i / 2 ? map->rows : -1};
        box = rg_box_add(box, rg_point_sub(rg_terrain_to_world(&terrain->frame, corner), origin));
    }
    return box;
}

// Lists them in `neighbors`. The result changes when they do, or when it moves among them.
static uint64_t find_neighbors(RgCardTerrains *terrains, const RgCardTerrain *terrain) {
    RgPoint origin = terrain->placed.frame.origin;
    RgBox own = box_of(&terrain->placed, origin);
    uint64_t signature = 0;
    terrains->neighbors.count = 0;
    RG_EACH (other, terrains->list) {
        if (*other == terrain || !(*other)->object) continue;
        RgBox box = box_of(&(*other)->placed, origin);
        if (box.min.x > own.max.x || box.max.x < own.min.x || box.min.z > own.max.z || box.max.z < own.min.z) continue;
        RG_PUSH(terrains->neighbors, &(*other)->placed);
        signature += rg_hash_bytes(signature_of(&(*other)->placed), &origin, sizeof origin);
    }
    return signature;
}

static void write_paint(RgGpu *gpu, RgCardTerrain *terrain, RgTerrainRect rect) {
    const RgTerrain *source = terrain->placed.source;
    RgTextureShape shape = source->paint ? terrain->normals.shape : (RgTextureShape){.format = RG_FORMAT_RGBA8, 1, 1};
    if (rg_texture_ensure(gpu, &terrain->paint, shape)) rect = (RgTerrainRect){0, 0, shape.width, shape.height};
    if (!source->paint) rg_texture_write(&terrain->paint, 0, 0, &(RgTerrainPaint){0});
    if (!source->paint || !rect.width) return;
    rg_texture_write_part(&terrain->paint, rect.x, rect.z, rect.width, rect.depth,
                          source->paint + (size_t)rect.z * shape.width + rect.x, shape.width);
    rg_texture_make_mips(&terrain->paint);
}

static void follow_source(RgStage *stage, RgCardTerrain *terrain) {
    const RgTerrain *source = terrain->placed.source;
    const RgHeightMap *map = source->heights;
    uint64_t neighborhood = find_neighbors(stage->terrains, terrain);
    if (terrain->serial == source->serial && terrain->neighborhood == neighborhood) return;
    RgTerrainChange change = rg_terrain_changes_since(source, terrain->serial);
    RgTerrainRect rect = change.heights;
    RgTextureShape shape = {.format = RG_FORMAT_R16, map->columns, map->rows};
    rg_texture_ensure(stage->gpu, &terrain->heights, shape);
    shape.format = RG_FORMAT_RGBA8;
    shape.levels = rg_texture_full_levels(map->columns, map->rows);
    rg_texture_ensure(stage->gpu, &terrain->normals, shape);
    if (rect.width)
        rg_texture_write_part(&terrain->heights, rect.x, rect.z, rect.width, rect.depth,
                              map->samples + (size_t)rect.z * map->columns + rect.x, map->columns);
    rg_terrain_write_normals(stage->terrains, terrain, rect, terrain->neighborhood != neighborhood);
    write_paint(stage->gpu, terrain, change.paint);
    terrain->serial = source->serial;
    terrain->neighborhood = neighborhood;
}

static void follow_look(RgStage *stage, const RgWorld *world, RgCardTerrain *terrain) {
    const RgObjectSettings *settings = &terrain->object->settings;
    follow_layers(stage, world, terrain);
    terrain->surface = (RgSurface){.source = &terrain->material,
                                   .solid = true,
                                   .glossy = rg_terrain_least_roughness(&settings->terrain) < RG_MATTE_ROUGHNESS,
                                   .uniforms = {.base_color = glms_vec4(settings->tint, 1),
                                                .emission = {{0, 0, 0, 1}},
                                                .glass = {{0, 1.5F}},
                                                .specular = {{0.04F, 0.04F, 0.04F, 1}}}};
    terrain->render_layer = rg_stage_layer_mask(stage, settings->render_layer[0] ? settings->render_layer : "default",
                                                rg_object_where(terrain->object));
    uint64_t others = terrain->neighborhood + (terrain->layers ? terrain->layers->key : 0);
    terrain->signature = rg_hash_bytes(signature_of(&terrain->placed) + others, &settings->tint, sizeof settings->tint);
}

static void remove_at(RgStage *stage, uint32_t index) {
    RgCardTerrain *terrain = stage->terrains->list.items[index];
    release_layers(stage, terrain);
    rg_texture_destroy(stage->gpu, &terrain->heights);
    rg_texture_destroy(stage->gpu, &terrain->normals);
    rg_texture_destroy(stage->gpu, &terrain->paint);
    free(terrain);
    RG_SWAP_REMOVE(stage->terrains->list, index);
}

static void place(RgStage *stage, const RgWorld *world, const RgTerrain *source) {
    RgCardTerrains *terrains = stage->terrains;
    RgCardTerrain *terrain = NULL;
    RG_EACH (known, terrains->list)
        if (rg_object_same((*known)->id, source->id)) terrain = *known;
    if (!terrain) {
        terrain = RG_NEW(RgCardTerrain, 1);
        terrain->id = source->id;
        terrain->material.values = rg_material_default();
        rg_schema_reset(&rg_material_schema, &terrain->material.settings);
        RG_PUSH(terrains->list, terrain);
    }
    const RgObject *object = rg_object_get(world, source->id);
    const RgTrack *track = rg_stage_track(stage, source->id);
    bool continues = terrain->object && track && !track->jumped;
    terrain->object = track && object->active && object->settings.visible ? object : NULL;
    if (!terrain->object) return;
    RgTerrainFrame frame = rg_terrain_frame_at(source, &track->shown);
    if (!isfinite(frame.inverse[0].x + frame.inverse[1].y + frame.inverse[2].z)) terrain->object = NULL;
    terrain->placed = (RgPlacedTerrain){source, frame, continues ? terrain->placed.frame : frame};
    RgBox bounds = rg_box_place(rg_terrain_bounds(source), &track->shown, track->shown.origin);
    terrains->top = fmax(terrains->top, track->shown.origin.y + bounds.max.y);
}

void rg_stage_show_terrains(RgStage *stage, const RgWorld *world) {
    if (!stage->terrains && !rg_world_terrains(world)->count) return;
    if (!stage->terrains) make_chunk(stage->terrains = RG_NEW(RgCardTerrains, 1));
    RgCardTerrains *terrains = stage->terrains;
    for (uint32_t i = terrains->list.count; i--;)
        if (!rg_terrain_of(world, terrains->list.items[i]->id)) remove_at(stage, i);
    terrains->top = -INFINITY;
    RG_EACH (source, *rg_world_terrains(world)) place(stage, world, *source);
    RG_EACH (terrain, terrains->list) {
        if (!(*terrain)->object) continue;
        follow_source(stage, *terrain);
        follow_look(stage, world, *terrain);
    }
}

void rg_stage_clear_terrains(RgStage *stage) {
    RgCardTerrains *terrains = stage->terrains;
    if (!terrains) return;
    while (terrains->list.count) remove_at(stage, 0);
    RG_EACH (set, terrains->layer_sets) {
        rg_texture_destroy(stage->gpu, &(*set)->pictures);
        free(*set);
    }
    rg_gpu_buffer_destroy(&terrains->chunk.vertices);
    rg_gpu_buffer_destroy(&terrains->chunk_indices);
    free(terrains->list.items);
    free(terrains->layer_sets.items);
    free(terrains->neighbors.items);
    free(terrains);
}

void rg_terrain_bind(RgGpu *gpu, const RgCardTerrain *terrain, RgShaderStage stage) {
    rg_gpu_bind_texture(gpu, HEIGHTS_UNIT, &terrain->heights, (RgSampler){0});
    if (stage != RG_STAGE_COLOR) return;
    RgSampler smooth = {.levels = RG_LEVELS_BLEND, .anisotropic = true};
    rg_gpu_bind_texture(gpu, NORMALS_UNIT, &terrain->normals, smooth);
    rg_gpu_bind_texture(gpu, PAINT_UNIT, &terrain->paint, smooth);
    smooth.edge_u = smooth.edge_v = RG_EDGE_REPEAT;
    if (terrain->layers) rg_gpu_bind_texture(gpu, LAYERS_UNIT, &terrain->layers->pictures, smooth);
}
