#include "physics/jolt/terrain.h"

#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Collision/ActiveEdges.h>
#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

using namespace JPH;

namespace {

constexpr EShapeSubType terrain_type = EShapeSubType::User1;
constexpr uint cell_bits = 11, id_bits = 2 * cell_bits + 1;
constexpr float flat_edge = 0.996195F; // The cosine of 5 degrees, as for Jolt's meshes.
constexpr float search_slack = 0.01F;  // Meters.

static_assert(RG_MAX_TERRAIN_SAMPLES - 1 <= 1 << cell_bits);

// Half a cell.
struct Face {
    int x, z;
    bool far_half;

    SubShapeID id(const SubShapeIDCreator &creator) const {
        return creator.PushID(uint((z << cell_bits | x) << 1 | far_half), id_bits).GetID();
    }
    static Face of(const SubShapeID &id) {
        SubShapeID rest;
        int bits = int(id.PopID(id_bits, rest));
        return {bits >> 1 & ((1 << cell_bits) - 1), bits >> (cell_bits + 1), bool(bits & 1)};
    }
};

struct Corners {
    Vec3 at[3];

    Vec3 normal() const { return (at[1] - at[0]).Cross(at[2] - at[0]).NormalizedOr(Vec3::sAxisY()); }
};

RgPoint to_point(Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

// It is never scaled and never moves by itself, so it ignores the scales that Jolt passes.
class TerrainShape final : public Shape {
  public:
    TerrainShape(RgHeightMap *heights, Mat44Arg place)
        : Shape(EShapeType::User1, terrain_type), map(rg_height_map_retain(heights)), to_body(place),
          to_map(place.Inversed()), mirrored(place.GetDeterminant3x3() < 0) {
        RgHeightRange range = rg_height_map_range(map, RG_HEIGHT_LEVELS, 0, 0);
        bounds = AABox(Vec3(0, range.low, 0), Vec3(float(map->columns - 1), range.high, float(map->rows - 1)))
                     .Transformed(to_body);
    }
    ~TerrainShape() override { rg_height_map_release(map); }

    // Counter-clockwise from above. The last edge is the cell's diagonal.
    Corners corners_of(Face face) const {
        Vec3 first = corner(face.x, face.z), last = corner(face.x + 1, face.z + 1);
        Vec3 middle = corner(face.x + !face.far_half, face.z + face.far_half);
        return face.far_half != mirrored ? Corners{first, middle, last} : Corners{last, middle, first};
    }

    // A bit for each edge that is a ridge. The rest, and the seams with other terrains, must not trip what slides.
    uint8 active_edges(Face face, const Corners &corners) const {
        int step = face.far_half ? -1 : 1;
        Face beside[] = {{face.x + step, face.z, !face.far_half},
                         {face.x, face.z - step, !face.far_half},
                         {face.x, face.z, !face.far_half}};
        if (mirrored) std::swap(beside[0], beside[1]);
        Vec3 normal = corners.normal();
        uint8 active = 0;
        for (int i = 0; i < 3; i++) {
            if (uint(beside[i].x) > uint(map->columns - 2) || uint(beside[i].z) > uint(map->rows - 2)) continue;
            Vec3 edge = corners.at[(i + 1) % 3] - corners.at[i];
            active |= uint8(ActiveEdges::IsEdgeActive(normal, corners_of(beside[i]).normal(), edge, flat_edge) << i);
        }
        return active;
    }

    // `visit` gets each face that the box may touch on its way, and returns the share of it that is left to search.
    template <class Visit> void sweep(const AABox &box, Vec3Arg travel, Visit visit) const {
        AABox on_map = AABox(box.mMin - Vec3::sReplicate(search_slack), box.mMax + Vec3::sReplicate(search_slack))
                           .Transformed(to_map);
        auto visit_cell = [](void *user, int x, int z) -> double {
            Visit &each = *static_cast<Visit *>(user);
            float limit = each(Face{x, z, false});
            return limit < 0 ? limit : each(Face{x, z, true});
        };
        rg_height_map_sweep(map, {to_point(on_map.GetCenter()), to_point(to_map.Multiply3x3(travel)),
                                  to_point(on_map.GetExtent()), 1, visit_cell, &visit});
    }

    bool CastRay(const RayCast &ray, const SubShapeIDCreator &creator, RayCastResult &hit) const override {
        RgHeightHit found;
        if (!rg_height_map_cast(map, to_point(to_map * ray.mOrigin), to_point(to_map.Multiply3x3(ray.mDirection)),
                                hit.mFraction, &found) ||
            float(found.share) >= hit.mFraction)
            return false;
        hit.mFraction = float(found.share);
        hit.mSubShapeID2 = Face{found.x, found.z, found.far_half}.id(creator);
        return true;
    }
    void CastRay(const RayCast &ray, const RayCastSettings &settings, const SubShapeIDCreator &creator,
                 CastRayCollector &collector, const ShapeFilter &filter) const override {
        RayCastResult hit;
        hit.mBodyID = TransformedShape::sGetBodyID(collector.GetContext());
        hit.mFraction = collector.GetEarlyOutFraction();
        if (!filter.ShouldCollide(this, creator.GetID()) || !CastRay(ray, creator, hit)) return;
        if (settings.mBackFaceModeTriangles == EBackFaceMode::CollideWithBackFaces ||
            GetSurfaceNormal(hit.mSubShapeID2, Vec3::sZero()).Dot(ray.mDirection) < 0)
            collector.AddHit(hit);
    }

    Vec3 GetSurfaceNormal(const SubShapeID &id, Vec3Arg) const override { return corners_of(Face::of(id)).normal(); }
    void GetSupportingFace(const SubShapeID &id, Vec3Arg, Vec3Arg, Mat44Arg place,
                           SupportingFace &face) const override {
        face.clear();
        for (Vec3 point : corners_of(Face::of(id)).at) face.push_back(place * point);
    }

    void GetTrianglesStart(GetTrianglesContext &context, const AABox &box, Vec3Arg position, QuatArg rotation,
                           Vec3Arg) const override {
        Mat44 place = Mat44::sRotationTranslation(rotation, position);
        AABox on_map = box.Transformed(to_map * place.InversedRotationTranslation());
        Vec3 last(float(map->columns - 1), 0, float(map->rows - 1));
        Vec3 low = Vec3::sClamp(on_map.mMin, Vec3::sZero(), last);
        Vec3 high = Vec3::sClamp(on_map.mMax + Vec3::sOne(), Vec3::sZero(), last);
        new (&context) Listing{place,
                               int(low.GetX()),
                               int(low.GetZ()),
                               int(high.GetX()) - int(low.GetX()),
                               int(high.GetZ()) - int(low.GetZ()),
                               0};
    }
    int GetTrianglesNext(GetTrianglesContext &context, int most, Float3 *points,
                         const PhysicsMaterial **materials) const override {
        Listing &list = reinterpret_cast<Listing &>(context);
        int count = 0;
        for (; count < most && list.done < 2 * list.width * list.depth; count++, list.done++) {
            Face face = {list.x + list.done / 2 % list.width, list.z + list.done / 2 / list.width, bool(list.done % 2)};
            for (Vec3 point : corners_of(face).at) (list.place * point).StoreFloat3(points++);
            if (materials) materials[count] = PhysicsMaterial::sDefault;
        }
        return count;
    }

    bool MustBeStatic() const override { return true; }
    AABox GetLocalBounds() const override { return bounds; }
    uint GetSubShapeIDBitsRecursive() const override { return id_bits; }
    const PhysicsMaterial *GetMaterial(const SubShapeID &) const override { return PhysicsMaterial::sDefault; }
    Stats GetStats() const override { return {sizeof *this, uint(2 * (map->columns - 1) * (map->rows - 1))}; }

    // It encloses nothing.
    float GetInnerRadius() const override { return 0; }
    float GetVolume() const override { return 0; }
    MassProperties GetMassProperties() const override { return {}; }
    void GetSubmergedVolume(Mat44Arg, Vec3Arg, const Plane &, float &total, float &submerged,
                            Vec3 &center) const override {
        total = submerged = 0;
        center = Vec3::sZero();
    }
    void CollidePoint(Vec3Arg, const SubShapeIDCreator &, CollidePointCollector &, const ShapeFilter &) const override {
    }
    void CollideSoftBodyVertices(Mat44Arg, Vec3Arg, const CollideSoftBodyVertexIterator &, uint, int) const override {}

  private:
    struct Listing {
        Mat44 place;
        int x, z, width, depth, done;
    };

    Vec3 corner(int x, int z) const { return to_body * Vec3(float(x), rg_height_map_sample(map, x, z), float(z)); }

    RgHeightMap *map;
    Mat44 to_body, to_map;
    AABox bounds;
    bool mirrored;
};

void collide_convex(const Shape *convex, const Shape *shape, Vec3Arg scale, Vec3Arg, Mat44Arg convex_place,
                    Mat44Arg place, const SubShapeIDCreator &convex_creator, const SubShapeIDCreator &creator,
                    const CollideShapeSettings &settings, CollideShapeCollector &collector, const ShapeFilter &) {
    const auto &terrain = *static_cast<const TerrainShape *>(shape);
    AABox box = convex->GetWorldSpaceBounds(place.InversedRotationTranslation() * convex_place, scale);
    box.ExpandBy(Vec3::sReplicate(settings.mMaxSeparationDistance));
    CollideConvexVsTriangles test(static_cast<const ConvexShape *>(convex), scale, Vec3::sOne(), convex_place, place,
                                  convex_creator.GetID(), settings, collector);
    terrain.sweep(box, Vec3::sZero(), [&](Face face) {
        Corners corners = terrain.corners_of(face);
        test.Collide(corners.at[0], corners.at[1], corners.at[2], terrain.active_edges(face, corners),
                     face.id(creator));
        return collector.ShouldEarlyOut() ? -1.0F : 1.0F;
    });
}

void cast_convex(const ShapeCast &cast, const ShapeCastSettings &settings, const Shape *shape, Vec3Arg,
                 const ShapeFilter &, Mat44Arg place, const SubShapeIDCreator &convex_creator,
                 const SubShapeIDCreator &creator, CastShapeCollector &collector) {
    const auto &terrain = *static_cast<const TerrainShape *>(shape);
    CastConvexVsTriangles test(cast, settings, Vec3::sOne(), place, convex_creator, collector);
    terrain.sweep(cast.mShapeWorldBounds, cast.mDirection, [&](Face face) {
        Corners corners = terrain.corners_of(face);
        test.Cast(corners.at[0], corners.at[1], corners.at[2], terrain.active_edges(face, corners), face.id(creator));
        return collector.ShouldEarlyOut() ? -1.0F : collector.GetPositiveEarlyOutFraction();
    });
}

// Jolt's compound and decorated shapes already know how to meet any other.
bool register_terrain() {
    for (EShapeSubType convex : sConvexSubShapeTypes) {
        CollisionDispatch::sRegisterCollideShape(convex, terrain_type, collide_convex);
        CollisionDispatch::sRegisterCastShape(convex, terrain_type, cast_convex);
        CollisionDispatch::sRegisterCollideShape(terrain_type, convex, CollisionDispatch::sReversedCollideShape);
        CollisionDispatch::sRegisterCastShape(terrain_type, convex, CollisionDispatch::sReversedCastShape);
    }
    return true;
}

} // namespace

const RgJoltShape *rg_jolt_terrain(RgHeightMap *map, const RgAffine *to_body) {
    [[maybe_unused]] static const bool registered = register_terrain();
    const RgVec3 *axes = to_body->basis.col;
    Mat44 place(Vec4(to_jolt(axes[0]), 0), Vec4(to_jolt(axes[1]), 0), Vec4(to_jolt(axes[2]), 0),
                to_jolt(rg_point_sub(to_body->origin, RgPoint{})));
    if (!(abs(place.GetDeterminant3x3()) > 1e-30F)) return nullptr;
    const Shape *shape = new TerrainShape(map, place);
    shape->AddRef();
    return reinterpret_cast<const RgJoltShape *>(shape);
}
