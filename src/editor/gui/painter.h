// Draws the interface on the graphics card.
#pragma once
#include "editor/gui/bridge.h"
#include "gpu/draw.h"

// All zeroes but `gpu` is ready.
typedef struct {
    RgGpu *gpu;
    RgProgram program;
    RgTexture atlas, canvas; // The second has the last drawing.
    float atlas_scale;
} RgPainter;

// Each of its pictures is an RgTexture.
void rg_painter_draw(RgPainter *painter, const RgGuiDrawing *drawing, int width, int height);
void rg_painter_free(RgPainter *painter);
uint64_t rg_drawing_signature(const RgGuiDrawing *drawing);
