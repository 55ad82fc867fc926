// What client.c and replicas.c share.
#pragma once
#include "game/network/appearance.h"
#include "game/network/client.h"
#include "game/network/prediction.h"
#include "net/replication/guest.h"

// A replica's object here.
typedef struct {
    RgObjectId id;   // None until it can be found or made.
    bool borrowed;   // It was here already, and is only hidden when it goes out of range.
    bool hopeless;   // Its prefab is missing, which was reported.
    RgBodyKind body; // As it was before it became a puppet.
    bool is_agent;
    RgPose pose;
    RgVec3 velocity;
    RgShownPlays plays;
} RgShown;

typedef struct {
    RgMessage message; // Owns its values.
    uint32_t waited;   // Steps, for its object.
} RgWaitingEvent;

struct RgClient {
    RgSim *sim;
    RgGuest guest;
    RgSharing sharing;
    RgClientState state;
    RgError reason;
    bool ended_well, outlives_link;
    RgSnapshot snapshot; // Scratch.
    RgMap by_object;     // From a slot to its replica.
    RgPrediction prediction;
    uint32_t reconciled;                    // The last update that was.
    uint64_t corrections, snapshots_before; // The second is as the level was announced.
    float largest_correction;
    RG_ARRAY(RgWaitingEvent) events;
};

// replicas.c
RgReplica *rg_replica_of(const RgClient *client, RgObjectId id); // Or NULL.
RgObjectId rg_replica_object(const RgClient *client, uint32_t id);
void rg_replicas_match(RgClient *client); // Makes, finds, hides and destroys objects, and chooses the predicted one.
void rg_replicas_hide_unclaimed(RgClient *client);
void rg_replicas_move(RgClient *client);  // Once a step.
void rg_replicas_hold(RgClient *client);  // After physics, which may have moved them.
void rg_replicas_dress(RgClient *client); // Gives them their owners, fields, looks and animation.

// bindings.c: the input as it would be had the player kept the game's own bindings, which the server goes by.
RgInput rg_input_as_usual(const RgInput *input, const RgPlayerOptions *options);
