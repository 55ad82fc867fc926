#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

using namespace JPH;

static const RgJoltShape *finish(const ShapeSettings &settings) {
    Shape::ShapeResult result = settings.Create();
    if (!result.IsValid()) return nullptr;
    result.Get()->AddRef();
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): the analyser cannot count references.
    return reinterpret_cast<const RgJoltShape *>(result.Get().GetPtr());
}

const RgJoltShape *rg_jolt_box(RgVec3 half_size, float rounding) {
    return finish(BoxShapeSettings(to_jolt(half_size), rounding));
}

const RgJoltShape *rg_jolt_sphere(float radius) {
    return finish(SphereShapeSettings(radius));
}

const RgJoltShape *rg_jolt_capsule(float half_shaft, float radius) {
    return finish(CapsuleShapeSettings(half_shaft, radius));
}

const RgJoltShape *rg_jolt_hull(const RgVec3 *points, uint32_t count, float rounding) {
    ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = rounding;
    settings.mPoints.reserve(count);
    for (uint32_t i = 0; i < count; i++) settings.mPoints.push_back(to_jolt(points[i]));
    return finish(settings);
}

const RgJoltShape *rg_jolt_mesh(const RgVec3 *corners, uint32_t count) {
    // Jolt welds loose triangles. It must, to tell which edges lie flat: files split corners for shading.
    TriangleList triangles;
    triangles.reserve(count / 3);
    for (uint32_t i = 0; i < count; i += 3)
        triangles.emplace_back(to_jolt(corners[i]), to_jolt(corners[i + 1]), to_jolt(corners[i + 2]));
    return finish(MeshShapeSettings(triangles));
}

const RgJoltShape *rg_jolt_scaled(const RgJoltShape *shape, RgVec3 scale) {
    return finish(ScaledShapeSettings(to_jolt(shape), to_jolt(scale)));
}

const RgJoltShape *rg_jolt_compound(const RgJoltPiece *pieces, uint32_t count) {
    StaticCompoundShapeSettings settings; // Of one piece, it makes the simplest shape that will do.
    for (uint32_t i = 0; i < count; i++)
        settings.AddShape(to_jolt(pieces[i].pose.position), to_jolt(pieces[i].pose.rotation), to_jolt(pieces[i].shape));
    return finish(settings);
}

const RgJoltShape *rg_jolt_shape_retain(const RgJoltShape *shape) {
    to_jolt(shape)->AddRef();
    return shape;
}

void rg_jolt_shape_release(const RgJoltShape *shape) {
    if (shape) to_jolt(shape)->Release();
}

bool rg_jolt_shape_is_shared(const RgJoltShape *shape) {
    return to_jolt(shape)->GetRefCount() > 1;
}

float rg_jolt_shape_volume(const RgJoltShape *shape) {
    return to_jolt(shape)->GetVolume();
}

float rg_jolt_shape_inner_radius(const RgJoltShape *shape) {
    return to_jolt(shape)->GetInnerRadius();
}

RgBox rg_jolt_shape_bounds(const RgJoltShape *shape) {
    AABox bounds = to_jolt(shape)->GetLocalBounds();
    bounds.Translate(to_jolt(shape)->GetCenterOfMass());
    return {from_jolt(bounds.mMin), from_jolt(bounds.mMax)};
}
