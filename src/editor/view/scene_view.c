// What a press in the Scene view begins, and what is drawn over its picture.
#include "editor/shell/actions.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

void rg_view_start(RgEditor *editor) {
    editor->view = (RgSceneView){.box = editor->view.box,
                                 .fly_speed = 1,
                                 .faces = RG_NEW(RgFaceTrees, 1),
                                 .sculpt = {.radius = 10, .strength = 0.5F, .layer = 1},
                                 .marked_tree = UINT64_MAX,
                                 .particles_revision = UINT64_MAX};
    rg_view_load_light(editor);
    rg_view_aim_at_level(editor);
}

void rg_view_free(RgSceneView *view) {
    free(view->gizmo.grabbed.items);
    rg_face_trees_free(view->faces);
    free(view->faces);
    RG_EACH (shown, view->regions) free(shown->file);
    free(view->regions.items);
    free(view->marked.items);
    free(view->highlights.items);
    free(view->lines.items);
    free(view->paths.items);
    free(view->walkable.items);
    *view = (RgSceneView){.box = view->box};
}

void rg_view_set_box(RgEditor *editor, RgGuiBox box) {
    RgSceneView *view = &editor->view;
    float scale = editor->scale;
    view->width = (int)fmaxf(roundf(box.width * scale), 1);
    view->height = (int)fmaxf(roundf(box.height * scale), 1);
    view->box = (RgGuiBox){roundf(box.x * scale) / scale, roundf(box.y * scale) / scale, (float)view->width / scale,
                           (float)view->height / scale};
    view->eye = rg_eye_of(&view->camera, view->box);
}

void rg_view_label(RgVec2 corner, const char *text) {
    RgGuiBox box = {roundf(corner.x), roundf(corner.y), rg_gui_text_width(text, RG_FONT_SMALL) + 2 * RG_PAD, RG_ROW};
    rg_gui_fill(box, RG_THEME_SHADE, RG_ROUNDING);
    rg_gui_text(box, text, RG_FONT_SMALL, RG_THEME_TEXT, RG_GUI_CENTER);
}

void rg_view_switches(RgEditor *editor, RgGuiBox strip) {
    static const char *const switches[][2] = {{"Navigation", "path"},
                                              {"Colliders", "collider"},
                                              {"Icons", "light"},
                                              {"Grid", "grid"},
                                              {"Orthographic", "cube"}};
    rg_gui_push("Switches");
    for (size_t i = 0; i < RG_COUNT(switches) && strip.width > 30; i++) {
        rg_action_button(editor, switches[i][0], rg_cut_right(&strip, 28),
                         (RgButtonLook){switches[i][1], .flat = true, .quiet = true});
        rg_cut_right(&strip, 2);
    }
    rg_gui_pop();
}

static RgViewDrag camera_drag(const RgEditorInput *input) {
    if (rg_is_down(input, "mouse_right")) return RG_DRAG_LOOK;
    if (rg_is_down(input, "mouse_middle") || (input->alt && input->shift)) return RG_DRAG_PAN;
    return input->alt ? RG_DRAG_ORBIT : RG_DRAG_NONE;
}

static RgGuiBox dragged_box(const RgEditorInput *input) {
    RgVec2 least = glms_vec2_minv(input->pressed_at, input->pointer),
           most = glms_vec2_maxv(input->pressed_at, input->pointer);
    return (RgGuiBox){least.x, least.y, most.x - least.x, most.y - least.y};
}

static void go_on_dragging(RgEditor *editor, bool held) {
    RgSceneView *view = &editor->view;
    const RgEditorInput *input = &editor->input;
    bool moved = !glms_vec2_eqv(input->pointer, view->last_pointer);
    view->has_dragged |= rg_has_dragged(input);
    if (view->drag && view->drag <= RG_DRAG_SCULPT && rg_was_struck(input, "escape")) {
        if (editor->in_gesture) rg_doc_cancel(editor->doc);
        editor->in_gesture = false;
        view->drag = RG_DRAG_SPENT;
    }
    // A press of Ctrl or Shift takes effect with no move.
    if (view->drag == RG_DRAG_GIZMO && view->has_dragged && (moved || input->stroke != RG_NO_BUTTON))
        rg_gizmo_drag(editor);
    if (view->drag == RG_DRAG_SCULPT && held) {
        // Ground that rises under a still pointer would creep toward the eye.
        if (moved) rg_sculpt_aim(editor);
        rg_sculpt_stroke(editor);
    }
    if (held) return;
    if (view->drag == RG_DRAG_SELECT && view->has_dragged) rg_view_select_within(editor, dragged_box(input));
    else if (view->drag == RG_DRAG_SELECT) rg_view_select_at(editor, input->pointer);
    view->drag = RG_DRAG_NONE;
}

static void show_tools(RgEditor *editor, bool pressed) {
    RgSceneView *view = &editor->view;
    bool can_hover = view->hovered && !view->drag, sculpts = rg_sculpt_is_active(editor);
    if (sculpts && can_hover) rg_sculpt_aim(editor);
    if (sculpts && view->sculpt.on_ground && (can_hover || view->drag == RG_DRAG_SCULPT)) rg_sculpt_show_ring(editor);
    RgGizmoFrame frame;
    RgPoint grip;
    RgHandle handle = rg_gizmo_frame(editor, &frame) ? rg_gizmo_show(editor, &frame, can_hover, &grip) : RG_HANDLE_NONE;
    bool on_compass = rg_compass_show(editor, can_hover, pressed);
    if (!pressed) return;
    view->drag = on_compass ? RG_DRAG_SPENT : sculpts ? RG_DRAG_SCULPT : handle ? RG_DRAG_GIZMO : RG_DRAG_SELECT;
    if (view->drag == RG_DRAG_GIZMO) rg_gizmo_grab(editor, &frame, handle, grip);
    view->sculpt.has_touched = false;
    if (view->drag == RG_DRAG_SCULPT) rg_sculpt_stroke(editor);
}

static void take_drop(RgEditor *editor) {
    const char *file = editor->carried.file;
    if (!file[0] || !rg_gui_pane_is_hovered()) return;
    RgPoint place = rg_view_place_at(editor, editor->input.pointer);
    if (editor->carried.kind == RG_ASSET_PREFAB || editor->carried.kind == RG_ASSET_SOURCE) {
        float radius = 26 * rg_eye_meters_a_point(&editor->view.eye, place);
        rg_eye_draw_ring(&editor->view.eye, place, rg_vec3(radius, 0, 0), rg_vec3(0, 0, radius), RG_THEME_PREFAB, 2);
    }
    if (rg_was_released(&editor->input, "mouse_left"))
        rg_editor_use_asset(editor, file, rg_view_object_at(editor, editor->input.pointer), &place);
}

static void size_brush(RgEditor *editor) {
    int sign = rg_was_struck(&editor->input, "right_bracket") - rg_was_struck(&editor->input, "left_bracket");
    float *radius = &editor->view.sculpt.radius;
    if (sign && !rg_gui_is_typing())
        *radius = glm_clamp(roundf(*radius * powf(1.2F, (float)sign) * 100) / 100, RG_LEAST_BRUSH, RG_GREATEST_BRUSH);
}

static const char *hint_of(const RgEditor *editor) {
    if (editor->view.drag == RG_DRAG_LOOK)
        return "W A S D to fly, Q and E for down and up. Shift is faster, and the wheel sets the speed";
    if (rg_sculpt_is_active(editor)) return "Drag to sculpt. Shift swaps Raise and Lower, and [ and ] set the radius";
    return rg_doc_count(editor->doc) <= 1 ? "Add something from the GameObject menu, or drag a model in from Assets"
                                          : NULL;
}

void rg_scene_view(RgEditor *editor, RgGuiBox box) {
    RgSceneView *view = &editor->view;
    RgGuiItem item = rg_gui_canvas("Scene View", box);
    view->hovered = item.hovered;
    if (item.pressed) {
        view->drag = camera_drag(&editor->input);
        view->has_dragged = false;
    } else go_on_dragging(editor, item.held);
    rg_view_steer(editor);
    if (rg_sculpt_is_active(editor)) size_brush(editor);
    rg_view_animate(editor);

    rg_view_show_picture(editor, box);
    rg_view_show_paths(editor);
    rg_markers_show(editor);
    show_tools(editor, item.pressed && !view->drag);
    take_drop(editor);
    if (view->drag == RG_DRAG_SELECT && view->has_dragged) {
        rg_gui_fill(dragged_box(&editor->input), rg_faded(RG_THEME_ACCENT, 0.2F), 0);
        rg_gui_stroke(dragged_box(&editor->input), RG_THEME_PREFAB, 0, 1);
    }
    const char *hint = hint_of(editor);
    if (hint) rg_view_label((RgVec2){{box.x + RG_PAD, box.y + box.height - RG_ROW - RG_PAD}}, hint);
    view->last_pointer = editor->input.pointer;
}
