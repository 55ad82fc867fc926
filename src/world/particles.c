#include <xmmintrin.h>

#include "base/text.h"
#include "world/internal.h"
#include "world/transform.h"

// Meters. Floats hold a tenth of a millimeter this far from the anchor.
static const float farthest_from_anchor = 1000;
static const float prewarm_step = 0.05F; // Seconds.

static RgEmitter *find(const RgWorld *world, RgObjectId id) {
    uint64_t index;
    if (!rg_map_get(&world->emitter_by_slot, id.slot, &index)) return NULL;
    return rg_object_same(world->emitters.items[index].owner, id) ? &world->emitters.items[index] : NULL;
}

const RgEmitter *rg_emitter_of(const RgWorld *world, RgObjectId id) {
    return find(world, id);
}

const RgEmitters *rg_world_emitters(const RgWorld *world) {
    return &world->emitters;
}

static RgEmitter *add(RgWorld *world, RgObjectId owner) {
    if (owner.generation) rg_map_set(&world->emitter_by_slot, owner.slot, world->emitters.count);
    RG_PUSH(world->emitters,
            (RgEmitter){.owner = owner, .bounds = rg_box_empty(), .random = rg_random_start(world->emitters_made++)});
    return &world->emitters.items[world->emitters.count - 1];
}

void rg_emitter_refresh(RgWorld *world, const RgObject *object) {
    RgEmitter *emitter = find(world, object->id);
    if (!object->settings.particles) {
        if (emitter) emitter->owner = (RgObjectId){0};
        return;
    }
    rg_emitter_configure(emitter ? emitter : add(world, object->id), object->settings.particles, object->props,
                         rg_object_where(object), world->report);
}

bool rg_emitter_set_prop(RgWorld *world, const RgObject *object, const RgProp *prop, const json_t *value,
                         RgError *err) {
    RgEmitter *emitter = find(world, object->id);
    return !emitter || rg_prop_store(prop, value, &emitter->settings, emitter->props, rg_object_where(object), err);
}

static float signed_unit(RgRandom *random) {
    return (float)rg_random_between(random, -1, 1);
}

// Evenly spread over the part of a sphere whose height along +Y is at least `lowest`.
static RgVec3 random_direction(RgRandom *random, float lowest) {
    float height = glm_lerp(lowest, 1, (float)rg_random_unit(random)), ring = sqrtf(fmaxf(1 - height * height, 0));
    float around = GLM_PIf * signed_unit(random);
    return rg_vec3(ring * cosf(around), height, ring * sinf(around));
}

static RgVec3 random_place(RgRandom *random, RgEmitterShape shape) {
    RgVec3 place = {0};
    if (shape == RG_EMIT_POINT) return place;
    do {
        for (int axis = 0; axis < 3; axis++)
            place.raw[axis] = shape == RG_EMIT_DISC && axis == 1 ? 0 : signed_unit(random);
    } while (shape != RG_EMIT_BOX && glms_vec3_norm2(place) > 1);
    return place;
}

static void move_anchor(RgEmitter *emitter) {
    RgVec3 shift = rg_point_sub(emitter->anchor, emitter->placement.origin);
    if (emitter->particles.count && glms_vec3_norm(shift) < farthest_from_anchor) return;
    emitter->anchor = emitter->placement.origin;
    emitter->bounds = rg_box_empty();
    RG_EACH (particle, emitter->particles) {
        particle->position = glms_vec3_add(particle->position, shift);
        emitter->bounds = rg_box_add(emitter->bounds, particle->position);
    }
}

// Spreads the births over the last `seconds`, and along the way `back` to where the emitter was then, so that a fast
// emitter leaves an even trail and not a row of puffs.
static void emit(RgWorld *world, RgEmitter *emitter, uint32_t count, float seconds, RgVec3 back) {
    if (count > RG_MAX_PARTICLES - world->particle_count) {
        count = RG_MAX_PARTICLES - world->particle_count;
        const RgObject *owner = rg_object_get(world, emitter->owner);
        rg_report(world->report, RG_WARNING, owner ? rg_object_where(owner) : (RgWhere){0},
                  "a world holds at most %d particles, so some are left out; lower particle_rate or particle_lifetime",
                  RG_MAX_PARTICLES);
    }
    if (!count) return;
    world->particle_count += count;
    move_anchor(emitter);
    const RgEmitterSettings *settings = &emitter->settings;
    RgRandom *random = &emitter->random;
    RgMat3 turn = glms_quat_mat3(rg_affine_to_pose(&emitter->placement).rotation);
    RgVec3 origin = rg_point_sub(emitter->placement.origin, emitter->anchor);
    float lowest = cosf(glm_rad(settings->spread));
    for (uint32_t i = 0; i < count; i++) {
        float earlier = (float)(count - 1 - i) / (float)count;
        RgParticle born = {.age = earlier * seconds, .chance = (float)rg_random_unit(random)};
        born.lifetime = settings->lifetime * (1 + settings->variation * signed_unit(random));
        born.scale = 1 + settings->variation * signed_unit(random);
        float speed = settings->speed * (1 + settings->variation * signed_unit(random));
        born.velocity = glms_vec3_scale(glms_mat3_mulv(turn, random_direction(random, lowest)), speed);
        RgVec3 place = glms_mat3_mulv(emitter->placement.basis, random_place(random, settings->shape));
        born.position = glms_vec3_muladds(place, settings->radius, glms_vec3_muladds(back, earlier, origin));
        born.position = glms_vec3_muladds(born.velocity, born.age, born.position);
        emitter->bounds = rg_box_add(emitter->bounds, born.position);
        RG_PUSH(emitter->particles, born);
    }
}

// A particle's position and age, and its velocity and lifetime, are each worked on as one vector.
static void advance(RgWorld *world, RgEmitter *emitter, float seconds) {
    emitter->last_step = seconds;
    if (!emitter->particles.count) return;
    float kept = expf(-emitter->settings.drag * seconds);
    const __m128 drag = {kept, kept, kept, 1}, fall = {0, emitter->settings.gravity * seconds, 0, 0};
    const __m128 travel = {seconds, seconds, seconds, 0}, ageing = {0, 0, 0, seconds};
    __m128 low = _mm_set1_ps(INFINITY), high = -low;
    RgParticle *out = emitter->particles.items, *end = out + emitter->particles.count;
    for (const RgParticle *particle = out; particle != end; particle++) {
        if (particle->age + seconds >= particle->lifetime) continue;
        __m128 velocity = (_mm_loadu_ps(particle->velocity.raw) - fall) * drag;
        __m128 position = _mm_loadu_ps(particle->position.raw) + velocity * travel + ageing;
        low = _mm_min_ps(low, position);
        high = _mm_max_ps(high, position);
        out->scale = particle->scale;
        out->chance = particle->chance;
        _mm_storeu_ps(out->position.raw, position);
        _mm_storeu_ps(out++->velocity.raw, velocity);
    }
    uint32_t left = (uint32_t)(out - emitter->particles.items);
    world->particle_count -= emitter->particles.count - left;
    emitter->particles.count = left;
    emitter->bounds = (RgBox){{{low[0], low[1], low[2]}}, {{high[0], high[1], high[2]}}};
}

static void stream(RgWorld *world, RgEmitter *emitter, float seconds, RgVec3 back) {
    const RgEmitterSettings *settings = &emitter->settings;
    emitter->owed += settings->rate * seconds;
    uint32_t due = (uint32_t)(emitter->owed + 1e-3F);
    emitter->owed -= (float)due;
    emit(world, emitter, due, seconds, back);
    emitter->since_burst += seconds;
    if (settings->burst_interval == 0 || emitter->since_burst < settings->burst_interval - 1e-4F) return;
    emitter->since_burst = 0;
    emit(world, emitter, (uint32_t)settings->burst, 0, back);
}

static void start(RgWorld *world, RgEmitter *emitter, float seconds) {
    int warm_steps =
        emitter->settings.prewarm && !emitter->particles.count ? (int)(emitter->settings.lifetime / prewarm_step) : 0;
    for (int i = 0; i < warm_steps; i++) {
        advance(world, emitter, prewarm_step);
        stream(world, emitter, prewarm_step, glms_vec3_zero());
    }
    emitter->since_burst = -seconds;
    emit(world, emitter, (uint32_t)emitter->settings.burst, 0, glms_vec3_zero());
}

static void step(RgWorld *world, RgEmitter *emitter, const RgObject *owner, float seconds) {
    advance(world, emitter, seconds);
    bool was_running = emitter->running;
    emitter->running = owner && owner->active && emitter->settings.emitting;
    if (!emitter->running) return;
    RgPoint before = emitter->placement.origin;
    emitter->placement = rg_transform_affine(world, owner->id);
    RgVec3 back = rg_point_sub(before, emitter->placement.origin);
    if (!was_running) start(world, emitter, seconds);
    bool jumped = !was_running || glms_vec3_norm(back) > 300 * seconds; // Faster than sound.
    stream(world, emitter, seconds, jumped ? glms_vec3_zero() : back);
}

static void release(RgEmitter *emitter) {
    free(emitter->particles.items);
    json_decref(emitter->props);
}

void rg_particles_step(RgWorld *world, double seconds) {
    uint32_t kept = 0;
    RG_EACH (emitter, world->emitters) {
        const RgObject *owner = rg_object_get(world, emitter->owner);
        if (seconds > 0) step(world, emitter, owner, (float)seconds);
        else emitter->last_step = 0;
        if (owner || emitter->particles.count) world->emitters.items[kept++] = *emitter;
        else release(emitter);
    }
    if (kept == world->emitters.count) return;
    world->emitters.count = kept;
    rg_map_clear(&world->emitter_by_slot);
    for (uint32_t i = 0; i < kept; i++)
        if (rg_object_exists(world, world->emitters.items[i].owner))
            rg_map_set(&world->emitter_by_slot, world->emitters.items[i].owner.slot, i);
}

void rg_emitter_burst(RgWorld *world, RgObjectId id, uint32_t count) {
    RgEmitter *emitter = find(world, id);
    if (!emitter) return;
    RgAffine at_last_step = emitter->placement;
    emitter->placement = rg_transform_affine(world, id);
    emit(world, emitter, count, 0, glms_vec3_zero());
    emitter->placement = at_last_step;
}

void rg_emitter_clear(RgWorld *world, RgObjectId id) {
    RgEmitter *emitter = find(world, id);
    if (!emitter) return;
    world->particle_count -= emitter->particles.count;
    emitter->particles.count = 0;
}

bool rg_particles_burst(RgWorld *world, const json_t *props, const RgAffine *placement, uint32_t count, RgError *err) {
    RgObjectSettings chosen = {.particles = RG_PRESET_CUSTOM};
    RgEmitterSettings tried;
    json_t *scratch = json_object(), *value;
    const char *name;
    bool ok = true;
    json_object_foreach ((json_t *)props, name, value) {
        bool preset = rg_text_matches(name, "particles");
        ok = ok && rg_schema_set(preset ? &rg_object_schema : &rg_emitter_schema, name, value,
                                 preset ? (void *)&chosen : &tried, &scratch, (RgWhere){0}, err);
    }
    json_decref(scratch);
    if (!ok || !chosen.particles) return ok;
    RgEmitter *emitter = add(world, (RgObjectId){0});
    rg_emitter_configure(emitter, chosen.particles, props, (RgWhere){0}, world->report);
    emitter->placement = *placement;
    emit(world, emitter, count, 0, glms_vec3_zero());
    return true;
}

void rg_emitters_clear(RgWorld *world) {
    RG_EACH (emitter, world->emitters) release(emitter);
    free(world->emitters.items);
    world->emitters = (RgEmitters){0};
    rg_map_free(&world->emitter_by_slot);
    world->particle_count = 0;
}
