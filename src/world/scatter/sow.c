// Chooses where copies stand. Each try has random numbers of its own, so two groups of one seed agree on every try that
// both accept. Nothing here uses a sine, whose last bit differs between machines.
#include "asset/game_file.h"
#include "asset/gray_image.h"
#include "base/random.h"
#include "world/scatter/state.h"

// An area of which less than one part in this many can be used gets fewer copies than were asked for.
enum { TRIES_A_COPY = 200, LEAST_TRIES = 10000, MOST_TRIES = 30000000 };

typedef struct {
    const RgScatterOptions *options;
    RgGround ground;
    RgGrayImage density;
    RgPoint low, high;
    RgRange uprightness; // A normal's y.
} Field;

typedef struct RgSowing {
    RgScatterOptions options;
    Field field;
    RgRandom seeds;
    uint64_t tries, most_tries;
    RgWhere where;
    const char *template_name;
} RgSowing;

enum { TRIES_A_STEP = 6000, COPIES_SENT_A_STEP = 5000 }; // Each is about a millisecond.

static double density_at(const RgGrayImage *image, double across, double down) {
    double x = fmax(across * image->width - 0.5, 0), y = fmax(down * image->height - 0.5, 0);
    int left = (int)x, top = (int)y, right = left + (left + 1 < image->width);
    const uint16_t *upper = image->pixels + (size_t)top * image->width;
    const uint16_t *lower = top + 1 < image->height ? upper + image->width : upper;
    double above = upper[left] + (upper[right] - upper[left]) * (x - left);
    double below = lower[left] + (lower[right] - lower[left]) * (x - left);
    return (above + (below - above) * (y - top)) / UINT16_MAX;
}

// About the vertical, any angle as likely as another.
static RgQuat random_turn(RgRandom *random) {
    for (;;) {
        double sine = rg_random_between(random, -1, 1), cosine = rg_random_unit(random);
        double length = sqrt(sine * sine + cosine * cosine);
        if (length <= 1 && length > 0.01) return rg_quat(0, (float)(sine / length), 0, (float)(cosine / length));
    }
}

// `turn`, and then the shortest way from the vertical to `up`.
static RgQuat tilted(RgQuat turn, RgVec3 up) {
    float length = sqrtf(2 + 2 * up.y), x = up.z / length, z = -up.x / length, w = (1 + up.y) / length;
    return rg_quat(x * turn.w - z * turn.y, w * turn.y, z * turn.w + x * turn.y, w * turn.w);
}

static bool try_copy(const Field *field, RgRandom *random, RgPoint origin, RgScatterCopy *copy) {
    const RgScatterOptions *options = field->options;
    double across = rg_random_unit(random), down = rg_random_unit(random), chance = rg_random_unit(random);
    RgPoint place = {field->low.x + (field->high.x - field->low.x) * across,
                     rg_random_between(random, field->low.y, field->high.y),
                     field->low.z + (field->high.z - field->low.z) * down};
    double density = field->density.pixels ? density_at(&field->density, across, down) : 1;
    RgGroundHit hit = {place.y, {{0, 1, 0}}};
    if (chance >= density || (options->ground.generation && !rg_ground_find(&field->ground, place.x, place.z, &hit)))
        return false;
    if (options->layer && hit.terrain)
        density *=
            rg_terrain_shares(hit.terrain->terrain, hit.terrain->settings, &hit.on_terrain).raw[options->layer - 1];
    if (chance >= density || hit.height < options->height.low || hit.height > options->height.high ||
        !(hit.normal.y >= field->uprightness.low && hit.normal.y <= field->uprightness.high))
        return false;

    place.y = hit.height;
    copy->position = rg_point_sub(place, origin);
    copy->scale = (float)rg_random_between(random, options->scale.low, options->scale.high);
    RgVec3 tint = glms_vec3_lerp(options->tints[0], options->tints[1], (float)rg_random_unit(random));
    copy->tint = glms_vec3_scale(tint, 1 + options->tint_variation * (float)rg_random_between(random, -1, 1));
    copy->sway_phase = (float)rg_random_between(random, 0, 2 * GLM_PI);
    copy->rotation = options->align ? tilted(random_turn(random), hit.normal) : random_turn(random);
    return true;
}

static bool read_density(const RgWorld *world, const char *name, RgGrayImage *out, RgWhere where, RgError *err) {
    RgImageSource source;
    bool ok = rg_game_picture_read(rg_world_game_folder(world), name, false, where, &source, err) &&
              rg_gray_image_decode(&source, RG_MAX_IMAGE_SIDE, out, err);
    rg_game_picture_free(&source);
    return ok;
}

static bool survey(const RgWorld *world, Field *field, RgWhere where, RgError *err) {
    const RgScatterOptions *options = field->options;
    RgPoint a = options->corners[0], b = options->corners[1];
    if (options->ground.generation) {
        field->ground = rg_ground_gather(world, options->ground);
        const char *name = rg_object_get(world, options->ground)->name;
        if (rg_box_is_empty(field->ground.bounds))
            return rg_fail(err, where, "the ground \"%s\" has no faces and is no terrain; choose another object", name);
        if (!options->has_area) {
            a = rg_point_add(field->ground.origin, field->ground.bounds.min);
            b = rg_point_add(field->ground.origin, field->ground.bounds.max);
        }
    } else if (!options->has_area)
        return rg_fail(err, where, "the copies have nowhere to go; give an area or a ground");
    if (options->layer && !field->ground.terrains.count)
        return rg_fail(err, where, "only a terrain has layers; make one the ground, or leave out the layer");
    field->low = (RgPoint){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
    field->high = (RgPoint){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
    // Rounded, so that every machine has the same limits.
    field->uprightness = (RgRange){round(cos(options->slope.high * GLM_PI / 180) * 1e6) / 1e6 - 1e-6,
                                   round(cos(options->slope.low * GLM_PI / 180) * 1e6) / 1e6 + 1e-6};
    return !options->density || read_density(world, options->density, &field->density, where, err);
}

static const char *kept_text(RgScatter *scatter, const char *text) {
    return text ? rg_arena_copy_text(&scatter->data, text) : NULL;
}

bool rg_sowing_start(RgWorld *world, const RgScatterOptions *options, RgScatter *scatter, RgWhere where, RgError *err) {
    RgSowing *sowing = scatter->sowing = RG_NEW(RgSowing, 1);
    *sowing = (RgSowing){.options = *options,
                         .field = {&sowing->options},
                         .seeds = rg_random_start(options->seed),
                         .most_tries = (uint64_t)fmin((double)options->count * TRIES_A_COPY + LEAST_TRIES, MOST_TRIES),
                         .where = where,
                         .template_name = kept_text(scatter, rg_object_get(world, options->templates[0])->name)};
    sowing->where.file = kept_text(scatter, where.file);
    sowing->where.object = kept_text(scatter, where.object);
    world->scatters.copy_count += (uint32_t)options->count;
    if (!survey(world, &sowing->field, where, err)) return false;
    scatter->origin = rg_point_lerp(sowing->field.low, sowing->field.high, 0.5);
    if (options->ground.generation) scatter->origin.y = sowing->field.ground.origin.y;
    scatter->copies.items = RG_NEW(RgScatterCopy, options->count);
    scatter->copies.capacity = (uint32_t)options->count;
    return true;
}

uint64_t rg_sowing_advance(RgWorld *world, RgScatter *scatter, uint64_t tries) {
    RgSowing *sowing = scatter->sowing;
    uint64_t wanted = sowing->options.count;
    rg_ground_renew(&sowing->field.ground, world);
    for (; scatter->copies.count < wanted && sowing->tries < sowing->most_tries; sowing->tries++) {
        if (!tries--) return 0;
        RgRandom random = {.seed = rg_random_bits(&sowing->seeds)};
        scatter->copies.count +=
            try_copy(&sowing->field, &random, scatter->origin, &scatter->copies.items[scatter->copies.count]);
        if (sowing->tries == sowing->most_tries / 10 + LEAST_TRIES && !scatter->copies.count) break;
    }
    if (scatter->copies.count < wanted)
        rg_report(world->report, RG_WARNING, sowing->where,
                  "only %u of %u copies of \"%s\" found a place; check that the area lies over the ground, and what "
                  "slope, height, layer and density allow",
                  scatter->copies.count, (uint32_t)wanted, sowing->template_name);
    rg_sowing_end(world, scatter);
    return tries;
}

void rg_sowing_end(RgWorld *world, RgScatter *scatter) {
    RgSowing *sowing = scatter->sowing;
    if (!sowing) return;
    world->scatters.copy_count -= (uint32_t)sowing->options.count - scatter->copies.count;
    rg_ground_free(&sowing->field.ground);
    free(sowing->field.density.pixels);
    free(sowing);
    scatter->sowing = NULL;
}

void rg_scatters_defer(RgWorld *world, bool on) {
    world->scatters.defers = on;
}

void rg_scatters_step(RgWorld *world) {
    uint64_t tries = TRIES_A_STEP;
    RG_EACH (entry, world->scatters.list) {
        RgScatter *scatter = *entry;
        scatter->spare_steps -= scatter->spare_steps > 0;
        if (!scatter->sowing || !tries) continue;
        tries = rg_sowing_advance(world, scatter, tries);
        if (!scatter->sowing) scatter->spare_steps = scatter->copies.count / COPIES_SENT_A_STEP * 2;
    }
}

void rg_scatters_finish(RgWorld *world, uint64_t id) {
    RG_EACH (scatter, world->scatters.list) {
        if (id && (*scatter)->id != id) continue;
        if ((*scatter)->sowing) rg_sowing_advance(world, *scatter, UINT64_MAX);
        (*scatter)->spare_steps = 0;
    }
}
