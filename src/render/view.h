// One camera's place and lens in one frame.
#pragma once
#include "render/stage.h"

// Mirrors the View block of view.glsl.
typedef struct {
    RgMat4 to_clip, to_previous_clip;
    RgVec4 right, up, forward, depth_terms, picture, clock, eye, jitter;
} RgViewUniforms;

typedef struct {
    RgPoint origin;
    RgVec3 right, up, forward;
    bool orthographic;
    float half_width, half_height; // Meters: at 1 m, unless it is orthographic.
    float near, far;               // A far of 0 is endless.
    int width, height;             // Pixels.
    RgVec2 jitter;                 // Pixels.
    uint32_t render_layers;
} RgView;

RgView rg_view_of_camera(const RgCamera *camera, const RgAffine *placement, int width, int height);
// Faces are in OpenGL's order. `place` runs from -1 to 1 across the face; the result is not of unit length.
RgVec3 rg_cube_direction(int face, RgVec2 place);
RgView rg_view_of_cube_face(RgPoint origin, int face, int side, float near, float far);

RgVolume rg_view_volume(const RgView *view);
// Half the diagonal of what it sees at that distance.
float rg_view_spread(const RgView *view, float distance);
// All but `clock`. `previous` is the same camera's view in the last frame.
RgViewUniforms rg_view_uniforms(const RgView *view, const RgView *previous);
uint64_t rg_view_signature(const RgView *view); // Leaves out the jitter.
// The matrix whose rows are these.
RgMat4 rg_matrix_of_rows(RgVec4 x, RgVec4 y, RgVec4 z, RgVec4 w);
