// A system's life, its steps, and the touches that they report.
#include "physics/jolt/space.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/EstimateCollisionResponse.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <tuple>

extern "C" {
#include "base/memory.h"
}

using namespace JPH;

namespace {

// With fewer awake bodies, waking the other threads takes longer than the work that they would share.
constexpr uint32_t bodies_worth_threads = 96;
// A step reserves room for every contact that there could be. Pages that it does not use are never touched.
constexpr uint32_t scratch_bytes_a_contact = 1024;

// From this many on, nobody follows a single body, and a steady frame rate matters more than a centimeter.
constexpr uint32_t bodies_in_a_crowd = 1000;

PhysicsSettings settings_for(uint32_t awake_bodies) {
    PhysicsSettings settings;
    settings.mPenetrationSlop = 0.004F; // Meters. With Jolt's 2 cm, things visibly sink into the floor.
    if (awake_bodies < bodies_in_a_crowd) return settings;
    settings.mPenetrationSlop = 0.02F;
    settings.mNumVelocitySteps = 6;
    settings.mNumPositionSteps = 1;
    settings.mBodyPairCacheMaxDeltaPositionSq = Square(0.003F);
    settings.mPointVelocitySleepThreshold = 0.05F;
    return settings;
}

void *or_end(void *block, size_t size) {
    if (!block && size) rg_out_of_memory(size, 1);
    return block;
}

// Jolt uses what it asked for without looking whether it got it.
void register_allocator() {
    RegisterDefaultAllocator();
    static const auto allocate = Allocate;
    static const auto reallocate = Reallocate;
    static const auto allocate_aligned = AlignedAllocate;
    Allocate = [](size_t size) { return or_end(allocate(size), size); };
    Reallocate = [](void *block, size_t old, size_t size) { return or_end(reallocate(block, old, size), size); };
    AlignedAllocate = [](size_t size, size_t alignment) { return or_end(allocate_aligned(size, alignment), size); };
}

bool register_jolt() {
    if (!VerifyJoltVersionID()) return false;
    register_allocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    return true;
}

bool comes_before(const RgJoltTouch &first, const RgJoltTouch &second) {
    if (first.a != second.a) return first.a < second.a;
    if (first.b != second.b) return first.b < second.b;
    if (first.impulse != second.impulse) return first.impulse > second.impulse;
    auto place = [](const RgJoltTouch &t) {
        return std::tie(t.point.x, t.point.y, t.point.z, t.normal.x, t.normal.y, t.normal.z);
    };
    return place(first) < place(second);
}

} // namespace

ValidateResult TouchRecorder::OnContactValidate(const Body &a, const Body &b, RVec3Arg, const CollideShapeResult &) {
    return passes_through(a, b) ? ValidateResult::RejectAllContactsForThisBodyPair
                                : ValidateResult::AcceptAllContactsForThisBodyPair;
}

void TouchRecorder::OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold,
                                   ContactSettings &settings) {
    if (system->WereBodiesInContact(a.GetID(), b.GetID())) return;
    // The solver has not run yet, and does not tell its impulses afterwards.
    CollisionEstimationResult estimate;
    EstimateCollisionResponse(a, b, manifold, estimate, settings.mCombinedFriction, settings.mCombinedRestitution,
                              system->GetPhysicsSettings().mMinVelocityForRestitution, 4);
    float impulse = 0;
    for (const auto &share : estimate.mImpulses) impulse += share.mContactImpulse;

    const ContactPoints &points =
        b.IsDynamic() ? manifold.mRelativeContactPointsOn1 : manifold.mRelativeContactPointsOn2;
    Vec3 sum = Vec3::sZero();
    for (Vec3 point : points) sum += point;
    RgJoltTouch touch = {slot_of(a.GetUserData()), slot_of(b.GetUserData()),
                         from_jolt(manifold.mBaseOffset + sum / float(points.size())),
                         from_jolt(manifold.mWorldSpaceNormal), impulse};
    if (touch.a > touch.b) {
        std::swap(touch.a, touch.b);
        touch.normal = from_jolt(-manifold.mWorldSpaceNormal);
    }
    std::lock_guard<std::mutex> lock(mutex);
    touches.push_back(touch);
}

RgJolt::RgJolt(const RgJoltOptions &options)
    : scratch(options.contacts * scratch_bytes_a_contact), threads(options.threads) {
    layers.meets = options.meets;
    recorder.system = &system;
    system.Init(options.bodies, 0, options.body_pairs, options.contacts, layers, layers, layers);
    system.SetContactListener(&recorder);
    smooth_seams(system);
}

bool rg_jolt_start(void) {
    static const bool registered = register_jolt();
    return registered;
}

RgJolt *rg_jolt_create(const RgJoltOptions *options) {
    return new RgJolt(*options);
}

void rg_jolt_destroy(RgJolt *jolt) {
    delete jolt;
}

void rg_jolt_set_gravity(RgJolt *jolt, RgVec3 gravity) {
    jolt->system.SetGravity(to_jolt(gravity));
}

bool rg_jolt_step(RgJolt *jolt, float seconds) {
    uint32_t awake = jolt->system.GetNumActiveBodies(EBodyType::RigidBody);
    jolt->system.SetPhysicsSettings(settings_for(awake));
    JobSystem *jobs = &jolt->one_thread;
    if (jolt->threads && awake >= bodies_worth_threads) {
        if (!jolt->pool)
            jolt->pool = std::make_unique<JobSystemThreadPool>(cMaxPhysicsJobs, cMaxPhysicsBarriers, jolt->threads);
        jobs = jolt->pool.get();
    }
    jolt->recorder.touches.clear();
    jolt->batches_since_step = 0;
    return jolt->system.Update(seconds, 1, &jolt->scratch, jobs) == EPhysicsUpdateError::None;
}

uint32_t rg_jolt_awake_slots(RgJolt *jolt, const uint32_t **slots) {
    const BodyID *ids = jolt->system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    jolt->awake.resize(jolt->system.GetNumActiveBodies(EBodyType::RigidBody));
    for (uint32_t &slot : jolt->awake) slot = slot_of(jolt->body(*ids++).GetUserData());
    std::sort(jolt->awake.begin(), jolt->awake.end());
    *slots = jolt->awake.data();
    return uint32_t(jolt->awake.size());
}

uint32_t rg_jolt_new_touches(RgJolt *jolt, const RgJoltTouch **touches) {
    Array<RgJoltTouch> &recorded = jolt->recorder.touches;
    std::sort(recorded.begin(), recorded.end(), comes_before);
    *touches = recorded.data();
    return uint32_t(recorded.size());
}

bool rg_jolt_touched(const RgJolt *jolt, RgJoltBody a, RgJoltBody b) {
    return jolt->system.WereBodiesInContact(BodyID(a), BodyID(b));
}
