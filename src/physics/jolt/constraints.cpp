#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "physics/jolt/constraints.h"

using namespace JPH;

// Joints.

struct RgJoltJoint {
    RgJolt &jolt;
    RgJoltJointOptions options;
    Ref<TwoBodyConstraint> constraint;
    Mat44 frames[2]; // From the centers of mass, as Jolt keeps them.

    template <class Kind> Kind &as() const { return *static_cast<Kind *>(constraint.GetPtr()); }
    void wake() const {
        for (RgJoltBody body : options.bodies)
            if (body != RG_JOLT_WORLD) rg_jolt_body_wake(&jolt, body);
    }
};

namespace {

Body &end_of(const RgJolt &jolt, const RgJoltJointOptions &options, int end) {
    return options.bodies[end] == RG_JOLT_WORLD ? Body::sFixedToWorld : jolt.body(options.bodies[end]);
}

Mat44 frame_of(const RgJolt &jolt, const RgJoltJointOptions &options, int end) {
    Vec3 center = end_of(jolt, options, end).GetShape()->GetCenterOfMass();
    return Mat44::sRotationTranslation(to_jolt(options.frames[end].rotation),
                                       to_jolt(options.frames[end].position) - center);
}

template <class Settings> Settings settings_at(const Mat44 *frames, RVec3 Settings::*first, RVec3 Settings::*second) {
    Settings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.*first = frames[0].GetTranslation();
    settings.*second = frames[1].GetTranslation();
    return settings;
}

TwoBodyConstraint *make_constraint(RgJoltJointKind kind, Body &a, Body &b, const Mat44 *frames) {
    auto axes = [frames](Vec3 &axis_a, Vec3 &normal_a, Vec3 &axis_b, Vec3 &normal_b) {
        axis_a = frames[0].GetAxisY();
        normal_a = frames[0].GetAxisX();
        axis_b = frames[1].GetAxisY();
        normal_b = frames[1].GetAxisX();
    };
    if (kind == RG_JOLT_HINGE) {
        auto hinge = settings_at(frames, &HingeConstraintSettings::mPoint1, &HingeConstraintSettings::mPoint2);
        axes(hinge.mHingeAxis1, hinge.mNormalAxis1, hinge.mHingeAxis2, hinge.mNormalAxis2);
        return hinge.Create(a, b);
    }
    if (kind == RG_JOLT_SLIDER) {
        auto slider = settings_at(frames, &SliderConstraintSettings::mPoint1, &SliderConstraintSettings::mPoint2);
        axes(slider.mSliderAxis1, slider.mNormalAxis1, slider.mSliderAxis2, slider.mNormalAxis2);
        return slider.Create(a, b);
    }
    if (kind == RG_JOLT_BALL) {
        auto ball =
            settings_at(frames, &SwingTwistConstraintSettings::mPosition1, &SwingTwistConstraintSettings::mPosition2);
        axes(ball.mTwistAxis1, ball.mPlaneAxis1, ball.mTwistAxis2, ball.mPlaneAxis2);
        return ball.Create(a, b);
    }
    if (kind == RG_JOLT_ROPE)
        return settings_at(frames, &DistanceConstraintSettings::mPoint1, &DistanceConstraintSettings::mPoint2)
            .Create(a, b);
    auto weld = settings_at(frames, &FixedConstraintSettings::mPoint1, &FixedConstraintSettings::mPoint2);
    axes(weld.mAxisY1, weld.mAxisX1, weld.mAxisY2, weld.mAxisX2);
    return weld.Create(a, b);
}

void set_limits(const RgJoltJoint &joint) {
    const RgJoltJointOptions &options = joint.options;
    if (options.kind == RG_JOLT_HINGE) {
        joint.as<HingeConstraint>().SetLimits(options.min, options.max);
        joint.as<HingeConstraint>().SetMaxFrictionTorque(options.friction);
    } else if (options.kind == RG_JOLT_SLIDER) {
        joint.as<SliderConstraint>().SetLimits(max(options.min, -FLT_MAX), min(options.max, FLT_MAX));
        joint.as<SliderConstraint>().SetMaxFrictionForce(options.friction);
    } else if (options.kind == RG_JOLT_BALL) {
        auto &ball = joint.as<SwingTwistConstraint>();
        ball.SetNormalHalfConeAngle(options.swing);
        ball.SetPlaneHalfConeAngle(options.swing);
        ball.SetTwistMinAngle(-options.twist);
        ball.SetTwistMaxAngle(options.twist);
        ball.SetMaxFrictionTorque(options.friction);
    } else if (options.kind == RG_JOLT_ROPE) {
        joint.as<DistanceConstraint>().SetDistance(0, options.max);
    }
    joint.wake();
}

void exempt_from_contact(const RgJoltJoint &joint, bool exempt) {
    const RgJoltBody *bodies = joint.options.bodies;
    if (joint.options.collide || bodies[0] == RG_JOLT_WORLD) return;
    std::unordered_multiset<uint64> &joined = joint.jolt.recorder.joined;
    uint64 key = pair_key(BodyID(bodies[0]), BodyID(bodies[1]));
    if (exempt) joined.insert(key);
    else joined.erase(joined.find(key));
    joint.jolt.bodies().InvalidateContactCache(BodyID(bodies[1]));
}

} // namespace

RgJoltJoint *rg_jolt_joint_create(RgJolt *jolt, const RgJoltJointOptions *options) {
    auto *joint =
        new RgJoltJoint{*jolt, *options, nullptr, {frame_of(*jolt, *options, 0), frame_of(*jolt, *options, 1)}};
    joint->constraint =
        make_constraint(options->kind, end_of(*jolt, *options, 0), end_of(*jolt, *options, 1), joint->frames);
    // With the usual 10 and 2 passes, a chain of a dozen links stretches visibly.
    joint->constraint->SetNumVelocityStepsOverride(30);
    joint->constraint->SetNumPositionStepsOverride(8);
    jolt->system.AddConstraint(joint->constraint);
    exempt_from_contact(*joint, true);
    set_limits(*joint);
    return joint;
}

void rg_jolt_joint_destroy(RgJoltJoint *joint) {
    if (!joint) return;
    joint->jolt.system.RemoveConstraint(joint->constraint);
    exempt_from_contact(*joint, false);
    joint->wake();
    delete joint;
}

bool rg_jolt_joint_adjust(RgJoltJoint *joint, const RgJoltJointOptions *options) {
    RgJoltJointOptions &old = joint->options;
    if (options->kind != old.kind || options->collide != old.collide) return false;
    for (int end = 0; end < 2; end++)
        if (options->bodies[end] != old.bodies[end] || frame_of(joint->jolt, *options, end) != joint->frames[end])
            return false;
    bool same = options->min == old.min && options->max == old.max && options->swing == old.swing &&
                options->twist == old.twist && options->friction == old.friction;
    old = *options;
    if (!same) set_limits(*joint);
    return true;
}

void rg_jolt_joint_drive(RgJoltJoint *joint, float speed, float force) {
    EMotorState state = force > 0 ? EMotorState::Velocity : EMotorState::Off;
    if (joint->options.kind == RG_JOLT_HINGE) {
        auto &hinge = joint->as<HingeConstraint>();
        hinge.GetMotorSettings().SetTorqueLimit(force);
        hinge.SetTargetAngularVelocity(speed);
        hinge.SetMotorState(state);
    } else {
        auto &slider = joint->as<SliderConstraint>();
        slider.GetMotorSettings().SetForceLimit(force);
        slider.SetTargetVelocity(speed);
        slider.SetMotorState(state);
    }
    if (abs(speed) > 1e-3F) joint->wake();
}

RgJoltJointState rg_jolt_joint_state(const RgJoltJoint *joint) {
    switch (joint->options.kind) {
    case RG_JOLT_HINGE: {
        const auto &hinge = joint->as<HingeConstraint>();
        float stopping = hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor();
        return {hinge.GetCurrentAngle(), hinge.GetTotalLambdaPosition().Length(),
                std::sqrt(hinge.GetTotalLambdaRotation().LengthSq() + Square(stopping))};
    }
    case RG_JOLT_SLIDER: {
        const auto &slider = joint->as<SliderConstraint>();
        float stopping = slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor();
        return {slider.GetCurrentPosition(), std::sqrt(slider.GetTotalLambdaPosition().LengthSq() + Square(stopping)),
                slider.GetTotalLambdaRotation().Length()};
    }
    case RG_JOLT_BALL: {
        const auto &ball = joint->as<SwingTwistConstraint>();
        return {0, ball.GetTotalLambdaPosition().Length(),
                Vec3(ball.GetTotalLambdaTwist(), ball.GetTotalLambdaSwingY(), ball.GetTotalLambdaSwingZ()).Length()};
    }
    case RG_JOLT_ROPE: return {0, abs(joint->as<DistanceConstraint>().GetTotalLambdaPosition()), 0};
    case RG_JOLT_WELD: break;
    }
    const auto &weld = joint->as<FixedConstraint>();
    return {0, weld.GetTotalLambdaPosition().Length(), weld.GetTotalLambdaRotation().Length()};
}

// Vehicles.

struct RgJoltVehicle {
    RgJolt &jolt;
    Ref<VehicleConstraint> constraint;
    Array<Ref<WheelSettingsWV>> wheels;
    Array<float> grips;

    WheeledVehicleController &controller() const {
        return *static_cast<WheeledVehicleController *>(constraint->GetController());
    }
};

namespace {

constexpr float idle_rpm = 800, highest_rpm = 7000;
constexpr float first_gear = 3;
constexpr float usual_friction = 0.5F;
constexpr float steepest_ground = 0.3F; // The cosine of its lean from the chassis's up. Anything steeper is a wall.

// Finds the nearest ground. The order of the search differs between runs, so a tie goes to the lower id.
struct GroundCollector final : CastShapeCollector {
    Vec3 down;
    ShapeCastResult hit;
    bool found = false;

    explicit GroundCollector(Vec3Arg direction) : down(direction) {}
    void AddHit(const ShapeCastResult &next) override {
        if (next.mPenetrationAxis.NormalizedOr(down).Dot(down) < steepest_ground) return;
        if (found &&
            (next.mFraction != hit.mFraction ? next.mFraction > hit.mFraction : !(next.mBodyID2 < hit.mBodyID2)))
            return;
        hit = next;
        found = true;
        UpdateEarlyOutFraction(min(GetEarlyOutFraction(), next.mFraction * 1.0001F + 1e-7F));
    }
};

struct GroundFilter final : BodyFilter {
    const RgJolt &jolt;
    const Body &chassis;

    GroundFilter(const RgJolt &space, const Body &body) : jolt(space), chassis(body) {}
    bool ShouldCollideLocked(const Body &other) const override {
        return &other != &chassis && !jolt.recorder.passes_through(other, chassis);
    }
};

// Jolt's own tester climbs walls, and falls through a floor whose faces point down.
struct TireTester final : VehicleCollisionTesterCastCylinder {
    const RgJolt &jolt;

    TireTester(const RgJolt &space, ObjectLayer layer) : VehicleCollisionTesterCastCylinder(layer), jolt(space) {}
    bool Collide(PhysicsSystem &system, const VehicleConstraint &vehicle, uint index, RVec3Arg origin, Vec3Arg down,
                 const BodyID &, Body *&ground, SubShapeID &piece, RVec3 &point, Vec3 &normal,
                 float &drop) const override {
        const WheelSettings &wheel = *vehicle.GetWheel(index)->GetSettings();
        CylinderShape tire(wheel.mWidth / 2, wheel.mRadius, min(wheel.mWidth / 2, wheel.mRadius) / 2);
        tire.SetEmbedded();
        // Unrolled, so that the contact does not depend on how far it has turned.
        Quat turn = vehicle.GetVehicleBody()->GetRotation() *
                    Quat::sRotation(Vec3::sAxisY(), vehicle.GetWheel(index)->GetSteerAngle()) *
                    Quat::sRotation(Vec3::sAxisZ(), JPH_PI / 2);
        RShapeCast cast(&tire, Vec3::sOne(), Mat44::sRotationTranslation(turn, origin),
                        down * wheel.mSuspensionMaxLength);
        ShapeCastSettings settings;
        settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
        settings.mUseShrunkenShapeAndConvexRadius = settings.mReturnDeepestPoint = true;
        GroundCollector nearest(down);
        ObjectLayer layer = vehicle.GetVehicleBody()->GetObjectLayer(); // It changes with the space.
        system.GetNarrowPhaseQueryNoLock().CastShape(
            cast, settings, origin, nearest, system.GetDefaultBroadPhaseLayerFilter(layer),
            system.GetDefaultLayerFilter(layer), GroundFilter(jolt, *vehicle.GetVehicleBody()));
        if (!nearest.found) return false;
        ground = &jolt.body(nearest.hit.mBodyID2);
        piece = nearest.hit.mSubShapeID2;
        point = origin + nearest.hit.mContactPointOn2;
        normal = -nearest.hit.mPenetrationAxis.NormalizedOr(down);
        drop = wheel.mSuspensionMaxLength * nearest.hit.mFraction;
        return true;
    }
};

WheelSettingsWV *make_wheel(const RgJoltWheel &wheel) {
    auto *made = new WheelSettingsWV;
    made->mPosition = to_jolt(wheel.top);
    made->mWheelForward = -Vec3::sAxisZ();
    made->mRadius = wheel.radius;
    made->mWidth = wheel.width;
    made->mSuspensionMinLength = 0;
    made->mSuspensionMaxLength = wheel.travel;
    made->mSuspensionSpring = SpringSettings(ESpringMode::StiffnessAndDamping, wheel.stiffness, wheel.damping);
    made->mInertia = wheel.inertia;
    made->mMaxSteerAngle = 0;
    made->mMaxBrakeTorque = wheel.brake_torque;
    made->mMaxHandBrakeTorque = wheel.hand_brake_torque;
    // Jolt's curves start at no grip for no slip, which lets a parked car creep. These also let go gently.
    made->mLongitudinalFriction.mPoints = {{0.2F, 1}, {1, 0.85F}};     // By slip, as a share of the speed.
    made->mLateralFriction.mPoints = {{0, 0.45F}, {3, 1}, {45, 0.9F}}; // By slip, in degrees.
    return made;
}

// Sized backward from the speed and the acceleration that are wanted, so that it suits any mass and any wheel.
WheeledVehicleControllerSettings *make_drivetrain(const RgJoltVehicleOptions &options) {
    auto *made = new WheeledVehicleControllerSettings;
    float rolled = options.top_speed / (highest_rpm / VehicleEngine::cAngularVelocityToRPM); // Meters a radian.
    made->mEngine.mMinRPM = idle_rpm;
    made->mEngine.mMaxRPM = highest_rpm;
    made->mEngine.mMaxTorque = 1.25F * options.mass * options.acceleration * rolled / first_gear; // With its losses.
    made->mEngine.mInertia = 0.06F * options.mass * Square(rolled / first_gear);
    VehicleTransmissionSettings &gearbox = made->mTransmission;
    gearbox.mGearRatios = {first_gear, 2.1F, 1.55F, 1.2F, 0.97F};
    gearbox.mReverseGearRatios = {-3.4F};
    gearbox.mShiftUpRPM = 6300;
    gearbox.mShiftDownRPM = 3600;
    gearbox.mSwitchTime = gearbox.mClutchReleaseTime = 0.1F;
    gearbox.mSwitchLatency = 0.2F;
    gearbox.mClutchStrength = made->mEngine.mMaxTorque / 25;
    // One for each wheel, so that any number of them, of any sizes, can lie in any pattern.
    made->mDifferentialLimitedSlipRatio = 2.5F;
    for (uint32_t i = 0; i < options.wheel_count; i++) {
        VehicleDifferentialSettings &drive = made->mDifferentials.emplace_back();
        drive.mLeftWheel = int(i);
        drive.mDifferentialRatio = options.wheels[i].radius / rolled;
        drive.mEngineTorqueRatio = 1 / float(options.wheel_count);
    }
    return made;
}

void weigh_chassis(RgJolt &jolt, const RgJoltVehicleOptions &options) {
    const Shape *shape = to_jolt(options.shape);
    RefConst<Shape> ballasted =
        new OffsetCenterOfMassShape(shape, to_jolt(options.center_of_mass) - shape->GetCenterOfMass());
    jolt.bodies().SetShape(BodyID(options.body), ballasted, false, EActivation::Activate);
    MassProperties mass;
    mass.SetMassAndInertiaOfSolidBox(to_jolt(options.size), 1);
    mass.ScaleToMass(options.mass);
    jolt.body(options.body).GetMotionProperties()->SetMassProperties(EAllowedDOFs::All, mass);
}

void take_over(const RgJoltVehicle &vehicle, const RgJoltVehicle &previous) {
    vehicle.controller().GetEngine().SetCurrentRPM(rg_jolt_vehicle_rpm(&previous));
    vehicle.controller().GetTransmission().Set(rg_jolt_vehicle_gear(&previous), 1);
    for (uint i = 0; i < min(vehicle.wheels.size(), previous.wheels.size()); i++) {
        const Wheel &old = *previous.constraint->GetWheel(i);
        vehicle.constraint->GetWheel(i)->SetAngularVelocity(old.GetAngularVelocity());
        vehicle.constraint->GetWheel(i)->SetRotationAngle(old.GetRotationAngle());
    }
}

} // namespace

RgJoltVehicle *rg_jolt_vehicle_create(RgJolt *jolt, const RgJoltVehicleOptions *options, RgJoltVehicle *previous) {
    auto *vehicle = new RgJoltVehicle{*jolt, nullptr, {}, Array<float>(options->wheel_count, 1.0F)};
    weigh_chassis(*jolt, *options);
    VehicleConstraintSettings settings;
    settings.mForward = -Vec3::sAxisZ();
    settings.mMaxPitchRollAngle = options->tilt_limit;
    settings.mController = make_drivetrain(*options);
    for (uint32_t i = 0; i < options->wheel_count; i++) {
        vehicle->wheels.push_back(make_wheel(options->wheels[i]));
        settings.mWheels.push_back(vehicle->wheels.back().GetPtr());
    }
    Body &chassis = jolt->body(options->body);
    vehicle->constraint = new VehicleConstraint(chassis, settings);
    vehicle->constraint->SetVehicleCollisionTester(new TireTester(*jolt, chassis.GetObjectLayer()));
    vehicle->constraint->SetCombineFriction(
        [vehicle](uint index, float &along, float &across, const Body &ground, const SubShapeID &) {
            float grip = vehicle->grips[index] * min(std::sqrt(ground.GetFriction() / usual_friction), 1.2F);
            along *= grip;
            across *= grip;
        });
    if (previous) take_over(*vehicle, *previous);
    rg_jolt_vehicle_destroy(previous);
    jolt->system.AddConstraint(vehicle->constraint);
    jolt->system.AddStepListener(vehicle->constraint);
    return vehicle;
}

void rg_jolt_vehicle_destroy(RgJoltVehicle *vehicle) {
    if (!vehicle) return;
    vehicle->jolt.system.RemoveStepListener(vehicle->constraint);
    vehicle->jolt.system.RemoveConstraint(vehicle->constraint);
    delete vehicle;
}

void rg_jolt_vehicle_set_pedals(RgJoltVehicle *vehicle, float throttle, float brake, float hand_brake) {
    // Jolt steers each wheel by this input times its greatest angle, so at full lock that angle is its steering.
    vehicle->controller().SetDriverInput(throttle, 1, brake, hand_brake);
}

void rg_jolt_vehicle_set_wheel(RgJoltVehicle *vehicle, uint32_t index, float steering, float grip) {
    vehicle->wheels[index]->mMaxSteerAngle = steering;
    vehicle->grips[index] = grip;
}

RgJoltWheelState rg_jolt_vehicle_wheel(const RgJoltVehicle *vehicle, uint32_t index) {
    const Wheel &wheel = *vehicle->constraint->GetWheel(index);
    RgJoltWheelState state = {RG_NO_SLOT, {}, 0, wheel.GetSuspensionLength(), wheel.GetRotationAngle()};
    if (!wheel.HasContact()) return state;
    state.ground = slot_of(vehicle->jolt.body(wheel.GetContactBodyID()).GetUserData());
    state.point = from_jolt(wheel.GetContactPosition());
    Vec3 travel = vehicle->constraint->GetVehicleBody()->GetPointVelocity(wheel.GetContactPosition()) -
                  wheel.GetContactPointVelocity();
    float tread = wheel.GetAngularVelocity() * wheel.GetSettings()->mRadius;
    state.slip = std::sqrt(Square(travel.Dot(wheel.GetContactLongitudinal()) - tread) +
                           Square(travel.Dot(wheel.GetContactLateral())));
    return state;
}

RgVec3 rg_jolt_vehicle_ground_velocity(const RgJoltVehicle *vehicle) {
    for (const Wheel *wheel : vehicle->constraint->GetWheels())
        if (wheel->HasContact()) return from_jolt(wheel->GetContactPointVelocity());
    return {};
}

float rg_jolt_vehicle_rpm(const RgJoltVehicle *vehicle) {
    return vehicle->controller().GetEngine().GetCurrentRPM();
}

int rg_jolt_vehicle_gear(const RgJoltVehicle *vehicle) {
    return vehicle->controller().GetTransmission().GetCurrentGear();
}
