#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>

using namespace JPH;

struct RgJoltCharacter final : CharacterContactListener, BroadPhaseLayerFilter, ObjectLayerFilter, BodyFilter {
    RgJolt &jolt;
    const Body &body;
    BodyID ignored;
    bool on_foot = false;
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
    bool ShouldCollideLocked(const Body &other) const override {
        return space_of(other) == space_of(body) && !is_carried_by(other, body);
    }

    // Bodies have made this step's move already, and have carried their riders: their speed must not count twice.
    void OnAdjustBodyVelocity(const CharacterVirtual *, const Body &, Vec3 &linear, Vec3 &angular) override {
        linear = angular = Vec3::sZero();
    }

    // On foot, a slope costs no speed over the ground, and what is too steep is a wall. Jolt alone would let a round
    // foot ride up a sharp edge, whose top face it takes for the surface.
    void OnContactSolve(const CharacterVirtual *, const BodyID &, const SubShapeID &, RVec3Arg, Vec3Arg normal, Vec3Arg,
                        const PhysicsMaterial *, Vec3Arg velocity, Vec3 &new_velocity) override {
        if (!on_foot || normal.GetY() < 0.01F || velocity.GetY() < 0) return;
        float correction = max(0.0F, (new_velocity - velocity).Dot(normal));
        Vec3 way_out = mover.IsSlopeTooSteep(normal) ? Vec3(normal.GetX(), 0, normal.GetZ()) : Vec3::sAxisY();
        new_velocity = velocity + way_out * (correction / way_out.Dot(normal));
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
    settings.mMaxStrength = 0; // Its weight presses on its ground, but pushing is left to the caller.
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

RgVec3 rg_jolt_character_advance(RgJoltCharacter *character, RgVec3 velocity, float seconds, bool on_foot) {
    CharacterVirtual &mover = character->mover;
    character->on_foot = on_foot;
    mover.SetLinearVelocity(mover.CancelVelocityTowardsSteepSlopes(to_jolt(velocity)));
    mover.Update(seconds, character->jolt.system.GetGravity(), *character, *character, *character, {},
                 character->jolt.scratch);
    character->on_foot = false;
    return character->bring_body_along();
}

RgVec3 rg_jolt_character_settle(RgJoltCharacter *character, float depth) {
    character->mover.StickToFloor(Vec3(0, -depth, 0), *character, *character, *character, {}, character->jolt.scratch);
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
