// The shares that the engine itself gives a networked object: its look and its animation.
#pragma once
#include "net/replication/entities.h"
#include "world/animator.h"

enum { RG_SHARED_LAYERS = 8 };

typedef enum {
    RG_SHARE_OWNER,
    RG_SHARE_LOOK,                                    // Scale, visibility, tint, outline and variant.
    RG_SHARE_RIG,                                     // Cuts, masks and root motion.
    RG_SHARE_PLAY,                                    // One for each layer: its clips, and when they began.
    RG_SHARE_DIAL = RG_SHARE_PLAY + RG_SHARED_LAYERS, // Likewise: its blend, speed and weight, which change often.
    RG_SHARE_KEY_COUNT = RG_SHARE_DIAL + RG_SHARED_LAYERS
} RgShareKey;

// On a server. `step` is the present one.
void rg_appearance_capture(RgWorld *world, RgEntities *entities, uint32_t index, uint32_t step);

// On a client. All zeroes has shown nothing yet.
typedef struct {
    uint32_t server_serials[RG_SHARED_LAYERS], own_serials[RG_SHARED_LAYERS];
} RgShownPlays;

// Applies the share with this key, as at the server's `step`. A layer that a script here has played on is left alone.
void rg_appearance_show(RgWorld *world, RgObjectId id, const RgShares *shares, uint16_t key, double step,
                        RgShownPlays *shown);
