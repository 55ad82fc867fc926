// What server.c, sessions.c, broadcast.c and server_calls.c share.
#pragma once
#include "game/network/common.h"
#include "game/network/server.h"
#include "net/replication/input_queue.h"
#include "net/replication/viewer.h"

typedef struct {
    RgPeer peer;
    RgPublicKey key;
    uint32_t player;
    char name[RG_NAME_SIZE];
    uint64_t load_ticket; // 0 once scripts know of them.
    bool kicked, has_roster;
    RgViewer *viewer; // NULL until they are in the present level.
    RgInputQueue inputs;
    RgObjectId object, camera;
    RgPoint center; // Where their object last was.
    uint32_t still_steps;
    double credit; // Bytes.
} RgSession;

struct RgServer {
    const RgNetworkSettings *settings;
    RgServerSetup setup;
    RgSim *sim;
    RgLink *link;
    RgSharing sharing;
    RgRandom random;
    RgLevelNotice level;

    RG_ARRAY(RgSession *) sessions; // By their peers' slots. Any may be NULL.
    RgMap by_player, save_tickets;
    uint32_t last_player;
    RG_ARRAY(uint8_t) roster_news, packet;

    RgEntities entities;
    RgIndices by_slot; // The index of each object's entity, counted from 1.
    RgIndices found;
    RgServerCounts counts;
};

static inline RgSession *rg_session_of(const RgServer *server, uint32_t player) {
    return rg_map_get_pointer(&server->by_player, player);
}

// sessions.c
void rg_server_receive(RgServer *server, double now);
void rg_server_take_results(RgServer *server); // Of the store.
void rg_server_flush_roster(RgServer *server);
void rg_session_tell(RgServer *server, RgSession *session, RgDelivery delivery, RgBlob packet);
void rg_session_send_level(RgServer *server, RgSession *session);
void rg_session_kick(RgServer *server, RgSession *session, const char *reason);
void rg_session_end(RgServer *server, RgSession *session);

// broadcast.c
void rg_server_begin_entities(RgServer *server);                            // For a new level.
bool rg_server_entity_of(RgServer *server, RgObjectId id, uint32_t *index); // Made now, if it is new.
void rg_server_broadcast(RgServer *server);

// server_calls.c
RgSharing rg_server_sharing(RgServer *server);
void rg_session_place_camera(RgServer *server, RgSession *session);
