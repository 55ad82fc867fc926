// The Scene view: the level through the editor's own camera, with what selects and changes it.
#pragma once
#include "editor/view/gizmo.h"
#include "editor/view/sculpt.h"
#include "gpu/texture.h"
#include "render/tool_view.h"

typedef enum {
    RG_DRAG_NONE,
    RG_DRAG_SELECT,
    RG_DRAG_GIZMO,
    RG_DRAG_SCULPT,
    RG_DRAG_ORBIT,
    RG_DRAG_PAN,
    RG_DRAG_LOOK,
    RG_DRAG_SPENT, // It was cancelled, or was a click on the compass.
} RgViewDrag;

typedef struct {
    RgObjectId owner;
    char *file;
    RgPose pose;
    RgSceneInstance *instance; // NULL if the file cannot be read.
    uint32_t light;
} RgShownRegion;

typedef struct {
    RgGuiBox box;      // On whole pixels.
    int width, height; // Pixels.
    RgViewCamera camera;
    RgEye eye;
    float fly_speed; // Multiplies the usual.
    bool hovered;
    RgViewDrag drag;
    RgVec2 last_pointer;
    bool has_dragged;

    RgTool tool;
    RgGizmo gizmo;
    RgSculpt sculpt;
    bool shows_colliders, shows_navigation;
    RgFaceTrees *faces; // Fills as meshes are picked.
    RgDocIds marked;    // Those that have an icon.
    uint64_t marked_tree;
    RG_ARRAY(RgShownRegion) regions;
    RgObjectId sun;
    uint64_t sun_tree;
    uint64_t regions_files, scenery_revision; // The second rises when those or baked light change.

    RgTexture picture; // Borrowed from the renderer.
    RgHighlights highlights;
    RgDebugLines lines, paths;
    RgNavPoints walkable;
    uint64_t drawn_signature, particles_revision;
    int frames_to_settle;
    double seconds, particles_until; // The clock of what moves by itself while nothing plays.
} RgSceneView;

void rg_view_start(RgEditor *editor); // For a document that was just opened.
void rg_view_free(RgSceneView *view);
void rg_view_set_box(RgEditor *editor, RgGuiBox box);
void rg_scene_view(RgEditor *editor, RgGuiBox box);
void rg_view_switches(RgEditor *editor, RgGuiBox strip);
void rg_view_label(RgVec2 corner, const char *text);

// steering.c

void rg_view_steer(RgEditor *editor); // By the drag, the wheel and the flying keys.
void rg_view_aim_at_level(RgEditor *editor);
void rg_view_frame_selection(RgEditor *editor); // Or the level, if nothing is selected.
void rg_view_align_selection(RgEditor *editor);
RgBox rg_view_selection_bounds(const RgEditor *editor, RgPoint origin); // Of their meshes and terrains.
RgBox rg_view_world_bounds(const RgWorld *world, RgPoint origin);
// Where something that is dropped at a point of the view lands: on what is there, or else on the grid.
RgPoint rg_view_place_at(const RgEditor *editor, RgVec2 point);
RgPoint rg_view_free_place(const RgEditor *editor); // For a new object.

// picking.c

RgDocId rg_view_object_at(const RgEditor *editor, RgVec2 point); // Its mesh or its icon. Or 0.
void rg_view_select_at(RgEditor *editor, RgVec2 point);
void rg_view_select_within(RgEditor *editor, RgGuiBox box);
RgBox rg_view_bounds(const RgWorld *world, const RgObject *object, RgPoint origin); // Empty if it draws nothing.

// markers.c

const char *rg_object_icon(const RgObject *object);                      // NULL if it is only a mesh or an empty.
bool rg_marker_is_shown(const RgEditor *editor, const RgObject *object); // A trigger's is only with the colliders.
void rg_markers_show(RgEditor *editor);
RgDocId rg_marker_at(const RgEditor *editor, RgVec2 point);
// Returns whether the pointer is on it. It turns the camera if `pressed`.
bool rg_compass_show(RgEditor *editor, bool can_hover, bool pressed);

// scenery.c

void rg_view_follow_regions(RgEditor *editor); // Each frame. It loads at most one.
void rg_view_follow_sun(RgEditor *editor);
void rg_view_load_light(RgEditor *editor);

// picture.c

void rg_view_animate(RgEditor *editor);
void rg_view_show_paths(const RgEditor *editor); // Those that the last picture found, over it.
bool rg_view_needs_drawing(const RgEditor *editor);
void rg_view_draw(RgEditor *editor);
void rg_view_show_picture(RgEditor *editor, RgGuiBox box);
