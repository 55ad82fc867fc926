// The brush that shapes and paints the selected terrain.
#pragma once
#include "editor/editor.h"

typedef struct {
    bool on;
    RgBrushKind kind;
    float radius;   // Meters.
    float strength; // From 0 to 1.
    int layer;      // To paint, from 0.

    bool on_ground;   // The pointer is, at `center`.
    bool has_touched; // In this stroke, which may begin beside the terrain.
    RgPoint center, last_dab;
    double level; // Where the stroke began, which Flatten keeps.
} RgSculpt;

#define RG_LEAST_BRUSH 0.25F // Meters.
#define RG_GREATEST_BRUSH 200.0F

bool rg_sculpt_is_active(const RgEditor *editor); // It is on, and a terrain is selected.
void rg_sculpt_aim(RgEditor *editor);             // At the pointer.
void rg_sculpt_stroke(RgEditor *editor);
void rg_sculpt_show_ring(const RgEditor *editor);
RgVec3 rg_sculpt_layer_color(const RgTerrainSettings *settings, int layer); // Linear: what painting it would give.
