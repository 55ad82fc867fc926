// What surrounds a view of a fixed shape: a color, a picture, or a scene with a simulation of its own.
#pragma once
#include "game/display.h"
#include "game/sim.h"

typedef struct RgBorder RgBorder;

// NULL if the game has no fixed shape. A picture or scene that cannot be loaded is reported, and leaves the color.
RgBorder *rg_border_create(const RgGame *game, RgReport *report);
void rg_border_destroy(RgBorder *border);     // This and the rest ignore NULL.
RgSim *rg_border_sim(const RgBorder *border); // NULL unless it is a scene.
RgUi *rg_border_ui(const RgBorder *border);   // Holds its picture. NULL if it has none.

void rg_border_step(RgBorder *border, RgDisplay *display); // With each step of the game.
// Once a frame, before it is drawn. Fills the picture's border, which lasts until the next call.
void rg_border_show(RgBorder *border, RgDisplay *display, RgPicture *picture);

// Reports a border picture or scene that the game lacks.
void rg_border_check(const RgGame *game, RgReport *report);
