// The state behind world/animation.h and world/animator.h, for the files that implement them.
#pragma once
#include "world/animation.h"
#include "world/animation/rig.h"
#include "world/animator.h"
#include "world/internal.h"

typedef struct {
    char *name;
    uint32_t source; // One of the rig's clips.
    float start, end;
} RgCut;

// A play in progress.
typedef struct {
    RgPlay play;
    double phase;  // 0 at the start of its clips and 1 at their end.
    double before; // The phase as the last step began.
    double laps;   // How often that step wrapped around; negative when going backward.
    float weight;  // A layer's add up to 1.
    bool begun, finished;
    uint32_t serial; // Counts its layer's plays and stops. 0 for one that plays by default.
    double age;      // Seconds.
} RgMotion;

typedef struct {
    RG_ARRAY(RgMotion) motions; // The last fades in, and the others out.
    float weight;
    uint32_t plays;
    bool *masked; // By bone: whether the layer leaves it alone. NULL leaves none alone.
} RgLayer;

typedef RG_ARRAY(RgLayer) RgLayers;

typedef struct {
    uint32_t clip, cue;
    double time;
} RgCue;

// A bone that looks or reaches.
typedef struct {
    uint32_t bone;
    bool reaches, released;
    RgLook look;
    RgVec3 front, up; // In the bone's own space.
    float yaw, pitch;
    RgReach reach;
    float reach_weight;
} RgAim;

typedef struct {
    uint32_t bone;
    RgQuat rotation;
} RgSavedRotation;

struct RgAnimator {
    RgWorld *world;
    const RgScene *scene;
    const RgRig *rig;
    RgObjectId root, *bones;
    bool *moved; // By value: whether the last pose set it, so that it returns to rest once nothing does.
    double speed;
    bool stepped;
    RgLayers layers;
    RgLayers background; // Under the layers: clips that play by default beside layer 0's, such as a blink.
    RG_ARRAY(RgCut) cuts;
    RG_ARRAY(RgCue) cues;
    RG_ARRAY(RgAim) aims;              // In the order of their bones.
    RG_ARRAY(RgSavedRotation) unaimed; // What the aims replaced.
    RgObjectId traveller;              // No object without root motion.
    uint32_t travel_value;             // The position that root motion reads.
};

typedef struct {
    const RgScene *scene;
    RgRigs rigs;
} RgSceneRigs;

struct RgAnimation {
    RG_ARRAY(RgAnimator *) animators;
    RG_ARRAY(RgSceneRigs) scenes;
    RgAnimationEvents events;
    RgStrides strides;
    // Room to pose the largest rig: three poses, and two lists by value.
    RG_ARRAY(float) pose, sum, sample, shares;
    RG_ARRAY(bool) posed;
};

// One or two clips, with shares that add up to 1. The heavier comes first.
typedef struct {
    uint32_t count, clips[2];
    float shares[2];
} RgBlend;

static inline RgWhere rg_animator_where(const RgAnimator *animator) {
    return (RgWhere){.object = rg_object_at(animator->world, animator->root.slot)->name};
}

// clips.c
const RgRigClip *rg_animator_channels(const RgAnimator *animator, uint32_t clip);
float rg_clip_time(const RgAnimator *animator, uint32_t clip, double phase); // On the file's timeline.
bool rg_clips_overlap(const RgAnimator *animator, uint32_t a, uint32_t b);
int32_t rg_animator_idle_clip(const RgAnimator *animator); // Or -1.

// playback.c
RgBlend rg_play_blend(const RgPlay *play);
void rg_animator_play_defaults(RgAnimator *animator);
void rg_animator_advance(RgAnimator *animator, double seconds);

// pose.c
void rg_animation_make_room(RgAnimation *animation, const RgRig *rig);
void rg_animator_pose(RgAnimator *animator);

// root_motion.c
void rg_animator_travel(RgAnimator *animator, double seconds);
void rg_animator_hold_in_place(const RgAnimator *animator, float *pose);

// aim.c
void rg_animator_aim(RgAnimator *animator, float seconds);
// Gives the bones of `posed`, which is `animator` or a copy of it, the rotations from before the aims.
void rg_animator_undo_aims(const RgAnimator *animator, const RgAnimator *posed);
