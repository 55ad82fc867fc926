// A .light file: a Header, the bricks, the deflated probes, and a checksum of all that. Little-endian.
#include <assert.h>
#include <zlib.h>

#include "base/file.h"
#include "world/baked_light.h"

enum { VERSION = 1, LARGEST_FILE = 1 << 29 };

static const char magic[8] = "RGLIGHT";

// Every version begins with the first two fields.
typedef struct {
    char magic[8];
    uint32_t version, brick_count;
    uint64_t fingerprint;
    RgPoint corner;
    uint32_t size[3];
    float spacing, usual_spacing, fade;
    RgLightCube sky;
    RgVec3 sun, sun_toward;
} Header;

static_assert(sizeof(Header) == 168 && sizeof(RgBrick) == 8 && sizeof(RgProbe) == 71, "the file has no padding");

char *rg_baked_light_path(const char *level_path) {
    const char *dot = strrchr(rg_path_name(level_path), '.');
    return rg_format("%.*s.light", (int)(dot ? (size_t)(dot - level_path) : strlen(level_path)), level_path);
}

// Like bytes of all probes lie together, each as its change from the probe before, which deflates far better.
static uint8_t *to_columns(const RgBakedLight *light) {
    size_t count = light->probes.count;
    const uint8_t *rows = (const uint8_t *)light->probes.items;
    uint8_t *columns = rg_alloc(count, sizeof(RgProbe));
    for (size_t i = 0; i < count; i++, rows += sizeof(RgProbe))
        for (size_t byte = 0; byte < sizeof(RgProbe); byte++)
            columns[byte * count + i] = (uint8_t)(rows[byte] - (i ? (rows - sizeof(RgProbe))[byte] : 0));
    return columns;
}

static void from_columns(RgBakedLight *light, const uint8_t *columns) {
    size_t count = light->probes.count;
    uint8_t *rows = (uint8_t *)light->probes.items, row[sizeof(RgProbe)] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < sizeof row; byte++) row[byte] += columns[byte * count + i];
        memcpy(rows + i * sizeof row, row, sizeof row);
    }
}

bool rg_baked_light_write(const RgBakedLight *light, const char *path, RgError *err) {
    Header header = {.version = VERSION,
                     .brick_count = light->bricks.count,
                     .fingerprint = light->fingerprint,
                     .corner = light->corner,
                     .size = {light->size[0], light->size[1], light->size[2]},
                     .spacing = light->spacing,
                     .usual_spacing = light->usual_spacing,
                     .fade = light->fade,
                     .sky = light->sky,
                     .sun = light->sun,
                     .sun_toward = light->sun_toward};
    memcpy(header.magic, magic, sizeof magic);
    size_t size = sizeof header + light->bricks.count * sizeof(RgBrick);
    uLong probe_bytes = light->probes.count * sizeof(RgProbe), deflated = compressBound(probe_bytes);
    uint8_t *file = rg_alloc(size + deflated + sizeof(uint64_t), 1), *columns = to_columns(light);
    memcpy(file, &header, sizeof header);
    memcpy(file + sizeof header, light->bricks.items, size - sizeof header);
    if (compress(file + size, &deflated, columns, probe_bytes) != Z_OK) rg_out_of_memory(probe_bytes, 1);
    size += deflated;
    uint64_t checksum = rg_hash_bytes(0, file, size);
    memcpy(file + size, &checksum, sizeof checksum);
    bool ok = rg_file_write(path, file, size + sizeof checksum, err);
    free(columns);
    free(file);
    return ok;
}

static bool is_sound(const Header *header) {
    bool ok = header->brick_count >= 1 && header->brick_count <= RG_MAX_BRICKS && header->spacing >= 1e-3F &&
              header->spacing <= 1e9F && header->usual_spacing >= header->spacing && header->fade > 0;
    double sum = header->corner.x + header->corner.y + header->corner.z + header->usual_spacing + header->fade;
    for (int axis = 0; axis < 3; axis++) {
        ok = ok && header->size[axis] >= 1 && header->size[axis] <= 1 << RG_MAX_BRICK_LEVEL;
        sum += header->sun.raw[axis] + header->sun_toward.raw[axis];
        for (int face = 0; face < RG_PROBE_FACES; face++) ok = ok && header->sky.faces[face].raw[axis] > 0;
    }
    return ok && isfinite(sum);
}

// Each lies on its own level's lattice, and together they are as large as the box.
static bool bricks_fill_the_box(const RgBakedLight *light) {
    uint64_t filled = 0;
    RG_EACH (brick, light->bricks) {
        if (brick->level > RG_MAX_BRICK_LEVEL) return false;
        uint64_t volume = 1, side = 1U << brick->level;
        for (int axis = 0; axis < 3; axis++) {
            if (brick->corner[axis] >= light->size[axis] || brick->corner[axis] % side) return false;
            uint64_t room = light->size[axis] - brick->corner[axis];
            volume *= room < side ? room : side;
        }
        filled += volume;
    }
    return filled == (uint64_t)light->size[0] * light->size[1] * light->size[2];
}

// `size` leaves out the checksum.
static bool decode(RgBakedLight *light, const uint8_t *file, size_t size) {
    Header header;
    uint64_t checksum;
    memcpy(&header, file, sizeof header);
    memcpy(&checksum, file + size, sizeof checksum);
    size_t probes_at = sizeof header + (size_t)header.brick_count * sizeof(RgBrick);
    if (checksum != rg_hash_bytes(0, file, size) || !is_sound(&header) || probes_at > size) return false;
    *light = (RgBakedLight){.fingerprint = header.fingerprint,
                            .corner = header.corner,
                            .size = {header.size[0], header.size[1], header.size[2]},
                            .spacing = header.spacing,
                            .usual_spacing = header.usual_spacing,
                            .fade = header.fade,
                            .sky = header.sky,
                            .sun = header.sun,
                            .sun_toward = header.sun_toward};
    light->bricks.items = RG_NEW(RgBrick, header.brick_count);
    light->bricks.count = light->bricks.capacity = header.brick_count;
    memcpy(light->bricks.items, file + sizeof header, probes_at - sizeof header);
    if (!bricks_fill_the_box(light) || !rg_baked_light_index(light)) return false;

    uLong wanted = light->probes.count * sizeof(RgProbe), inflated = wanted;
    uint8_t *columns = rg_alloc(wanted, 1);
    bool ok = uncompress(columns, &inflated, file + probes_at, size - probes_at) == Z_OK && inflated == wanted;
    if (ok) from_columns(light, columns);
    free(columns);
    return ok;
}

RgBakedLight *rg_baked_light_read(const char *path, RgError *err) {
    RgBytes file;
    if (!rg_file_read(path, LARGEST_FILE, &file, err)) return NULL;
    uint32_t version = 0;
    if (file.size >= sizeof(Header) + sizeof(uint64_t) && memcmp(file.data, magic, sizeof magic) == 0)
        memcpy(&version, file.data + offsetof(Header, version), sizeof version);
    RgBakedLight *light = RG_NEW(RgBakedLight, 1);
    bool ok = version == VERSION && decode(light, file.data, file.size - sizeof(uint64_t));
    free(file.data);
    if (ok) return light;
    rg_baked_light_free(light);
    rg_fail(err, (RgWhere){.file = path}, "%s, so its light is not used; run `redgem bake` again",
            version > VERSION ? "was baked by a newer redgem" : "is damaged");
    return NULL;
}
