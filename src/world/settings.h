// The engine's own custom properties of objects and materials, parsed. Their rows are in settings.c.
#pragma once
#include "world/schema.h"

typedef enum {
    RG_BODY_NONE,
    RG_BODY_STATIC,
    RG_BODY_DYNAMIC,
    RG_BODY_KINEMATIC,
    RG_BODY_CHARACTER,
    RG_BODY_VEHICLE
} RgBodyKind;

typedef enum {
    RG_COLLIDER_NONE,
    RG_COLLIDER_BOX,
    RG_COLLIDER_SPHERE,
    RG_COLLIDER_CAPSULE,
    RG_COLLIDER_MESH,
    RG_COLLIDER_CONVEX
} RgColliderKind;

typedef enum {
    RG_JOINT_NONE,
    RG_JOINT_HINGE,
    RG_JOINT_SLIDER,
    RG_JOINT_BALL,
    RG_JOINT_ROPE,
    RG_JOINT_FIXED
} RgJointKind;
typedef enum { RG_AXIS_UP, RG_AXIS_RIGHT, RG_AXIS_FORWARD } RgJointAxis;

// Degrees and meters. A number that is unset is infinite, and `min` and `length` negatively so.
typedef struct {
    RgJointKind kind;
    RgJointAxis axis;
    const char *to;
    float min, max, length, swing, twist, friction;
    float motor_speed, motor_target, motor_force;
    float break_force, break_torque;
    bool collide;
} RgJointSettings;

typedef struct {
    float top_speed, acceleration, grip;
    float steering, tilt_limit; // Degrees.
    float suspension_travel;    // Meters; 0 while unset.
    float suspension_stiffness, suspension_damping;
} RgVehicleSettings;

typedef struct {
    RgBodyKind body;
    RgColliderKind collider;
    bool trigger, wheel;
    float mass; // Kilograms; 0 while unset.
    float friction, bounce;
    float buoyancy;
    float step_height; // Meters.
    float slope_limit; // Degrees.
    const char *layer;
    RgJointSettings joint;
    RgVehicleSettings vehicle;
} RgBodySettings;

typedef enum {
    RG_PRESET_NONE,
    RG_PRESET_CUSTOM,
    RG_PRESET_FIRE,
    RG_PRESET_SMOKE,
    RG_PRESET_SPARKS,
    RG_PRESET_DUST,
    RG_PRESET_RAIN
} RgParticlePreset;

typedef struct {
    const char *name, *group; // An empty name is no sound.
    bool loop;
    float volume, pitch;
    float range; // Meters; 0 is heard everywhere.
} RgSoundSettings;

enum { RG_TERRAIN_LAYERS = 4 };

typedef struct {
    const char *picture;
    RgVec3 color;    // Below 0 while unset.
    float size;      // Meters.
    float roughness; // Below 0 while unset.
} RgTerrainLayer;

typedef struct {
    const char *heights, *paint; // Pictures.
    int samples;                 // Of a flat one, with no picture.
    float size, height;          // Meters.
    RgVec3 color;
    float roughness, detail;
    int cliff_layer;   // From 1; 0 is none.
    float cliff_slope; // Degrees.
    RgTerrainLayer layers[RG_TERRAIN_LAYERS];
} RgTerrainSettings;

static inline bool rg_terrain_is_wanted(const RgTerrainSettings *settings) {
    return settings->heights[0] || settings->samples;
}

typedef struct {
    const char *file;
    float size, length, height, distance; // Meters. All but the size are 0 while unset.
    bool respawn;
} RgRegionSettings;

typedef enum { RG_NAV_AUTO, RG_NAV_IGNORE, RG_NAV_OBSTACLE } RgNavRole;

typedef struct {
    RgNavRole role;
    bool agent, yields, jump_back;
    float radius, height, speed, acceleration;
    float turn_speed; // Degrees a second.
    const char *jump_to;
} RgNavSettings;

typedef enum { RG_PICK_AUTO, RG_PICK_NONE, RG_PICK_BOX } RgPickShape;

typedef enum { RG_CLEAR_SKY, RG_CLEAR_DEPTH } RgCameraClear;

typedef struct {
    RgBodySettings physics;
    const char *script, *tag; // Lists for rg_text_next_item.
    bool prefab, environment;
    const char *prefab_file;
    int ui; // 0 unless it stands for a widget.

    bool visible, cast_shadow;
    float visible_from, visible_to; // Meters; a `visible_to` of 0 is endless.
    RgVec3 tint;
    RgVec3 outline; // Below 0 while unset.
    const char *variant;
    bool sway, bake, bake_volume;
    const char *render_layer;
    RgParticlePreset particles;

    int camera_order;
    RgVec4 camera_viewport;
    const char *camera_layers; // A list; empty sees every layer.
    RgCameraClear camera_clear;

    RgPickShape pick;
    RgVec3 hover_outline; // Below 0 while unset.

    bool networked;
    float network_range; // Meters; 0 while unset.
    RgNavSettings nav;
    RgSoundSettings sound;
    RgTerrainSettings terrain;
    RgRegionSettings region;
} RgObjectSettings;

typedef enum { RG_TRANSPARENCY_SORTED, RG_TRANSPARENCY_DITHERED } RgTransparency;

typedef struct {
    bool on;
    float wave_height, wavelength, wave_speed;
    float wave_direction; // Degrees.
    RgVec3 absorption;    // Per meter.
    float foam_width, refraction, depth;
} RgWaterSettings;

typedef struct {
    RgTransparency transparency;
    float shadow_strength, lit;
    const char *shader;
    RgWaterSettings water;
} RgMaterialSettings;

extern const RgSchema rg_object_schema, rg_material_schema;
