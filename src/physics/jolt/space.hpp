// What the files of the bridge share.
#pragma once
#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <mutex>
#include <unordered_set>

#include "physics/jolt/bridge.h"

inline JPH::Vec3 to_jolt(RgVec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat to_jolt(RgQuat rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline const JPH::Shape *to_jolt(const RgJoltShape *shape) {
    return reinterpret_cast<const JPH::Shape *>(shape);
}

inline RgVec3 from_jolt(JPH::Vec3Arg vector) {
    return {{vector.GetX(), vector.GetY(), vector.GetZ()}};
}

inline RgQuat from_jolt(JPH::QuatArg rotation) {
    return {{rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()}};
}

// A body's user data is its slot, with its carrier's above it.
inline uint32_t slot_of(JPH::uint64 user_data) {
    return uint32_t(user_data);
}

inline bool is_carried_by(const JPH::Body &body, const JPH::Body &carrier) {
    return body.GetUserData() >> 32 == slot_of(carrier.GetUserData());
}

inline JPH::uint64 pair_key(JPH::BodyID a, JPH::BodyID b) {
    JPH::uint64 first = a.GetIndexAndSequenceNumber(), second = b.GetIndexAndSequenceNumber();
    return first < second ? first << 32 | second : second << 32 | first;
}

// A body's collision group, which has no filter, is its space and whether it is an echo.
inline uint32_t space_of(const JPH::Body &body) {
    return body.GetCollisionGroup().GetGroupID();
}

inline bool is_echo(const JPH::Body &body) {
    return body.GetCollisionGroup().GetSubGroupID();
}

// An object layer is the game's layer, with the group above it, and above that as much of the space as fits. So the
// search trees tell the first 512 spaces apart by themselves, and the filters of bodies do the rest.
constexpr unsigned layer_bits = 5, group_bits = 2, space_shift = layer_bits + group_bits;

inline bool may_share_space(JPH::ObjectLayer a, JPH::ObjectLayer b) {
    return (a ^ b) >> space_shift == 0;
}

inline unsigned layer_of(JPH::ObjectLayer layer) {
    return layer & ((1U << layer_bits) - 1);
}

inline unsigned group_of(JPH::ObjectLayer layer) {
    return layer >> layer_bits & ((1U << group_bits) - 1);
}

struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    const uint32_t *meets = nullptr;

    JPH::uint GetNumBroadPhaseLayers() const override { return RG_JOLT_GROUP_COUNT; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(JPH::uint8(group_of(layer)));
    }
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer group) const override {
        return group_of(layer) != RG_JOLT_GHOSTS && group.GetValue() != RG_JOLT_GHOSTS;
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return may_share_space(a, b) && meets[layer_of(a)] >> layer_of(b) & 1;
    }
};

// Jolt calls it from any of its threads.
struct TouchRecorder final : JPH::ContactListener {
    const JPH::PhysicsSystem *system = nullptr;
    std::mutex mutex;
    JPH::Array<RgJoltTouch> touches;
    std::unordered_multiset<JPH::uint64> joined; // A pair_key for each joint whose bodies do not collide.

    bool passes_through(const JPH::Body &a, const JPH::Body &b) const {
        return space_of(a) != space_of(b) || is_carried_by(a, b) || is_carried_by(b, a) ||
               joined.count(pair_key(a.GetID(), b.GetID()));
    }

    JPH::ValidateResult OnContactValidate(const JPH::Body &a, const JPH::Body &b, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult &result) override;
    void OnContactAdded(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override;
};

struct RgJolt {
    explicit RgJolt(const RgJoltOptions &options);

    // Only the thread that owns the system calls in, and never during a step, so nothing needs locks.
    JPH::BodyInterface &bodies() { return system.GetBodyInterfaceNoLock(); }
    JPH::Body &body(JPH::BodyID id) const { return *system.GetBodyLockInterfaceNoLock().TryGetBody(id); }
    JPH::Body &body(RgJoltBody id) const { return body(JPH::BodyID(id)); }

    Layers layers;
    TouchRecorder recorder;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImplWithMallocFallback scratch;
    JPH::JobSystemSingleThreaded one_thread{JPH::cMaxPhysicsJobs};
    std::unique_ptr<JPH::JobSystemThreadPool> pool;
    uint32_t threads;
    JPH::Array<JPH::BodyID> waiting; // For rg_jolt_add_bodies.
    uint32_t batches_since_step = 0;
    JPH::Array<uint32_t> awake;
};

// Makes the system ignore the false bumps where two level surfaces join.
void smooth_seams(JPH::PhysicsSystem &system);
