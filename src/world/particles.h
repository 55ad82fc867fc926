// Particle emitters. An object has one while its `particles` property is set, and its `particle_` properties change
// that preset. Particles are only drawn: they meet nothing, and they outlive their emitter's object.
#pragma once
#include "base/random.h"
#include "world/world.h"

typedef enum { RG_EMIT_POINT, RG_EMIT_SPHERE, RG_EMIT_DISC, RG_EMIT_BOX } RgEmitterShape;
typedef enum { RG_PARTICLES_LIT, RG_PARTICLES_GLOW } RgParticleBlend;

// The rows are in particle_settings.c.
typedef struct {
    bool emitting, prewarm;
    float rate, burst_interval;
    int burst;
    RgEmitterShape shape;
    float radius, speed, spread, lifetime, variation;
    float gravity, drag, spin;
    float size, end_size, stretch;
    RgVec3 color, end_color;
    float opacity, end_opacity, brightness;
    RgParticleBlend blend;
    const char *texture;
    int columns, rows;
    float frame_rate, softness;
} RgEmitterSettings;

extern const RgSchema rg_emitter_schema;

// particles.glsl reads these as they lie.
typedef struct {
    RgVec3 position; // From the emitter's anchor.
    float age;       // Seconds.
    RgVec3 velocity;
    float lifetime;
    float scale;
    float chance; // From 0 to 1, and its own.
} RgParticle;

typedef struct {
    RgObjectId owner; // No object for a burst of its own, or once the object is gone.
    RgEmitterSettings settings;
    json_t *props; // Keeps the settings' texts.
    RG_ARRAY(RgParticle) particles;
    RgPoint anchor;
    RgBox bounds; // Of the particles' centers, from the anchor.
    RgAffine placement;
    RgRandom random;
    bool running;            // It was emitting in the last step.
    float owed, since_burst; // The part of a particle that `rate` has saved up; seconds.
    float last_step;         // Seconds.
} RgEmitter;

typedef RG_ARRAY(RgEmitter) RgEmitters;

enum { RG_MAX_PARTICLES = 2000000 }; // In a world. Past it none are added, and that is reported.

void rg_particles_step(RgWorld *world, double seconds);
const RgEmitters *rg_world_emitters(const RgWorld *world);
const RgEmitter *rg_emitter_of(const RgWorld *world, RgObjectId id); // NULL if it has none.

// Both ignore an object that has no emitter.
void rg_emitter_burst(RgWorld *world, RgObjectId id, uint32_t count);
void rg_emitter_clear(RgWorld *world, RgObjectId id);
// A burst with no object. `props` holds `particles` and any `particle_` properties, as an object's would.
bool rg_particles_burst(RgWorld *world, const json_t *props, const RgAffine *placement, uint32_t count, RgError *err);
