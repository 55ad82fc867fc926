// A body that slides from one block to the next meets the second block's edge, though it is level with the first.
// Jolt removes such contacts within one mesh, but not between bodies.
#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>

using namespace JPH;

namespace {

constexpr float highest_seam = 0.015F; // Meters. A taller edge is a real one.
constexpr float slowest_slide = 0.05F; // Meters a second. Slower bodies keep every contact, so that they can rest.
constexpr float same_direction = 0.99999F;

Shape::SupportingFace face_toward(const Body &body, const SubShapeID &piece, Vec3Arg direction) {
    Mat44 transform = body.GetCenterOfMassTransform();
    Shape::SupportingFace face;
    body.GetShape()->GetSupportingFace(piece, transform.Multiply3x3Transposed(-direction), Vec3::sOne(), transform,
                                       face);
    return face;
}

float reach_of(const Shape::SupportingFace &face, Vec3Arg direction) {
    float reach = -FLT_MAX;
    for (Vec3 corner : face) reach = max(reach, corner.Dot(direction));
    return reach;
}

float reach_of(const Body &body, const SubShapeID &piece, Vec3Arg direction) {
    Shape::SupportingFace face = face_toward(body, piece, direction);
    if (!face.empty()) return reach_of(face, direction);
    // A round shape has no face there, but its bounds fit it tightly.
    Mat44 upright = Mat44::sRotation(Quat::sFromTo(direction, Vec3::sAxisY())) * body.GetCenterOfMassTransform();
    return body.GetShape()->GetWorldSpaceBounds(upright, Vec3::sOne()).mMax.GetY();
}

// Jolt puts the dynamic body of a pair first.
struct SeamFilter final : CollideShapeCollector {
    const Body &slider, &floor;
    CollideShapeCollector &next;

    SeamFilter(const Body &first, const Body &second, CollideShapeCollector &collector)
        : CollideShapeCollector(collector), slider(first), floor(second), next(collector) {}

    bool is_seam(const CollideShapeResult &hit) const {
        Vec3 up = Vec3::sAxisY(), normal = -hit.mPenetrationAxis.NormalizedOr(-up);
        if (normal.Dot(up) > same_direction) return false;
        Shape::SupportingFace top = face_toward(floor, hit.mSubShapeID2, up);
        if (top.size() < 3) return false;
        Vec3 top_normal = (top[1] - top[0]).Cross(top[2] - top[0]).NormalizedOr(up);
        if (abs(top_normal.GetY()) > 0.5F) up = top_normal * Sign(top_normal.GetY());
        if (normal.Dot(up) > same_direction) return false;

        Vec3 sideways = (normal - up * normal.Dot(up)).NormalizedOr(Vec3::sZero());
        Vec3 velocity = slider.GetLinearVelocity() - floor.GetPointVelocity(slider.GetCenterOfMassPosition());
        float approach = -velocity.Dot(sideways);
        if (approach < max(slowest_slide, -velocity.Dot(up))) return false;
        float height = reach_of(top, up) + reach_of(slider, hit.mSubShapeID1, -up);
        return height < min(highest_seam, slider.GetShape()->GetInnerRadius() / 4);
    }

    void AddHit(const CollideShapeResult &hit) override {
        if (is_seam(hit)) return;
        next.AddHit(hit);
        UpdateEarlyOutFraction(next.GetEarlyOutFraction());
    }
};

} // namespace

void smooth_seams(PhysicsSystem &system) {
    system.SetSimCollideBodyVsBody([](const Body &a, const Body &b, Mat44Arg place_a, Mat44Arg place_b,
                                      CollideShapeSettings &settings, CollideShapeCollector &collector,
                                      const ShapeFilter &filter) {
        if (b.IsDynamic())
            return PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, place_a, place_b, settings, collector, filter);
        // Blender shows both sides of a face, so a floor that is upside down is easily made and must still hold.
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
        SeamFilter seams(a, b, collector);
        PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, place_a, place_b, settings, seams, filter);
    });
}
