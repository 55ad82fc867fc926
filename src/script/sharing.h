// The scripts' side of a shared world (docs/multiplayer.md). A simulation that plays alone has no RgSharing.
// Players are numbered from 1. An object's address is the same at both ends; 0 is the level's script.
#pragma once
#include "net/replication/packets.h"
#include "script/script.h"

typedef struct {
    const char *key, *name; // The key is in hexadecimal.
    const char *state;      // JSON.
} RgSavedPlayer;

typedef enum {
    RG_LEVEL_PLACED,   // No script knows of it yet.
    RG_LEVEL_ATTACHED, // Its behaviours exist, and `setup` is next.
    RG_LEVEL_SET_UP,
    RG_LEVEL_STARTED,
    RG_LEVEL_ENDING,
    RG_BEFORE_PHYSICS, // Each `fixed_update` has run.
    RG_AFTER_PHYSICS,  // No hook has run since.
} RgMoment;

// What scripts ask of the server or the client that runs them.
typedef struct RgSharing {
    bool is_server;
    void *user;
    bool (*address_of)(void *user, RgObjectId id, uint64_t *address); // False if the other end cannot have it.
    RgObjectId (*object_at)(void *user, uint64_t address);
    // A server sends to `player`, or if that is 0 to all who are in range of the object.
    void (*send)(void *user, uint32_t player, RgMessage message);
    json_t *(*statistics)(void *user, uint32_t player); // A new reference.
    void (*reach)(void *user, RgMoment moment);

    // Only a server's.
    const RgInput *(*input_of)(void *user, uint32_t player); // Never NULL.
    RgObjectId (*camera_of)(void *user, uint32_t player);
    RgPoint (*seen_position)(void *user, uint32_t player, RgObjectId id);
    void (*list_near)(void *user, RgPoint point, float range, RgObjectIds *out);
    void (*set_object)(void *user, uint32_t player, RgObjectId id);
    uint64_t (*save)(void *user, const RgSavedPlayer *players, size_t count); // All or none. Returns a ticket.
    void (*kick)(void *user, uint32_t player, const char *reason);
} RgSharing;

void rg_script_share(RgScript *script, const RgSharing *sharing); // Before the first level. It outlives the VM.
void rg_script_leave_out_player(RgScript *script); // For a backdrop, which nobody joins. Likewise before.

// Who owns what, and so where behaviours run (roles.c).

uint32_t rg_script_owner(RgScript *script, RgObjectId id); // Its own, or its nearest owned ancestor's. Or 0.
void rg_script_set_owner(RgScript *script, RgObjectId id, uint32_t player);
void rg_script_set_local_player(RgScript *script, uint32_t player, RgObjectId predicted); // On a client.
// Attaches the behaviours of what has just been made. They start with the next hooks.
void rg_script_notice_objects(RgScript *script);
void rg_script_destroy_object(RgScript *script, RgObjectId id); // At the end of the step, with its hooks.
// Has `Time` and `rand` agree with a server's. Times are in steps.
void rg_script_set_clock(RgScript *script, double now, double level_start);
void rg_script_set_seed(RgScript *script, uint64_t seed);

// Shared fields (fields.c). No object stands for the level's script.

typedef bool RgFieldSink(void *user, uint16_t key, RgBlob value, bool private); // False if there is no room.
void rg_script_read_fields(RgScript *script, RgObjectId id, RgFieldSink *sink, void *user);
// Returns false if the value names an object that is not here yet, so that it is worth another try.
bool rg_script_write_field(RgScript *script, RgObjectId id, uint16_t key, RgBlob value);

// Calls into ruby/on_demand/network.rb (players.c).

// On a server, `saved` is what the store had, or NULL. Returns false if that cannot be read.
bool rg_script_add_player(RgScript *script, uint32_t player, const char *name, const char *key, const char *saved);
void rg_script_seat_player(RgScript *script, uint32_t player);   // Gives them an object in this level.
void rg_script_unseat_players(RgScript *script);                 // Before the level ends.
bool rg_script_remove_player(RgScript *script, uint32_t player); // False if their state is not fit to save.
void rg_script_save_player(RgScript *script, uint32_t player);   // If anything changed. Alone, the player is 1.
void rg_script_tell_saved(RgScript *script, uint64_t ticket, bool saved);
bool rg_script_tell_disconnect(RgScript *script, const char *reason); // False if no script listens.
// `sender` is 0 for an event. Returns false if the values are not those that the request declares.
bool rg_script_deliver(RgScript *script, uint32_t sender, RgObjectId target, const RgMessage *message);
