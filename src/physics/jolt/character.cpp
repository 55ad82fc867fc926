#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>

using namespace JPH;

struct RgJoltCharacter final : CharacterContactListener, BroadPhaseLayerFilter, ObjectLayerFilter, BodyFilter {
    RgJolt &jolt;
    const Body &body;
    BodyID ignored;
    CharacterVirtual mover;

    RgJoltCharacter(RgJolt &space, const Body &own, const CharacterVirtualSettings &settings)
        : jolt(space), body(own), mover(&settings, own.GetPosition(), own.GetRotation(), &space.system) {
        mover.SetListener(this);
    }

    bool ShouldCollide(BroadPhaseLayer group) const override { return group.GetValue() != RG_JOLT_GHOSTS; }
    bool ShouldCollide(ObjectLayer layer) const override {
        return jolt.layers.ShouldCollide(body.GetObjectLayer(), layer);
    }
    bool ShouldCollide(const BodyID &id) const override { return id != body.GetID() && id != ignored; }
    bool ShouldCollideLocked(const Body &other) const override { return !is_carried_by(other, body); }

    // Platforms have made this step's move already, and have carried their riders: their speed must not count twice.
    void OnAdjustBodyVelocity(const CharacterVirtual *, const Body &other, Vec3 &linear, Vec3 &angular) override {
        if (!other.IsDynamic() || other.GetID() == mover.GetGroundBodyID()) linear = angular = Vec3::sZero();
    }

    RgVec3 bring_body_along() {
        if (!body.GetPosition().IsClose(mover.GetPosition(), 1e-10F) || body.GetRotation() != mover.GetRotation())
            jolt.bodies().SetPositionAndRotation(body.GetID(), mover.GetPosition(), mover.GetRotation(),
                                                 EActivation::Activate);
        return from_jolt(mover.GetPosition());
    }
};

RgJoltCharacter *rg_jolt_character_create(RgJolt *jolt, const RgJoltCharacterOptions *options) {
    const Body &body = jolt->body(options->body);
    CharacterVirtualSettings settings;
    settings.mID = CharacterID(body.GetID().GetIndex()); // Jolt's default counts across the whole process.
    settings.mShape = body.GetShape();
    settings.mMass = options->mass;
    settings.mMaxStrength = options->strength;
    settings.mMaxSlopeAngle = options->slope_limit;
    settings.mEnhancedInternalEdgeRemoval = true;
    return new RgJoltCharacter(*jolt, body, settings);
}

void rg_jolt_character_destroy(RgJoltCharacter *character) {
    delete character;
}

void rg_jolt_character_place(RgJoltCharacter *character, RgJoltPose pose) {
    character->mover.SetPosition(to_jolt(pose.position));
    character->mover.SetRotation(to_jolt(pose.rotation));
    character->bring_body_along();
}

void rg_jolt_character_look_around(RgJoltCharacter *character) {
    character->mover.RefreshContacts(*character, *character, *character, {}, character->jolt.scratch);
}

RgVec3 rg_jolt_character_stride(RgJoltCharacter *character, const RgJoltStride *stride) {
    CharacterVirtual &mover = character->mover;
    CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mWalkStairsStepUp = Vec3(0, stride->step_up, 0);
    settings.mStickToFloorStepDown = Vec3::sZero();
    mover.SetLinearVelocity(to_jolt(stride->velocity));
    mover.ExtendedUpdate(stride->seconds, character->jolt.system.GetGravity(), settings, *character, *character,
                         *character, {}, character->jolt.scratch);
    // Jolt's own rule lets go after any rise, so that a seam or the top of a ramp would be a hop.
    if (stride->step_down > 0)
        mover.StickToFloor(Vec3(0, -stride->step_down, 0), *character, *character, *character, {},
                           character->jolt.scratch);
    return character->bring_body_along();
}

RgVec3 rg_jolt_character_slide(RgJoltCharacter *character, RgVec3 travel, RgJoltBody ignored) {
    constexpr float seconds = 1.0F / 60; // Any would do, but Jolt's tolerances suit this.
    character->ignored = BodyID(ignored);
    character->mover.SetLinearVelocity(to_jolt(travel) / seconds);
    character->mover.Update(seconds, Vec3::sZero(), *character, *character, *character, {}, character->jolt.scratch);
    character->ignored = BodyID();
    rg_jolt_character_look_around(character);
    return character->bring_body_along();
}

RgJoltGround rg_jolt_character_ground(const RgJoltCharacter *character) {
    const CharacterVirtual &mover = character->mover;
    bool stands = mover.GetGroundState() == CharacterBase::EGroundState::OnGround;
    return {stands ? slot_of(mover.GetGroundUserData()) : RG_NO_SLOT, from_jolt(mover.GetGroundPosition()),
            from_jolt(mover.GetGroundNormal())};
}

bool rg_jolt_character_neighbor(const RgJoltCharacter *character, uint32_t index, RgJoltNeighbor *neighbor) {
    const CharacterVirtual::ContactList &contacts = character->mover.GetActiveContacts();
    if (index >= contacts.size()) return false;
    const auto &contact = contacts[index];
    *neighbor = {slot_of(contact.mUserData), from_jolt(contact.mPosition), from_jolt(contact.mContactNormal),
                 contact.mDistance, contact.mHadCollision};
    return true;
}
