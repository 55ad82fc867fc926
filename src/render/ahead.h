// Puts a scene's meshes and pictures on the card before its objects are in the world: decoded on another thread, and
// sent a little in each step. It changes no picture, only when the work is done.
#pragma once
#include "render/renderer.h"

typedef struct RgCardAhead RgCardAhead;

// The renderer observes `world`, and goes on doing so until rg_card_ahead_end.
RgCardAhead *rg_renderer_begin_ahead(RgRenderer *renderer, const RgWorld *world);
// On any thread, once. `rehearsal` holds the scene alone.
void rg_card_ahead_prepare(RgCardAhead *ahead, const RgWorld *rehearsal);
bool rg_card_ahead_send(RgCardAhead *ahead);     // False once nothing is left.
void rg_card_ahead_end(RgCardAhead *ahead);      // Once its objects are in the world, or never will be. Ignores NULL.
void rg_card_ahead_complete(RgCardAhead *ahead); // Sends all that is left. Ignores NULL.
