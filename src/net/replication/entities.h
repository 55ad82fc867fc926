// A server's record of its networked objects: what each was like at the last update, and when each part last changed.
// Times are the numbers of updates.
#pragma once
#include "net/replication/packets.h"
#include "world/world.h"

enum { RG_REMEMBERED_UPDATES = 64 };

typedef struct {
    uint16_t key;
    bool private; // Only its owner hears of it.
    uint32_t changed;
    RG_ARRAY(uint8_t) value;
} RgShare;

typedef RG_ARRAY(RgShare) RgShares;

// Returns the share if it is new or differs, and otherwise NULL.
RgShare *rg_shares_set(RgShares *shares, uint16_t key, RgBlob value);
RgShare *rg_shares_find(const RgShares *shares, uint16_t key); // Or NULL.
void rg_shares_free(RgShares *shares);

static inline RgBlob rg_share_value(const RgShare *share) {
    return (RgBlob){share->value.items, share->value.count};
}

// What every client's pass reads, kept small.
typedef struct {
    uint32_t id; // Never used twice. 0 is an empty place.
    RgGridPoint place;
    uint32_t moved, changed; // Its pose; any of its shares.
    float range;             // Meters; 0 while it is hidden.
    uint32_t next;           // In its cell, counted from 1.
} RgPulse;

typedef struct {
    RgObjectId object;
    RgOrigin origin; // Owns its text.
    uint32_t owner;  // A player, or 0.
    uint32_t watchers;
    RgPackedRotation rotation;
    uint32_t born, turned, jumped;
    uint32_t rested; // The last time that it was still, before it last moved.
    RgShares shares;
    RgGridPoint history[RG_REMEMBERED_UPDATES];
} RgEntity;

// Set `range`; the rest starts as zeroes.
typedef struct {
    float range;     // Meters. The usual one.
    uint32_t update; // The one that is being made.
    RG_ARRAY(RgPulse) pulses;
    RG_ARRAY(RgEntity) list; // By the same index.
    RgIndices free, fresh;
    RgIndices far_reaching; // Those with more than the usual range, which are in no cell.
    RgMap cells, by_id;
    uint32_t last_id;
    RgIndices marks; // Scratch, by index.
    uint32_t last_mark;
} RgEntities;

void rg_entities_free(RgEntities *entities);
uint32_t rg_entities_add(RgEntities *entities, RgObjectId object, const RgOrigin *origin); // Returns its index.
void rg_entities_remove(RgEntities *entities, uint32_t index);
bool rg_entities_find(const RgEntities *entities, uint32_t id, uint32_t *index);

void rg_entity_move(RgEntities *entities, uint32_t index, RgPoint position, RgQuat rotation, bool jumped);
void rg_entity_set_owner(RgEntities *entities, uint32_t index, uint32_t owner);
// False, changing nothing, if it would pass RG_MOST_SHARED_BYTES.
bool rg_entity_share(RgEntities *entities, uint32_t index, uint16_t key, RgBlob value, bool private);

// Once all have moved, and before any viewer looks.
void rg_entities_settle(RgEntities *entities);
void rg_entities_next_update(RgEntities *entities);
// Appends the indices of those whose range reaches the point.
void rg_entities_near(const RgEntities *entities, RgGridPoint point, RgIndices *out);
// Where it was at a time between updates, as far as that is remembered.
RgPoint rg_entity_past(const RgEntities *entities, uint32_t index, double update);

static inline bool rg_pulse_reaches(const RgPulse *pulse, RgGridPoint point, float stretch) {
    return rg_grid_distance2(pulse->place, point) < pulse->range * pulse->range * stretch * stretch;
}
