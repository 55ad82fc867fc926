// The handles that move, turn and scale the selection.
#pragma once
#include "editor/editor.h"
#include "editor/view/eye.h"

typedef enum { RG_TOOL_MOVE, RG_TOOL_ROTATE, RG_TOOL_SCALE } RgTool;

// A plane's handle is named for the axis that stands on it. The middle one works in the plane of the view.
typedef enum {
    RG_HANDLE_NONE,
    RG_HANDLE_X,
    RG_HANDLE_Y,
    RG_HANDLE_Z,
    RG_HANDLE_PLANE_X,
    RG_HANDLE_PLANE_Y,
    RG_HANDLE_PLANE_Z,
    RG_HANDLE_MIDDLE,
} RgHandle;

#define RG_GIZMO_POINTS 92.0F // The length of an arrow.

typedef struct {
    RgPoint center;
    RgVec3 axes[3];
    float size; // Meters that an arrow is long.
} RgGizmoFrame;

typedef struct {
    RgDocId id;
    RgPose pose; // In the world, when the drag began.
} RgGrabbed;

typedef struct {
    RgHandle handle; // That is being dragged.
    RgGizmoFrame start;
    RgPoint grip;   // Where the handle was taken.
    RgVec2 tangent; // The way on the screen that turns it forward.
    float degrees;
    char reading[64];
    RG_ARRAY(RgGrabbed) grabbed;
} RgGizmo;

bool rg_gizmo_frame(const RgEditor *editor, RgGizmoFrame *frame); // False if there is no gizmo.
// Draws it, and returns the handle under the pointer. `place` is then the nearest part of that handle.
RgHandle rg_gizmo_show(const RgEditor *editor, const RgGizmoFrame *frame, bool can_hover, RgPoint *place);
RgVec3 rg_gizmo_axis(const RgEye *eye, const RgGizmoFrame *frame, RgHandle handle);

void rg_gizmo_grab(RgEditor *editor, const RgGizmoFrame *frame, RgHandle handle, RgPoint place);
void rg_gizmo_drag(RgEditor *editor);
