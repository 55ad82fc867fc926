// Each volume takes whole rows: its index, four entries a texel, and then 256 texels a brick. A probe is two texels:
// three walls and five faces. The faces' fourth bytes hold the sixth face, the exponent and the trust.
#include "render/probe_atlas.h"

#include "gpu/draw.h"
#include "render/bindings.h"

enum { WIDTH = 2048, ROW_WORDS = 4 * WIDTH, BRICKS_A_ROW = 8, PROBE_WORDS = 8, BRICK_WORDS = ROW_WORDS / BRICKS_A_ROW };
// A slow fade of the sky renews this many rows of a volume a frame, which is about a millisecond's work.
enum { ROWS_A_FRAME = 12 };

// A source that changes by more than this share in one frame is followed at once.
static const float sudden_change = 0.2F;

// Mirrors the Probes block of probes.glsl.
typedef struct {
    int32_t count;
    float lift, unused[2];
    struct {
        RgVec4 into[3], size, scale;
        int32_t table[4];
    } volumes[RG_MAX_SHOWN_VOLUMES];
} ProbeUniforms;

// On the card every probe's faces look along the world's axes, so that volumes can be blended.
static RgLightCube along_world_axes(const RgLightCube *cube, float turn[RG_PROBE_FACES][RG_PROBE_FACES]) {
    RgLightCube turned = {0};
    for (int to = 0; to < RG_PROBE_FACES; to++)
        for (int from = 0; from < RG_PROBE_FACES; from++)
            turned.faces[to] = glms_vec3_muladds(cube->faces[from], turn[to][from], turned.faces[to]);
    return turned;
}

static void pack_probe(const RgProbe *probe, const RgLightCube *light, uint32_t *words) {
    RgPackedCube cube = rg_cube_pack(light);
    uint8_t fourth[] = {cube.faces[5][0], cube.faces[5][1], cube.faces[5][2], cube.exponent, probe->trust};
    memcpy(words, probe->walls, sizeof probe->walls);
    for (int face = 0; face < 5; face++)
        words[RG_PROBE_WALLS + face] =
            cube.faces[face][0] | cube.faces[face][1] << 8 | cube.faces[face][2] << 16 | (uint32_t)fourth[face] << 24;
}

static void write_probe_row(RgProbeAtlas *atlas, const RgAtlasTenant *tenant, const RgLightVolume *volume, int row) {
    const RgBakedLight *light = volume->light;
    bool is_turned = fabsf(volume->rotation.w) < 0.99999F;
    float turn[RG_PROBE_FACES][RG_PROBE_FACES];
    for (int face = 0; face < RG_PROBE_FACES; face++) {
        RgVec3 axis = glms_vec3_zero();
        axis.raw[face / 2] = face % 2 ? -1 : 1;
        rg_cube_weights(glms_quat_rotatev(glms_quat_conjugate(volume->rotation), axis), turn[face]);
    }
    for (size_t i = 0, brick = (size_t)row * BRICKS_A_ROW; i < BRICKS_A_ROW && brick < light->bricks.count;
         i++, brick++) {
        for (size_t at = 0; at < RG_BRICK_PROBES; at++) {
            const RgProbe *probe = &light->probes.items[light->lattice.items[brick * RG_BRICK_PROBES + at]];
            RgLightCube cube = rg_probe_light(probe, &tenant->scales);
            if (is_turned) cube = along_world_axes(&cube, turn);
            pack_probe(probe, &cube, atlas->staging + i * BRICK_WORDS + at * PROBE_WORDS);
        }
    }
    rg_texture_write_row(&atlas->texture, tenant->first_row + tenant->index_rows + row, atlas->staging);
}

static void write_index(RgProbeAtlas *atlas, const RgAtlasTenant *tenant, const RgIndices *index) {
    for (int row = 0; row < tenant->index_rows; row++) {
        size_t first = (size_t)row * ROW_WORDS, rest = index->count - first;
        memcpy(atlas->staging, index->items + first, (rest < ROW_WORDS ? rest : ROW_WORDS) * sizeof(uint32_t));
        rg_texture_write_row(&atlas->texture, tenant->first_row + row, atlas->staging);
    }
}

static RgAtlasTenant tenant_for(const RgLightVolume *volume) {
    int index_rows = (int)((volume->light->index.count + ROW_WORDS - 1) / ROW_WORDS);
    return (RgAtlasTenant){.id = volume->id,
                           .index_rows = index_rows,
                           .rows = index_rows + (int)((volume->light->bricks.count + BRICKS_A_ROW - 1) / BRICKS_A_ROW)};
}

static RgAtlasTenant *find_tenant(const RgProbeAtlas *atlas, uint32_t id) {
    RG_EACH (tenant, atlas->tenants)
        if (tenant->id == id) return tenant;
    return NULL;
}

static float distance_to(const RgLightVolume *volume, RgPoint eye) {
    RgVec3 place = rg_light_volume_place(volume, eye);
    RgVec3 nearest = glms_vec3_minv(glms_vec3_maxv(place, glms_vec3_zero()), rg_baked_light_extent(volume->light));
    return glms_vec3_distance(place, nearest);
}

// Returns how many rows they need.
static int choose_shown(RgProbeAtlas *atlas, const RgLightVolumes *volumes, RgPoint eye, int most_rows) {
    int rows = 0;
    atlas->shown_count = 0;
    RG_EACH (volume, *volumes) {
        float distance = distance_to(volume, eye);
        int nearer = 0, nearer_rows = tenant_for(volume).rows;
        RG_EACH (other, *volumes) {
            float other_distance = distance_to(other, eye);
            if (other_distance > distance || (other_distance == distance && other >= volume)) continue;
            nearer++;
            nearer_rows += tenant_for(other).rows;
        }
        if (nearer >= RG_MAX_SHOWN_VOLUMES || nearer_rows > most_rows || atlas->shown_count == RG_MAX_SHOWN_VOLUMES)
            continue;
        atlas->shown[atlas->shown_count++] = volume;
        rows += tenant_for(volume).rows;
    }
    return rows;
}

static void evict_the_rest(RgProbeAtlas *atlas) {
    for (uint32_t i = atlas->tenants.count; i-- > 0;) {
        bool shown = false;
        for (int j = 0; j < atlas->shown_count; j++) shown = shown || atlas->shown[j]->id == atlas->tenants.items[i].id;
        if (shown) continue;
        RG_SWAP_REMOVE(atlas->tenants, i);
        atlas->revision++;
    }
}

// The first gap that is large enough. It may lie past the texture's end.
static int find_room(const RgProbeAtlas *atlas, int rows) {
    int first = 0;
    for (bool moved = true; moved;) {
        moved = false;
        RG_EACH (other, atlas->tenants) {
            if (first + rows <= other->first_row || first >= other->first_row + other->rows) continue;
            first = other->first_row + other->rows;
            moved = true;
        }
    }
    return first;
}

// Returns false if one does not fit.
static bool move_in(RgProbeAtlas *atlas, const RgLightSources *sources) {
    for (int i = 0; i < atlas->shown_count; i++) {
        const RgLightVolume *volume = atlas->shown[i];
        if (find_tenant(atlas, volume->id)) continue;
        RgAtlasTenant tenant = tenant_for(volume);
        tenant.first_row = find_room(atlas, tenant.rows);
        if (tenant.first_row + tenant.rows > atlas->texture.shape.height) return false;
        tenant.scales = rg_share_scales(volume, sources);
        write_index(atlas, &tenant, &volume->light->index);
        for (int row = 0; row < tenant.rows - tenant.index_rows; row++) write_probe_row(atlas, &tenant, volume, row);
        RG_PUSH(atlas->tenants, tenant);
        atlas->revision++;
    }
    return true;
}

static float change_between(RgVec3 a, RgVec3 b) {
    return glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a, b))) / (glms_vec3_max(glms_vec3_maxv(a, b)) + 0.01F);
}

static void follow_sources(RgProbeAtlas *atlas, const RgLightVolume *volume, const RgLightSources *sources) {
    RgAtlasTenant *tenant = find_tenant(atlas, volume->id);
    RgShareScales scales = rg_share_scales(volume, sources);
    float change =
        fmaxf(change_between(scales.sun, tenant->scales.sun), change_between(scales.lamps, tenant->scales.lamps));
    for (int face = 0; face < RG_PROBE_FACES; face++)
        change = fmaxf(change, change_between(scales.sky.faces[face], tenant->scales.sky.faces[face]));
    int rows = tenant->rows - tenant->index_rows;
    tenant->scales = scales;
    if (change > 0) tenant->rows_behind = rows;
    atlas->revision += tenant->rows_behind > 0;
    for (int i = 0; tenant->rows_behind > 0 && (i < ROWS_A_FRAME || change > sudden_change); i++) {
        write_probe_row(atlas, tenant, volume, tenant->next_row);
        tenant->next_row = (tenant->next_row + 1) % rows;
        tenant->rows_behind--;
    }
}

void rg_probe_atlas_update(RgProbeAtlas *atlas, RgGpu *gpu, const RgLightVolumes *volumes,
                           const RgLightSources *sources, RgPoint eye) {
    int most_rows = rg_gpu_info(gpu)->max_texture_side, rows = choose_shown(atlas, volumes, eye, most_rows);
    evict_the_rest(atlas);
    if (!atlas->shown_count) return;
    if (!atlas->staging) atlas->staging = RG_NEW(uint32_t, ROW_WORDS);
    if (!move_in(atlas, sources)) {
        // Where there are several, more will come and go.
        int height = atlas->shown_count == 1 ? rows : 2 * rows < most_rows ? 2 * rows : most_rows;
        rg_texture_ensure(gpu, &atlas->texture,
                          (RgTextureShape){.format = RG_FORMAT_RGBA32UI, .width = WIDTH, .height = height});
        atlas->tenants.count = 0;
        move_in(atlas, sources);
    }
    float nearest = INFINITY;
    for (int i = 0; i < atlas->shown_count; i++) {
        follow_sources(atlas, atlas->shown[i], sources);
        if (distance_to(atlas->shown[i], eye) >= nearest) continue;
        nearest = distance_to(atlas->shown[i], eye);
        atlas->spacing = atlas->shown[i]->light->usual_spacing;
    }
}

void rg_probe_atlas_bind(const RgProbeAtlas *atlas, RgGpu *gpu, RgPoint eye) {
    ProbeUniforms uniforms = {atlas->shown_count};
    for (int i = 0; i < atlas->shown_count; i++) {
        const RgLightVolume *volume = atlas->shown[i];
        const RgBakedLight *light = volume->light;
        const RgAtlasTenant *tenant = find_tenant(atlas, volume->id);
        __typeof__(uniforms.volumes[0]) *out = &uniforms.volumes[i];
        RgMat3 axes = glms_quat_mat3(volume->rotation);
        RgVec3 place = rg_light_volume_place(volume, eye);
        for (int axis = 0; axis < 3; axis++)
            out->into[axis] = glms_vec4_divs(glms_vec4(axes.col[axis], place.raw[axis]), light->spacing);
        out->size =
            glms_vec4(glms_vec3_divs(rg_baked_light_extent(light), light->spacing), light->spacing / light->fade);
        uniforms.lift = fmaxf(uniforms.lift, rg_baked_light_lift(light));
        out->scale = (RgVec4){{RG_WALL_DEPTH / light->spacing}};
        out->table[0] = (int32_t)light->blocks[0];
        out->table[1] = (int32_t)light->blocks[1];
        out->table[2] = tenant->first_row * WIDTH;
        out->table[3] = (tenant->first_row + tenant->index_rows) * WIDTH;
    }
    rg_gpu_bind_uniforms(gpu, RG_BLOCK_PROBES, rg_gpu_stream(gpu, &uniforms, sizeof uniforms));
    rg_gpu_bind_texture(gpu, RG_UNIT_PROBES, &atlas->texture,
                        (RgSampler){.magnify_nearest = true, .minify_nearest = true});
}

void rg_probe_atlas_free(RgProbeAtlas *atlas, RgGpu *gpu) {
    rg_texture_destroy(gpu, &atlas->texture);
    free(atlas->tenants.items);
    free(atlas->staging);
    *atlas = (RgProbeAtlas){.revision = atlas->revision + 1};
}
