// Plays in a server's world: steps a simulation of its own, in which the networked objects follow the server's.
// It reads no clock, so a test can step it.
#pragma once
#include "game/sim.h"
#include "net/link.h"

typedef struct RgClient RgClient;

typedef struct {
    RgTransport *transport; // The client takes it, even if it fails.
    RgIdentity identity;
    const char *address, *known_servers; // As in RgConnectOptions.
    const char *name;                    // May be NULL.
} RgClientSetup;

typedef enum { RG_CLIENT_JOINING, RG_CLIENT_PLAYING, RG_CLIENT_ENDED } RgClientState;

// `sim` has no level yet. Destroy it just before the client.
RgClient *rg_client_create(RgSim *sim, const RgClientSetup *setup, RgError *err);
void rg_client_destroy(RgClient *client); // Ignores NULL.
void rg_client_leave(RgClient *client);   // Tells the server. Its scripts are not told.

// In place of rg_sim_step. The simulation only moves while the client plays, or after the end if a script has
// `on_disconnect`. Returns false once there is nothing more to do.
bool rg_client_step(RgClient *client, const RgInput *input, double now);
RgClientState rg_client_state(const RgClient *client);
const char *rg_client_reason(const RgClient *client); // Why it ended.
bool rg_client_ended_well(const RgClient *client);    // One end left in good order.
uint32_t rg_client_player(const RgClient *client);    // 0 until it is known.
