// Sorts lamps into a grid over the view, so that a pixel visits only those that can reach it.
//
// The lamp table has five vectors a lamp: position and 1 / range squared; light and the cone's offset; the cone's
// scaled axis; and the two that rg_lamp_visibility takes. The first lamp is dark, and stands in for none.
// The cluster table starts with the place of each cluster's list. An entry is a lamp's place, and the last is marked.
#include "render/bindings.h"
#include "render/lights.h"

// As GRID in lamps.glsl.
enum { COLUMNS = 24, ROWS = 14, SLICES = 24, CLUSTERS = COLUMNS * ROWS * SLICES, VECTORS_PER_LAMP = 5 };
static const uint32_t last_entry = 0x80000000U;

static int compare_importance(const void *a, const void *b) {
    return RG_COMPARE((*(const RgLamp *const *)b)->importance, (*(const RgLamp *const *)a)->importance);
}

static void add_lamp_data(RgClusters *clusters, const RgLamp *lamp, RgPoint origin) {
    float sharpness = lamp->spot ? 1 / (lamp->full_cosine - lamp->outer_cosine) : 0;
    RgQuat turn = glms_quat_conjugate(lamp->rotation);
    RG_PUSH(clusters->lamp_data, glms_vec4(rg_point_sub(lamp->position, origin), 1 / (lamp->range * lamp->range)));
    RG_PUSH(clusters->lamp_data, glms_vec4(lamp->light, lamp->spot ? -lamp->outer_cosine * sharpness : 1));
    RG_PUSH(clusters->lamp_data, glms_vec4(glms_quat_rotatev(lamp->rotation, rg_vec3(0, 0, sharpness)), 0));
    RG_PUSH(clusters->lamp_data, (RgVec4){{turn.x, turn.y, turn.z, turn.w}});
    RG_PUSH(clusters->lamp_data, glms_vec4(lamp->shadow, 0));
}

uint64_t rg_clusters_choose(RgClusters *clusters, const RgLights *lights, const RgView *view) {
    RgVolume volume = rg_view_volume(view);
    clusters->lamps.count = clusters->lamp_data.count = 0;
    RG_EACH (lamp, lights->lamps)
        if (rg_volume_touches(&volume, rg_point_sub(lamp->reach_center, view->origin), lamp->reach_radius))
            RG_PUSH(clusters->lamps, lamp);
    if (clusters->lamps.count > RG_MAX_LAMPS_IN_VIEW) {
        RG_SORT(clusters->lamps, compare_importance);
        clusters->lamps.count = RG_MAX_LAMPS_IN_VIEW;
    }
    add_lamp_data(clusters,
                  &(RgLamp){.position = view->origin, .rotation = {{0, 0, 0, 1}}, .range = 1, .shadow = {{0, 1, 0}}},
                  view->origin);
    RG_EACH (lamp, clusters->lamps) add_lamp_data(clusters, *lamp, view->origin);
    return rg_hash_bytes(0, clusters->lamp_data.items, clusters->lamp_data.count * sizeof(RgVec4));
}

static RgVec3 center_in_view(const RgLamp *lamp, const RgView *view) {
    RgVec3 offset = rg_point_sub(lamp->reach_center, view->origin);
    return rg_vec3(glms_vec3_dot(offset, view->right), glms_vec3_dot(offset, view->up),
                   glms_vec3_dot(offset, view->forward));
}

static float gap(float point, float low, float high) {
    return glm_max(glm_max(low - point, point - high), 0);
}

// Adds the clusters of one slice that a sphere touches. `near` and `far` scale the view's half size at its two ends.
static void add_spans(RgClusters *clusters, const RgView *view, uint32_t lamp, int slice, RgVec3 center,
                      float square_radius, float near, float far) {
    for (int row = 0; row < ROWS; row++) {
        float bottom = (2 * (float)row / ROWS - 1) * view->half_height, top = bottom + 2 * view->half_height / ROWS;
        float above = gap(center.y, glm_min(bottom * near, bottom * far), glm_max(top * near, top * far));
        if (above * above > square_radius) continue;
        float reach = sqrtf(square_radius - above * above), left = center.x - reach, right = center.x + reach;
        float first = (glm_min(left / near, left / far) / view->half_width + 1) * COLUMNS / 2;
        float last = (glm_max(right / near, right / far) / view->half_width + 1) * COLUMNS / 2;
        if (!(last >= 0 && first < COLUMNS)) continue;
        int column = (int)glm_max(first, 0), count = (int)glm_min(last, COLUMNS - 1) - column + 1;
        RG_PUSH(clusters->spans,
                (RgClusterSpan){lamp, (uint16_t)((slice * ROWS + row) * COLUMNS + column), (uint16_t)count});
    }
}

static void find_spans(RgClusters *clusters, const RgView *view) {
    float start = fmaxf(view->near, 1), end = 2 * start, edges[SLICES + 1] = {view->near};
    RG_EACH (lamp, clusters->lamps) end = fmaxf(end, center_in_view(*lamp, view).z + (*lamp)->reach_radius);
    if (view->far > 2 * start) end = fminf(end, view->far);
    // The last slice starts where the light ends, so that the distance costs nothing.
    float per_octave = (SLICES - 1) / log2f(end / start);
    for (int slice = 1; slice < SLICES; slice++) edges[slice] = start * exp2f((float)slice / per_octave);
    clusters->scale = (RgVec4){{(float)COLUMNS / (float)view->width, (float)ROWS / (float)view->height, per_octave,
                                -log2f(start) * per_octave}};

    clusters->spans.count = 0;
    for (uint32_t i = 0; i < clusters->lamps.count; i++) {
        RgVec3 center = center_in_view(clusters->lamps.items[i], view);
        float radius = clusters->lamps.items[i]->reach_radius;
        for (int slice = 0; slice < SLICES; slice++) {
            float near = edges[slice], far = slice + 1 < SLICES ? edges[slice + 1] : near * 1.001F,
                  ahead = gap(center.z, near, far);
            if (ahead < radius)
                add_spans(clusters, view, (i + 1) * VECTORS_PER_LAMP, slice, center, radius * radius - ahead * ahead,
                          view->orthographic ? 1 : near, view->orthographic ? 1 : far);
        }
    }
}

void rg_clusters_bind(RgClusters *clusters, RgGpu *gpu, const RgView *view) {
    find_spans(clusters, view);
    uint16_t counts[CLUSTERS] = {0};
    uint32_t total = CLUSTERS + 1;
    RG_EACH (span, clusters->spans) {
        for (int i = 0; i < span->count; i++) counts[span->first + i]++;
        total += span->count;
    }
    RG_RESIZE(clusters->entries, total);
    uint32_t *entries = clusters->entries.items, end = CLUSTERS + 1;
    entries[CLUSTERS] = last_entry;
    // Each list fills from its end, which leaves the cluster pointing at its start.
    for (int i = 0; i < CLUSTERS; i++) {
        end += counts[i];
        entries[i] = counts[i] ? end : CLUSTERS;
    }
    RG_EACH (span, clusters->spans) {
        for (int i = span->first; i < span->first + span->count; i++) {
            entries[--entries[i]] = span->lamp | (counts[i] ? last_entry : 0);
            counts[i] = 0;
        }
    }
    rg_gpu_bind_table(gpu, RG_UNIT_CLUSTERS, RG_FORMAT_R32UI, entries, total);
    rg_gpu_bind_table(gpu, RG_UNIT_LAMPS, RG_FORMAT_RGBA32F, clusters->lamp_data.items, clusters->lamp_data.count);
}

void rg_clusters_free(RgClusters *clusters) {
    free(clusters->lamps.items);
    free(clusters->lamp_data.items);
    free(clusters->spans.items);
    free(clusters->entries.items);
}
