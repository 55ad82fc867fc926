// The editor's icons, drawn as lines so that they are sharp at any size.
#pragma once
#include "editor/gui/bridge.h"

// `name` is one of those in icons.c; any other draws the plain one for a component. `size` is usually 16.
void rg_icon_draw(const char *name, RgVec2 center, float size, RgGuiColor color);
