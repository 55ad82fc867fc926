// What a server and a client do alike: how they name a game and its objects to each other.
#pragma once
#include "game/sim.h"
#include "net/link.h"
#include "script/sharing.h"

bool rg_game_can_be_shared(const RgGame *game, RgError *err);
RgProtocol rg_game_protocol(const RgGame *game);
bool rg_level_has_player(RgSim *sim); // Whether game.json's `player` names an object of the level, or a prefab file.
void rg_report_missing_player(RgSim *sim, RgSeverity severity);
// If the player's prefab is a live object of the level, as it is for playing alone, makes it a template.
void rg_hide_player_template(RgSim *sim);
void rg_keep_time_running(RgSim *sim); // Before each step: a shared world has no pause and no slow motion.

RgOrigin rg_origin_of(RgWorld *world, const RgObject *object); // Never RG_ORIGIN_PART. Its text is borrowed.
// The level or the region that has the item of an authored object or of a copy. NULL while it is not here.
RgSceneInstance *rg_origin_instance(const RgWorld *world, const RgOrigin *origin);

// A networked object's address is its id. These are for the others that both ends have, and are above any id.
bool rg_authored_address(RgWorld *world, RgObjectId id, uint64_t *address);
RgObjectId rg_authored_object(const RgWorld *world, uint64_t address);
RgObjectId rg_networked_root(const RgWorld *world, RgObjectId id); // It or its nearest such ancestor. Or no object.
RgObjectId rg_authored_parent(const RgObject *object);             // Of one with a key. It may be gone, or none.
