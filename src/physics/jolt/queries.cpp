#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

using namespace JPH;

namespace {

struct Filter final : BroadPhaseLayerFilter, ObjectLayerFilter, BodyFilter {
    const RgJoltSearch &search;

    explicit Filter(const RgJoltSearch *wanted) : search(*wanted) {}
    bool ShouldCollide(BroadPhaseLayer group) const override { return search.groups >> group.GetValue() & 1; }
    bool ShouldCollide(ObjectLayer layer) const override {
        return may_share_space(layer, ObjectLayer(search.space << space_shift)) && search.layers >> layer_of(layer) & 1;
    }
    bool ShouldCollide(const BodyID &) const override { return true; }
    bool ShouldCollideLocked(const Body &body) const override {
        if (space_of(body) != search.space || (is_echo(body) && !search.echoes)) return false;
        return !search.accepts || search.accepts(search.user, slot_of(body.GetUserData()));
    }
};

// Reports each body at its first hit, and looks no further into it.
template <class Collector> struct EachBody final : Collector {
    const RgJoltSearch &search;
    uint32_t slot = RG_NO_SLOT;

    explicit EachBody(const RgJoltSearch *wanted) : search(*wanted) {}
    void OnBody(const Body &body) override { slot = slot_of(body.GetUserData()); }
    void AddHit(const typename Collector::ResultType &) override {
        if (!this->ShouldEarlyOut()) search.found(search.user, slot);
        this->ForceEarlyOut();
    }
    void OnBodyEnd() override { this->ResetEarlyOutFraction(); }
};

// Keeps the nearest hit. The order of the search differs between runs, so a tie goes to the lower slot.
template <class Collector> struct Nearest : Collector {
    typename Collector::ResultType hit;
    const Body *searched = nullptr, *body = nullptr;

    void OnBody(const Body &next) override { searched = &next; }
    void AddHit(const typename Collector::ResultType &next) override {
        if (body &&
            (next.mFraction != hit.mFraction ? next.mFraction > hit.mFraction
                                             : slot_of(searched->GetUserData()) >= slot_of(body->GetUserData())))
            return;
        hit = next;
        body = searched;
        this->UpdateEarlyOutFraction(min(this->GetEarlyOutFraction(), next.mFraction * 1.0001F + 1e-7F));
    }
};

struct NearestAhead final : Nearest<CastShapeCollector> {
    Vec3 direction;
    float radius;

    NearestAhead(Vec3Arg travel, float sphere_radius)
        : direction(travel.NormalizedOr(Vec3::sZero())), radius(sphere_radius) {}
    void AddHit(const ShapeCastResult &next) override {
        bool starts_inside = next.mPenetrationDepth >= radius * 0.999F;
        bool approaches = next.mPenetrationAxis.NormalizedOr(Vec3::sZero()).Dot(direction) > 1e-3F;
        if (next.mFraction > 0 || (approaches && !starts_inside)) Nearest::AddHit(next);
    }
};

// The trees' own boxes are loose, by an amount that depends on when they were last rebuilt.
struct InBounds final : CollideShapeBodyCollector {
    const RgJolt &jolt;
    AABox box;
    Filter filter;

    InBounds(const RgJolt &system, const AABox &bounds, const RgJoltSearch *search)
        : jolt(system), box(bounds), filter(search) {}
    void AddHit(const BodyID &id) override {
        const Body &body = jolt.body(id);
        if (filter.ShouldCollideLocked(body) && body.GetWorldSpaceBounds().Overlaps(box))
            filter.search.found(filter.search.user, slot_of(body.GetUserData()));
    }
};

void overlap(const RgJolt *jolt, const Shape &shape, Mat44Arg center, const RgJoltSearch *search) {
    CollideShapeSettings settings;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    EachBody<CollideShapeCollector> collector(search);
    Filter filter(search);
    jolt->system.GetNarrowPhaseQueryNoLock().CollideShape(&shape, Vec3::sOne(), center, settings,
                                                          center.GetTranslation(), collector, filter, filter, filter);
}

void cast(const RgJolt *jolt, const Shape &shape, Mat44Arg start, Vec3Arg travel, const RgJoltSearch *search,
          CastShapeCollector &collector) {
    ShapeCastSettings settings;
    settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
    settings.mReturnDeepestPoint = true;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    Filter filter(search);
    jolt->system.GetNarrowPhaseQueryNoLock().CastShape(RShapeCast(&shape, Vec3::sOne(), start, travel), settings,
                                                       start.GetTranslation(), collector, filter, filter, filter);
}

} // namespace

bool rg_jolt_cast_ray(const RgJolt *jolt, RgVec3 from, RgVec3 travel, const RgJoltSearch *search, RgJoltHit *hit) {
    RRayCast ray(to_jolt(from), to_jolt(travel));
    RayCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mTreatConvexAsSolid = false;
    Nearest<CastRayCollector> nearest;
    Filter filter(search);
    jolt->system.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, nearest, filter, filter, filter);
    if (!nearest.body) return false;
    Vec3 point = ray.GetPointOnRay(nearest.hit.mFraction);
    Vec3 normal = nearest.body->GetWorldSpaceSurfaceNormal(nearest.hit.mSubShapeID2, point);
    if (normal.Dot(ray.mDirection) > 0) normal = -normal;
    *hit = {slot_of(nearest.body->GetUserData()), from_jolt(point), from_jolt(normal), nearest.hit.mFraction};
    return true;
}

bool rg_jolt_cast_sphere(const RgJolt *jolt, RgVec3 from, float radius, RgVec3 travel, const RgJoltSearch *search,
                         RgJoltHit *hit) {
    NearestAhead nearest(to_jolt(travel), radius);
    cast(jolt, SphereShape(radius), Mat44::sTranslation(to_jolt(from)), to_jolt(travel), search, nearest);
    if (!nearest.body) return false;
    *hit = {slot_of(nearest.body->GetUserData()), from_jolt(to_jolt(from) + nearest.hit.mContactPointOn2),
            from_jolt(-nearest.hit.mPenetrationAxis.NormalizedOr(nearest.direction)), nearest.hit.mFraction};
    return true;
}

void rg_jolt_overlap_sphere(const RgJolt *jolt, RgVec3 center, float radius, const RgJoltSearch *search) {
    overlap(jolt, SphereShape(radius), Mat44::sTranslation(to_jolt(center)), search);
}

void rg_jolt_overlap_box(const RgJolt *jolt, RgJoltPose pose, RgVec3 half_size, const RgJoltSearch *search) {
    overlap(jolt, BoxShape(to_jolt(half_size), 0),
            Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position)), search);
}

void rg_jolt_overlap_bounds(const RgJolt *jolt, RgBox box, const RgJoltSearch *search) {
    InBounds collector(*jolt, AABox(to_jolt(box.min), to_jolt(box.max)), search);
    jolt->system.GetBroadPhaseQuery().CollideAABox(collector.box, collector, collector.filter, collector.filter);
}

void rg_jolt_overlap_body(const RgJolt *jolt, RgJoltBody body, RgVec3 shift, const RgJoltSearch *search) {
    const Body &found = jolt->body(body);
    overlap(jolt, *found.GetShape(), found.GetCenterOfMassTransform().PostTranslated(to_jolt(shift)), search);
}

void rg_jolt_sweep_body(const RgJolt *jolt, RgJoltBody body, RgVec3 shift, RgVec3 travel, const RgJoltSearch *search) {
    const Body &found = jolt->body(body);
    EachBody<CastShapeCollector> collector(search);
    cast(jolt, *found.GetShape(),
         found.GetCenterOfMassTransform().PostTranslated(to_jolt(shift)).PostTranslated(-to_jolt(travel)),
         to_jolt(travel), search, collector);
}
