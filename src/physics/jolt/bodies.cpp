#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

using namespace JPH;

namespace {

// Each batch leaves tree nodes behind that only a step or a rebuild takes back, and Jolt aborts if they run out.
constexpr uint32_t most_batches_between_rebuilds = 1024;
constexpr float resting_reach = 0.05F; // Meters: farther than any gap that Jolt counts as contact.

EMotionType motion_of(const RgJoltBodyOptions &options) {
    return options.motion == RG_JOLT_DYNAMIC     ? EMotionType::Dynamic
           : options.motion == RG_JOLT_KINEMATIC ? EMotionType::Kinematic
                                                 : EMotionType::Static;
}

ObjectLayer object_layer_of(const RgJoltBodyOptions &options) {
    unsigned group = options.ghost ? RG_JOLT_GHOSTS : options.motion == RG_JOLT_STATIC ? RG_JOLT_FIXED : RG_JOLT_MOVING;
    return ObjectLayer(options.space << space_shift | group << layer_bits | options.layer);
}

// Jolt sweeps such a body only in a step that takes it most of its own inner radius.
EMotionQuality quality_of(const RgJoltBodyOptions &options) {
    return options.motion == RG_JOLT_DYNAMIC && !options.ghost ? EMotionQuality::LinearCast : EMotionQuality::Discrete;
}

MassProperties mass_of(const RgJoltBodyOptions &options) {
    MassProperties mass;
    if (options.motion == RG_JOLT_DYNAMIC) mass = to_jolt(options.shape)->GetMassProperties();
    else mass.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1); // Never used, and a mesh has none.
    mass.ScaleToMass(options.mass);
    return mass;
}

// It costs time, so it is only for floors that have inner edges.
bool smooths_edges(const RgJoltBodyOptions &options) {
    return options.motion != RG_JOLT_DYNAMIC && to_jolt(options.shape)->GetType() != EShapeType::Convex;
}

uint64 user_data_of(const RgJoltBodyOptions &options) {
    return uint64(options.carrier) << 32 | options.slot;
}

struct SameSpace final : ObjectLayerFilter {
    ObjectLayer own;

    explicit SameSpace(ObjectLayer layer) : own(layer) {}
    bool ShouldCollide(ObjectLayer layer) const override { return may_share_space(own, layer); }
};

void wake_within(RgJolt *jolt, const AABox &bounds, const ObjectLayerFilter &filter) {
    jolt->bodies().ActivateBodiesInAABox(bounds, SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(RG_JOLT_MOVING)),
                                         filter);
}

} // namespace

RgJoltBody rg_jolt_body_create(RgJolt *jolt, const RgJoltBodyOptions *options, RgJoltPose pose) {
    BodyCreationSettings settings(to_jolt(options->shape), to_jolt(pose.position), to_jolt(pose.rotation),
                                  motion_of(*options), object_layer_of(*options));
    settings.mUserData = user_data_of(*options);
    settings.mCollisionGroup = CollisionGroup(nullptr, options->space, options->echo);
    settings.mAllowDynamicOrKinematic = true;
    settings.mMotionQuality = quality_of(*options);
    settings.mEnhancedInternalEdgeRemoval = smooths_edges(*options);
    settings.mFriction = options->friction;
    settings.mRestitution = options->bounce;
    settings.mLinearDamping = 0;     // So that a throw follows the arc that a script works out.
    settings.mAngularDamping = 0.2F; // So that a ball stops rolling in the end.
    settings.mMaxAngularVelocity = 200;
    settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = mass_of(*options);
    BodyID id = jolt->bodies().CreateBody(settings)->GetID();
    jolt->waiting.push_back(id);
    if (!options->ghost) rg_jolt_body_wake_near(jolt, id.GetIndexAndSequenceNumber());
    return id.GetIndexAndSequenceNumber();
}

void rg_jolt_add_bodies(RgJolt *jolt) {
    if (jolt->waiting.empty()) return;
    int count = int(jolt->waiting.size());
    BodyInterface::AddState prepared = jolt->bodies().AddBodiesPrepare(jolt->waiting.data(), count);
    jolt->bodies().AddBodiesFinalize(jolt->waiting.data(), count, prepared, EActivation::Activate);
    jolt->waiting.clear();
    if (++jolt->batches_since_step % most_batches_between_rebuilds == 0) jolt->system.OptimizeBroadPhase();
}

void rg_jolt_body_change(RgJolt *jolt, RgJoltBody body, const RgJoltBodyOptions *options) {
    BodyID id(body);
    BodyInterface &bodies = jolt->bodies();
    bodies.SetShape(id, to_jolt(options->shape), false, EActivation::DontActivate);
    bodies.SetMotionType(id, motion_of(*options), EActivation::DontActivate);
    bodies.SetMotionQuality(id, quality_of(*options));
    if (bodies.GetObjectLayer(id) != object_layer_of(*options)) {
        bodies.SetObjectLayer(id, object_layer_of(*options));
        if (++jolt->batches_since_step % most_batches_between_rebuilds == 0) jolt->system.OptimizeBroadPhase();
    }
    bodies.InvalidateContactCache(id);
    Body &changed = jolt->body(id);
    changed.SetUserData(user_data_of(*options));
    changed.SetEnhancedInternalEdgeRemoval(smooths_edges(*options));
    changed.SetFriction(options->friction);
    changed.SetRestitution(options->bounce);
    changed.GetMotionPropertiesUnchecked()->SetMassProperties(EAllowedDOFs::All, mass_of(*options));
}

void rg_jolt_body_destroy(RgJolt *jolt, RgJoltBody body) {
    jolt->bodies().RemoveBody(BodyID(body));
    jolt->bodies().DestroyBody(BodyID(body));
}

RgJoltPose rg_jolt_body_pose(const RgJolt *jolt, RgJoltBody body) {
    const Body &found = jolt->body(body);
    return {from_jolt(found.GetPosition()), from_jolt(found.GetRotation())};
}

void rg_jolt_body_place(RgJolt *jolt, RgJoltBody body, RgJoltPose pose) {
    jolt->bodies().SetPositionAndRotation(BodyID(body), to_jolt(pose.position), to_jolt(pose.rotation),
                                          EActivation::DontActivate);
}

void rg_jolt_body_shift(RgJolt *jolt, RgJoltBody body, const RgJoltBodyOptions *options, RgVec3 shift) {
    Body &moved = jolt->body(body);
    moved.GetCollisionGroup().SetGroupID(options->space);
    jolt->bodies().SetObjectLayer(moved.GetID(), object_layer_of(*options));
    jolt->bodies().SetPosition(moved.GetID(), moved.GetPosition() + to_jolt(shift), EActivation::DontActivate);
}

void rg_jolt_body_drive(RgJolt *jolt, RgJoltBody body, RgJoltPose pose, float seconds) {
    jolt->bodies().MoveKinematic(BodyID(body), to_jolt(pose.position), to_jolt(pose.rotation), seconds);
    rg_jolt_body_wake(jolt, body);
}

void rg_jolt_body_wake(RgJolt *jolt, RgJoltBody body) {
    if (!jolt->body(body).IsStatic()) jolt->bodies().ActivateBody(BodyID(body));
}

bool rg_jolt_body_halt(RgJolt *jolt, RgJoltBody body) {
    if (!jolt->body(body).IsActive()) return false;
    jolt->bodies().DeactivateBody(BodyID(body));
    jolt->body(body).ResetForce();
    jolt->body(body).ResetTorque();
    return true;
}

void rg_jolt_body_wake_near(RgJolt *jolt, RgJoltBody body) {
    AABox bounds = jolt->body(body).GetWorldSpaceBounds();
    bounds.ExpandBy(Vec3::sReplicate(resting_reach));
    wake_within(jolt, bounds, SameSpace(jolt->body(body).GetObjectLayer()));
}

void rg_jolt_wake_all(RgJolt *jolt) {
    wake_within(jolt, jolt->system.GetBroadPhaseQuery().GetBounds(), {});
}

void rg_jolt_body_velocities(const RgJolt *jolt, RgJoltBody body, RgVec3 *linear, RgVec3 *angular) {
    *linear = from_jolt(jolt->body(body).GetLinearVelocity());
    *angular = from_jolt(jolt->body(body).GetAngularVelocity());
}

void rg_jolt_body_set_velocities(RgJolt *jolt, RgJoltBody body, RgVec3 linear, RgVec3 angular) {
    jolt->bodies().SetLinearAndAngularVelocity(BodyID(body), to_jolt(linear), to_jolt(angular));
}

RgVec3 rg_jolt_body_center_of_mass(const RgJolt *jolt, RgJoltBody body) {
    return from_jolt(jolt->body(body).GetCenterOfMassPosition());
}

void rg_jolt_body_add_force(RgJolt *jolt, RgJoltBody body, RgVec3 force, RgVec3 torque) {
    jolt->bodies().AddForceAndTorque(BodyID(body), to_jolt(force), to_jolt(torque));
}

void rg_jolt_body_add_impulse(RgJolt *jolt, RgJoltBody body, RgVec3 linear, RgVec3 angular) {
    jolt->bodies().AddImpulse(BodyID(body), to_jolt(linear));
    jolt->bodies().AddAngularImpulse(BodyID(body), to_jolt(angular));
}
