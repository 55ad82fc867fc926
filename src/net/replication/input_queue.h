// One player's inputs on a server. Each step takes exactly one, however many arrive, so sending more gains nothing.
// A few are kept in hand against jitter, and that margin is adjusted while the player is idle.
#pragma once
#include "net/replication/packets.h"

enum { RG_QUEUED_INPUTS = 32 };

// All zeroes is an empty one.
typedef struct {
    RgControls now;  // For the present step.
    uint32_t played; // Its number.

    RgControls waiting[RG_QUEUED_INPUTS];
    uint32_t numbers[RG_QUEUED_INPUTS];
    uint32_t newest;
    RgButtons missed_presses, missed_releases; // From inputs that came late or were skipped.
    uint32_t silent_steps;
    uint32_t wary_steps; // Left since a packet was lost.
    int32_t lowest_margin, window_steps;
    int32_t owed; // Steps to wait, or if negative inputs to skip.
    bool urgent;
} RgInputQueue;

void rg_input_queue_add(RgInputQueue *queue, const RgInputPacket *packet);
// `at_rest` is whether the player's object is, so that a step more or fewer would go unnoticed.
void rg_input_queue_step(RgInputQueue *queue, bool at_rest);
