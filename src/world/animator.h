// Controls one rig: a skeleton, or objects that clips move together. Seconds, meters and radians.
// An animator lasts as long as its root object. Store the root's id, and borrow the pointer within a step.
#pragma once
#include "world/world.h"

typedef struct RgAnimator RgAnimator;

// The object's own; else its skin's; else the first below it, skeletons first; else the nearest above it. Or NULL.
RgAnimator *rg_animator_find(const RgWorld *world, RgObjectId id);
RgObjectId rg_animator_root(const RgAnimator *animator);
double *rg_animator_speed(RgAnimator *animator); // Multiplies the speed of all its clips and fades.

// Clips are numbered from 0: the file's, then those that were cut.
typedef struct {
    const char *name;
    float start, end; // On the file's timeline.
} RgClipSpan;

uint32_t rg_animator_clip_count(const RgAnimator *animator);
RgClipSpan rg_animator_clip(const RgAnimator *animator, uint32_t clip);
// Names are matched as in world/animation/names.h. Gives -1 on failure.
int32_t rg_animator_find_clip(const RgAnimator *animator, const char *name, RgError *err);
// Names a part of `source` as a clip of its own, in place of any earlier cut with this name.
bool rg_animator_cut(RgAnimator *animator, uint32_t source, RgClipSpan part, RgError *err);

// Bones are the rig's joints and animated objects, numbered from 0 with parents first.
uint32_t rg_animator_bone_count(const RgAnimator *animator);
RgObjectId rg_animator_bone(const RgAnimator *animator, uint32_t bone); // It may have been destroyed.
int32_t rg_animator_find_bone(const RgAnimator *animator, const char *name, RgError *err);

// Layer 0 always exists. Each later one plays over those before it, at first on every bone.
uint32_t rg_animator_add_layer(RgAnimator *animator);
uint32_t rg_animator_layer_count(const RgAnimator *animator);
float *rg_layer_weight(RgAnimator *animator, uint32_t layer); // 0 to 1.
// Lets the layer move, or keeps it from moving, a bone and all below it. A bone of -1 means the whole rig.
void rg_layer_mask(RgAnimator *animator, uint32_t layer, int32_t bone, bool included);

enum { RG_MAX_BLENDED_CLIPS = 8 };

// One clip, or several that run in step while `value` chooses between the two whose marks are nearest.
typedef struct {
    uint32_t clips[RG_MAX_BLENDED_CLIPS];
    float marks[RG_MAX_BLENDED_CLIPS]; // Rising.
    uint32_t clip_count;               // 0 plays nothing, and so stops the layer.
    float value;
    double speed; // Below 0 it runs backward, from the end.
    float fade;   // Seconds for it to replace what the layer played.
    bool once;
    bool fades_out;   // After playing once. Otherwise it holds its last pose.
    bool restart;     // Otherwise clips that are playing already go on, with the other values from here.
    uint32_t end_cue; // Unless 0, sent when it first reaches its end.
} RgPlay;

void rg_layer_play(RgAnimator *animator, uint32_t layer, const RgPlay *play);
// Stops every layer, and whatever else played by default.
void rg_animator_stop(RgAnimator *animator, float fade);

typedef struct {
    int32_t clip; // The heaviest of those last played, or -1.
    double time;  // Since the clip's start.
    bool finished;
} RgLayerStatus;

RgLayerStatus rg_layer_status(const RgAnimator *animator, uint32_t layer);
void rg_layer_seek(RgAnimator *animator, uint32_t layer, double time); // Poses at once, and sends no cue.

// For copying what one animator does to another of the same rig.
typedef struct {
    RgPlay play;
    uint32_t serial; // Rises with each play or stop that was asked for; 0 until there is one.
    double age;      // Seconds since then.
} RgLastPlay;

RgLastPlay rg_layer_last_play(const RgAnimator *animator, uint32_t layer);
bool *rg_layer_masked_bones(const RgAnimator *animator, uint32_t layer);   // By bone. NULL if it has no mask.
int32_t rg_animator_cut_source(const RgAnimator *animator, uint32_t clip); // -1 for a clip of the file.
int32_t rg_animator_travel_bone(const RgAnimator *animator);               // -1 without root motion.

// Sends `cue` whenever the clip, as the heaviest on its layer, passes `time`. INFINITY is the end that it runs toward.
void rg_animator_add_cue(RgAnimator *animator, uint32_t clip, double time, uint32_t cue);
void rg_animator_remove_cue(RgAnimator *animator, uint32_t cue);

// Takes the level travel of `bone` out of layer 0's clips, and gives it to the nearest object from the root upward
// that has a body or a script, or else to the root. A bone of -1 chooses the highest that any clip moves.
bool rg_animator_start_root_motion(RgAnimator *animator, int32_t bone, RgError *err);
void rg_animator_stop_root_motion(RgAnimator *animator);
RgObjectId rg_animator_traveller(const RgAnimator *animator); // What root motion moves, or no object.

// An object, followed while it exists, or else a fixed point.
typedef struct {
    RgObjectId object;
    RgPoint point;
} RgAimPoint;

typedef struct {
    RgAimPoint target;
    RgVec3 facing;            // Where the rig at rest would face now, in the world. Zero selects its root's -Z.
    float sideways, vertical; // The farthest that the bone turns from its animated pose.
    float speed;              // Radians a second.
    float weight;             // 0 to 1.
} RgLook;

typedef struct {
    RgAimPoint target, pole; // The middle joint bends toward the pole.
    bool has_pole;           // Otherwise it bends as the animation has it.
    float weight;            // 0 to 1.
    float fade;              // Seconds for the weight to go from 0 to 1, or back.
} RgReach;

// Each lasts until it is given again for that bone. NULL lets go gently, as does the end of the target's object.
void rg_animator_look(RgAnimator *animator, uint32_t bone, const RgLook *look);
// Turns the bone's parent and grandparent, which must be bones too.
bool rg_animator_reach(RgAnimator *animator, uint32_t bone, const RgReach *reach, RgError *err);
