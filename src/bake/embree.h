// Embree 3, opened only when it is needed.
#pragma once
#include <embree3/rtcore.h>

#include "base/error.h"

// clang-format off
#define RG_EMBREE_FUNCTIONS(X) \
    X(NewDevice) X(ReleaseDevice) X(GetDeviceError) X(NewScene) X(SetSceneFlags) X(CommitScene) X(ReleaseScene) \
    X(NewGeometry) X(SetNewGeometryBuffer) X(SetGeometryUserData) X(SetGeometryIntersectFilterFunction) \
    X(SetGeometryOccludedFilterFunction) X(SetGeometryInstancedScene) X(SetGeometryTransform) X(CommitGeometry) \
    X(AttachGeometryByID) X(ReleaseGeometry) X(Intersect1) X(Occluded1)
// clang-format on
#define RG_EMBREE_FIELD(name) __typeof__(&rtc##name) name;

typedef struct {
    RG_EMBREE_FUNCTIONS(RG_EMBREE_FIELD) // First, for rg_library_load.
    RTCDevice device;
} RgEmbree;

bool rg_embree_open(RgEmbree *embree, RgError *err);
void rg_embree_close(RgEmbree *embree);
