// The parts of a model that animate together, with their share of its clips. Spawned copies use the same rig.
// A rig is one skeleton, or objects of one family that a clip moves together. A clip that spans several rigs, as
// Blender's merged NLA tracks do, is split among them.
#pragma once
#include "asset/model.h"
#include "base/array.h"

typedef struct {
    uint32_t node;
    int32_t parent; // The nearest ancestor that is a bone of this rig, or -1.
    bool is_joint;
} RgRigBone;

// One thing that clips change: the position, rotation, scale or shape weights of a bone.
typedef struct {
    uint32_t bone;
    RgChannelPath path;
    uint32_t offset, width; // In a pose, which is an array of floats.
} RgRigValue;

typedef struct {
    RgChannel keys;
    uint32_t value;
} RgRigChannel;

typedef struct {
    const RgClip *source;
    RG_ARRAY(RgRigChannel) channels;
} RgRigClip;

typedef struct {
    const RgModel *model;
    uint32_t root; // A node: the armature, or the nearest that holds every bone. No two rigs have the same.
    bool has_skeleton;
    RG_ARRAY(RgRigBone) bones;   // Parents first.
    RG_ARRAY(RgRigValue) values; // In the order of their bones.
    RG_ARRAY(float) rest;        // The pose in the file.
    RG_ARRAY(RgRigClip) clips;
} RgRig;

typedef RG_ARRAY(RgRig *) RgRigs;

void rg_rigs_build(const RgModel *model, RgRigs *out); // Appends those of its default scene.
// Whether they have the same bones, values and clips, so that what plays on one can go on with the other.
bool rg_rigs_alike(const RgRig *a, const RgRig *b);
void rg_rig_destroy(RgRig *rig);
