// A client runs its own player's object ahead of the server, and mends the difference when the server's word comes.
// A character goes back to the server's state and plays its commands again. Any other body has its error taken off,
// since Jolt cannot step one body alone.
#pragma once
#include "game/network/common.h"
#include "physics/character.h"

enum { RG_PREDICTED_STEPS = 128 };

typedef struct {
    uint32_t input;
    RgCharacterCommand command;
    bool placed; // A script put it at `start`.
    RgPoint start;
    RgOwnState result;
} RgPredictedStep;

// Set the first three; the rest starts as zeroes.
typedef struct {
    RgSim *sim;
    const RgSharing *sharing;
    RgObjectId id;
    RgPredictedStep steps[RG_PREDICTED_STEPS];
    uint32_t newest;
    uint32_t last_carried; // The input at which the server last had it on something that moves.
    RgVec3 offset;         // From where it is to where it is shown, while a correction fades.
    bool is_offset;
} RgPrediction;

RgOwnState rg_own_state(RgSim *sim, const RgSharing *sharing, RgObjectId id); // With no `id`.

// In the order of a step. The second returns the size of the correction in meters.
void rg_prediction_resume(RgPrediction *prediction);
float rg_prediction_reconcile(RgPrediction *prediction, const RgSnapshotHead *head);
void rg_prediction_before_physics(RgPrediction *prediction, uint32_t input);
void rg_prediction_after_physics(RgPrediction *prediction);
