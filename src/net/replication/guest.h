// A client's end of a shared world, with no world of its own: it keeps what the server has told it, and sends inputs.
// A game shows its replicas, and a bot only counts them.
#pragma once
#include "net/link.h"
#include "net/replication/entities.h"
#include "net/replication/track.h"

typedef struct {
    uint32_t update;
    RgGridPoint place;
    RgPackedRotation rotation;
} RgBaseline;

typedef struct {
    uint32_t id;
    RgOrigin origin; // Owns its text.
    RgShares shares; // A share's `changed` is when it came, and is for the game to clear.
    bool has_news;   // Among them.
    bool leaving, destroyed;
    uint32_t left; // The update that said so; 0 if it cannot wait.
    RgBaseline baselines[RG_BASELINES];
    uint32_t baseline_count;
    RgTrack *track; // NULL for a bot.
    void *shown;    // The game's. Released with free().
} RgReplica;

// Set the first three; the rest starts as zeroes.
typedef struct {
    RgLink *link;
    RgPeer peer;
    bool keeps_tracks;

    RgLevelNotice level; // `player` is 0 until there is one.
    RgSnapshotHead head; // The newest.
    uint32_t also_heard;
    uint64_t snapshots;
    RG_ARRAY(RgReplica *) replicas, by_handle;
    RgMap by_id;

    double clock;  // The server's step that is arriving about now.
    double jitter; // Steps.

    RgControls recent[RG_INPUTS_A_PACKET];
    uint32_t input; // The newest's number.
    uint32_t first_input, eager_steps;
} RgGuest;

void rg_guest_free(RgGuest *guest);
// Each returns false for a bad packet. A level forgets every replica. `scratch` is only a place to work.
bool rg_guest_take_level(RgGuest *guest, RgBlob packet);
bool rg_guest_take_snapshot(RgGuest *guest, RgBlob packet, RgSnapshot *scratch);
void rg_guest_drop(RgGuest *guest, uint32_t index); // One of `replicas` that is leaving. The last takes its place.

// Once a step, with a level. The first call in a level has the player join it.
void rg_guest_step(RgGuest *guest, const RgControls *controls);
double rg_guest_shown_step(const RgGuest *guest); // For rg_track_advance.
