// The program of an exported server: `redgem serve`, for that game alone.
#include "cli/shipped/exported.h"
#include "render/ahead.h"

// The streamer has no renderer here. These stand in for all that it would call, which keeps the renderer out.
RgCardAhead *rg_renderer_begin_ahead(RgRenderer *renderer, const RgWorld *world) {
    (void)renderer, (void)world;
    return NULL;
}

void rg_card_ahead_prepare(RgCardAhead *ahead, const RgWorld *rehearsal) {
    (void)ahead, (void)rehearsal;
}

bool rg_card_ahead_send(RgCardAhead *ahead) {
    (void)ahead;
    return false;
}

void rg_card_ahead_end(RgCardAhead *ahead) {
    (void)ahead;
}

void rg_card_ahead_complete(RgCardAhead *ahead) {
    (void)ahead;
}

int main(int count, char **words) {
    (void)count;
    return (int)rg_exported_main(&rg_command_serve, "Runs the game's world for players to join.", words);
}
