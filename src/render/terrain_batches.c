// Chooses a terrain's chunks: a quadtree, finer toward the camera. Over the last stretch of its range a chunk slides
// into the shape of the next coarser one, so that nothing pops and the two meet with no crack. Every pass of a view
// chooses by the same camera, so a terrain shades itself as it is seen.
#include "render/frame.h"
#include "render/terrain.h"

// A chunk is split when the camera is within this many of its sides. terrain_vertex.glsl needs at least the diagonal.
static const float split_reach = 2.5F;
// Meters. Layers repeat exactly over this, so the card needs only the camera's place within it.
static const double pattern_period = 512;
static const float relief_scale = 7.3F; // A layer's relief is laid over it again, this many times larger.

// Mirrors the Terrain block of terrain.glsl.
typedef struct {
    RgVec4 placement[3], previous_placement[3], turn_normal[3];
    RgVec4 extent, eye, pattern_eye;
    RgVec4 colors[RG_TERRAIN_LAYERS], repeats, relief_repeats, cliff_layer, cliff;
} Uniforms;

typedef struct {
    const RgVolume *volume;
    const RgCardTerrain *terrain;
    RgAffine to_world;
    RgVec3 eye; // In cells. Its y is how far it is above all terrains.
    float reach;
    bool even; // Only the eye's y counts.
    RgBatches *batches;
} Choice;

void rg_terrains_aim(RgCardTerrains *terrains, const RgView *view) {
    const float usual_half_height = 0.4F; // A lens of 44 degrees.
    if (!terrains) return;
    terrains->zoom = view->orthographic ? 1 : glm_clamp(usual_half_height / view->half_height, 1, 8);
    terrains->even_range = view->orthographic ? view->half_height / usual_half_height : 0;
}

static RgAffine affine_of(const RgTerrainFrame *frame) {
    RgAffine affine = {frame->origin};
    for (int i = 0; i < 3; i++) affine.basis.col[i] = rg_point_sub(frame->axes[i], (RgPoint){0});
    return affine;
}

static Choice choice_for(const RgFrame *frame, RgBatches *batches, const RgCardTerrain *terrain,
                         const RgVolume *volume) {
    RgAffine to_world = affine_of(&terrain->placed.frame);
    RgPoint eye = rg_terrain_to_map(&terrain->placed.frame, volume->eye);
    const RgCardTerrains *all = frame->stage->terrains;
    bool even = all->even_range > 0;
    if (even) eye = (RgPoint){0};
    eye.y = (even ? all->even_range : fmax(volume->eye.y - all->top, 0)) / glms_vec3_norm(to_world.basis.col[0]);
    float reach = split_reach * fmaxf(all->zoom, 1) * terrain->object->settings.terrain.detail;
    return (Choice){volume, terrain, to_world, rg_point_sub(eye, (RgPoint){0}), reach, even, batches};
}

static float distance_to(const Choice *choice, RgBox box) {
    float east = fmaxf(fmaxf(box.min.x - choice->eye.x, choice->eye.x - box.max.x), 0);
    float south = fmaxf(fmaxf(box.min.z - choice->eye.z, choice->eye.z - box.max.z), 0);
    return choice->even ? choice->eye.y : glms_vec3_norm(rg_vec3(east, choice->eye.y, south));
}

// `level` is that of the height map's ranges.
static void choose_chunks(const Choice *choice, int level, int x, int z, unsigned planes) {
    const RgHeightMap *map = choice->terrain->placed.source->heights;
    int side = RG_HEIGHT_BLOCK << level;
    if (x > map->columns - 2 || z > map->rows - 2) return;
    RgHeightRange range = rg_height_map_range(map, level, x / side, z / side);
    RgBox on_map = {{{(float)x, range.low, (float)z}},
                    {{fminf((float)(x + side), (float)map->columns - 1), range.high,
                      fminf((float)(z + side), (float)map->rows - 1)}}};
    RgBox box = rg_box_place(on_map, &choice->to_world, choice->volume->origin);
    if (!rg_volume_touches_box(choice->volume, rg_box_center(box), rg_box_half_size(box), 0.01F, &planes)) return;
    if (side > RG_CHUNK_CELLS && distance_to(choice, on_map) < choice->reach * (float)side) {
        int half = side / 2, east_first = choice->eye.x > (float)(x + half),
            south_first = choice->eye.z > (float)(z + half);
        for (int i = 0; i < 4; i++)
            choose_chunks(choice, level - 1, x + half * (i % 2 ^ east_first), z + half * (i / 2 ^ south_first), planes);
        return;
    }
    unsigned outer_sides =
        (x == 0) | (x + side >= map->columns - 1) << 1 | (z == 0) << 2 | (z + side >= map->rows - 1) << 3;
    RG_PUSH(choice->batches->chunks, (RgVec4){{(float)x, (float)z, (float)side / RG_CHUNK_CELLS,
                                               (float)(outer_sides & choice->terrain->joined_sides)}});
}

// The camera counts in steps of a quarter of the finest chunk, over which a shadow's shape hardly changes.
static uint64_t signature_of(const Choice *choice) {
    uint64_t signature = rg_hash_number(choice->terrain->signature, (uint64_t)lroundf(choice->reach * 16));
    for (int i = 0; i < 3; i++)
        signature = rg_hash_number(signature, (uint64_t)llroundf(choice->eye.raw[i] * 4 / RG_CHUNK_CELLS));
    return signature;
}

uint64_t rg_terrains_cull(RgFrame *frame, RgBatches *batches, const RgVolume *volume) {
    batches->terrains.count = batches->chunks.count = 0;
    if (!frame->stage->terrains) return 0;
    uint64_t signature = 0;
    RG_EACH (entry, frame->stage->terrains->list) {
        const RgCardTerrain *terrain = *entry;
        const RgObjectSettings *settings = terrain->object ? &terrain->object->settings : NULL;
        if (!settings || !(terrain->render_layer & volume->render_layers) ||
            (volume->casters_only && !settings->cast_shadow))
            continue;
        float from_eye =
            glms_vec3_norm(rg_point_sub(frame->stage->tracks.items[terrain->id.slot].shown.origin, volume->eye));
        if (from_eye < settings->visible_from || (settings->visible_to > 0 && from_eye >= settings->visible_to))
            continue;
        Choice choice = choice_for(frame, batches, terrain, volume);
        uint32_t first = batches->chunks.count;
        // The root is no smaller than a chunk.
        choose_chunks(&choice, (int)glm_max((float)terrain->placed.source->heights->level_count - 1, 2), 0, 0,
                      (1U << volume->plane_count) - 1);
        if (batches->chunks.count == first) continue;
        RG_PUSH(batches->terrains, (RgTerrainSight){terrain, first, batches->chunks.count - first, from_eye});
        signature += signature_of(&choice);
    }
    return signature;
}

static float repeats_a_meter(float size) {
    return (float)(fmax(round(pattern_period / size), 1) / pattern_period);
}

static void describe_layers(Uniforms *uniforms, const RgTerrainSettings *settings) {
    for (int i = 0; i < RG_TERRAIN_LAYERS; i++) {
        const RgTerrainLayer *layer = &settings->layers[i];
        uniforms->colors[i] = glms_vec4(rg_terrain_layer_color(settings, i),
                                        layer->roughness < 0 ? settings->roughness : layer->roughness);
        uniforms->repeats.raw[i] = repeats_a_meter(layer->size);
        uniforms->relief_repeats.raw[i] = repeats_a_meter(layer->size * relief_scale);
        uniforms->cliff_layer.raw[i] = settings->cliff_layer == i + 1;
    }
    RgVec2 range = rg_terrain_cliff_range(settings);
    if (settings->cliff_layer) uniforms->cliff = (RgVec4){{range.x, 1 / (range.x - range.y)}};
}

static RgSlice send_uniforms(RgFrame *frame, const Choice *choice) {
    const RgPlacedTerrain *placed = &choice->terrain->placed;
    const RgTerrain *source = placed->source;
    RgPoint origin = choice->volume->origin;
    float units_a_cell = source->spacing * RG_HEIGHT_TOP / source->height;
    Uniforms uniforms = {
        .extent = {{(float)source->heights->columns - 1, (float)source->heights->rows - 1, units_a_cell,
                    !choice->even}},
        .eye = glms_vec4(choice->eye, choice->reach),
        .pattern_eye = {{(float)remainder(origin.x, pattern_period), (float)remainder(origin.y, pattern_period),
                         (float)remainder(origin.z, pattern_period)}}};
    // With no anisotropic filter the ground blurs at a glance. Temporal anti-aliasing can afford it sharper.
    bool sharpens = rg_gpu_info(frame->gpu)->software && frame->environment->antialias == RG_ANTIALIAS_TEMPORAL;
    uniforms.pattern_eye.w = sharpens ? 0.3F : 1;
    RgAffine previous = affine_of(&placed->previous_frame);
    rg_affine_write_rows(uniforms.placement, &choice->to_world, origin);
    rg_affine_write_rows(uniforms.previous_placement, &previous, origin);
    for (int i = 0; i < 3; i++) {
        RgVec3 axis = rg_point_sub(placed->frame.inverse[i], (RgPoint){0});
        uniforms.turn_normal[i] = glms_vec4(glms_vec3_divs(axis, i == 1 ? units_a_cell : 1), 0);
    }
    describe_layers(&uniforms, &choice->terrain->object->settings.terrain);
    return rg_gpu_stream(frame->gpu, &uniforms, sizeof uniforms);
}

static int compare_sights(const void *a, const void *b) {
    return RG_COMPARE(((const RgTerrainSight *)a)->distance, ((const RgTerrainSight *)b)->distance);
}

// They go after all else, which hides much of the ground and is seldom hidden by it.
void rg_terrains_build(RgFrame *frame, RgBatches *batches, const RgVolume *volume) {
    RG_SORT(batches->terrains, compare_sights);
    RG_EACH (sight, batches->terrains) {
        const RgGeometry *chunk = &frame->stage->terrains->chunk;
        RgCardTerrain *terrain = (RgCardTerrain *)sight->terrain; // Its surface remembers what it streamed.
        Choice choice = choice_for(frame, batches, terrain, volume);
        RgVec4 *chunks = batches->chunks.items + sight->first;
        RgBatch batch = {chunk,
                         &terrain->surface,
                         &chunk->levels[0],
                         .mirrored = glms_mat3_det(choice.to_world.basis) < 0,
                         .count = sight->count,
                         .distance = INFINITY,
                         .terrain = terrain,
                         .instances = rg_gpu_stream(frame->gpu, chunks, sight->count * sizeof *chunks),
                         .uniforms = send_uniforms(frame, &choice)};
        rg_batches_note(batches, batch.surface);
        RG_PUSH(batches->solid, batch);

        // A neighbor with other samples has other chunks, and a skirt fills what gap that leaves.
        batch.level = &chunk->levels[1];
        batch.count = 0;
        for (uint32_t i = 0; i < sight->count; i++)
            if (chunks[i].w > 0) chunks[batch.count++] = chunks[i];
        if (!batch.count || batches->shadows) continue;
        batch.instances = rg_gpu_stream(frame->gpu, chunks, batch.count * sizeof *chunks);
        RG_PUSH(batches->solid, batch);
    }
}
