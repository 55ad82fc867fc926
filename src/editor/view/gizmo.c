// Draws the gizmo, and finds the handle under the pointer. Each handle is laid out twice: once to measure how near
// the pointer is, and once to draw it.
#include "editor/state.h"
#include "world/transform.h"

static const float reach = 8; // Points from a handle within which the pointer is on it.
static const RgGuiColor axis_colors[] = {RG_THEME_X, RG_THEME_Y, RG_THEME_Z}, lit_color = 0xffe066ffU;
static const char *const handle_names[] = {"", "X", "Y", "Z", "YZ", "ZX", "XY", "Middle"};
enum { RING_PIECES = 64 };

typedef struct {
    const RgEye *eye;
    const RgGizmoFrame *frame;
    RgVec2 pointer, middle;
    bool draws;
    RgHandle lit, only; // `only` is none unless one is being dragged.
    float nearest;
    RgPoint nearest_place;
} Pass;

bool rg_gizmo_frame(const RgEditor *editor, RgGizmoFrame *frame) {
    const RgWorld *world = rg_editor_sim(editor)->world;
    const RgObject *active = rg_editor_object(editor, rg_selection_active(&editor->selection));
    if (!active || rg_sculpt_is_active(editor)) return false;
    RgPose pose = rg_transform_pose(world, active->id);
    RgBox box = rg_box_empty();
    RG_EACH (id, editor->selection.ids) {
        const RgObject *object = rg_editor_object(editor, *id);
        if (object) box = rg_box_add(box, rg_point_sub(rg_transform_position(world, object->id), pose.position));
    }
    frame->center = rg_point_add(pose.position, rg_box_center(box));
    frame->size = RG_GIZMO_POINTS * rg_eye_meters_a_point(&editor->view.eye, frame->center);
    // A scale has no axes but the object's.
    bool local = editor->preferences.local || editor->view.tool == RG_TOOL_SCALE;
    for (int i = 0; i < 3; i++)
        frame->axes[i] =
            glms_quat_rotatev(local ? pose.rotation : glms_quat_identity(), rg_vec3(i == 0, i == 1, i == 2));
    return rg_eye_project(&editor->view.eye, frame->center, &(RgVec2){0});
}

RgVec3 rg_gizmo_axis(const RgEye *eye, const RgGizmoFrame *frame, RgHandle handle) {
    return handle == RG_HANDLE_MIDDLE ? glms_vec3_negate(rg_eye_toward(eye, frame->center))
                                      : frame->axes[(handle - RG_HANDLE_X) % 3];
}

static RgPoint place_at(const Pass *pass, RgVec3 offset) {
    return rg_point_add(pass->frame->center, glms_vec3_scale(offset, pass->frame->size));
}

static RgVec2 point_at(const Pass *pass, RgVec3 offset) {
    RgVec2 point;
    rg_eye_project(pass->eye, place_at(pass, offset), &point);
    return point;
}

static float facing(const Pass *pass, RgVec3 direction) {
    return -glms_vec3_dot(direction, rg_eye_toward(pass->eye, pass->frame->center));
}

static float distance_to_line(RgVec2 point, RgVec2 a, RgVec2 b) {
    RgVec2 along = glms_vec2_sub(b, a);
    float share = glms_vec2_dot(glms_vec2_sub(point, a), along) / fmaxf(glms_vec2_norm2(along), 1e-6F);
    return glms_vec2_distance(point, glms_vec2_muladds(along, glm_clamp_zo(share), a));
}

static void offer(Pass *pass, RgHandle handle, float distance, RgVec3 offset) {
    if (pass->draws || distance >= pass->nearest) return;
    pass->nearest = distance;
    pass->nearest_place = place_at(pass, offset);
    pass->lit = handle;
}

// Gives 0 if the handle is not to be drawn now.
static RgGuiColor color_of(const Pass *pass, RgHandle handle, RgVec2 grip) {
    if (!pass->draws || (pass->only && pass->only != handle)) return 0;
    rg_gui_note(handle_names[handle], rg_square_at(grip, 2));
    if (handle == pass->lit) return lit_color;
    return handle == RG_HANDLE_MIDDLE ? 0xffffffe0U : axis_colors[(handle - RG_HANDLE_X) % 3];
}

// A dark edge keeps it visible on any background.
static void draw_edged(const RgVec2 *points, int count, bool closed, RgGuiColor color, float width) {
    rg_gui_lines(points, count, closed, 0x00000070U, width + 2);
    rg_gui_lines(points, count, closed, color, width);
}

static void arrow(Pass *pass, int axis, RgTool tool) {
    RgVec3 direction = pass->frame->axes[axis];
    if (fabsf(facing(pass, direction)) > 0.985F) return;
    RgVec2 tip = point_at(pass, direction), along = glms_vec2_normalize(glms_vec2_sub(tip, pass->middle));
    RgVec2 shaft[] = {glms_vec2_muladds(along, 10, pass->middle), tip}, aside = {{-along.y, along.x}};
    offer(pass, RG_HANDLE_X + axis, distance_to_line(pass->pointer, shaft[0], glms_vec2_muladds(along, 12, tip)),
          direction);
    RgGuiColor color = color_of(pass, RG_HANDLE_X + axis, tip);
    if (!color) return;
    draw_edged(shaft, 2, false, color, 2.5F);
    if (tool == RG_TOOL_SCALE) {
        rg_gui_fill(rg_square_at(tip, 14), 0x00000048U, 3);
        rg_gui_fill(rg_square_at(tip, 12), color, 2);
        return;
    }
    RgVec2 base = glms_vec2_muladds(along, -2, tip);
    RgVec2 head[] = {glms_vec2_muladds(along, 16, tip), glms_vec2_muladds(aside, 6.5F, base),
                     glms_vec2_muladds(aside, -6.5F, base)};
    rg_gui_lines(head, 3, true, 0x00000070U, 2);
    rg_gui_polygon(head, 3, color);
}

static void plane(Pass *pass, int axis) {
    static const float near = 0.24F, far = 0.48F;
    if (fabsf(facing(pass, pass->frame->axes[axis])) < 0.15F) return;
    RgVec3 u = pass->frame->axes[(axis + 1) % 3], v = pass->frame->axes[(axis + 2) % 3];
    RgVec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = point_at(
            pass, glms_vec3_muladds(u, i == 1 || i == 2 ? far : near, glms_vec3_scale(v, i >= 2 ? far : near)));
    int sides = 0;
    for (int i = 0; i < 4; i++)
        sides += glms_vec2_cross(glms_vec2_sub(corners[(i + 1) % 4], corners[i]),
                                 glms_vec2_sub(pass->pointer, corners[i])) > 0;
    if (sides % 4 == 0) offer(pass, RG_HANDLE_PLANE_X + axis, reach / 3, glms_vec3_zero());
    RgGuiColor color = color_of(pass, RG_HANDLE_PLANE_X + axis, glms_vec2_lerp(corners[0], corners[2], 0.5F));
    if (!color) return;
    rg_gui_polygon(corners, 4, rg_faded(color, 0.4F));
    draw_edged(corners, 4, true, color, 1.5F);
}

static void knob(Pass *pass, RgTool tool) {
    if (glms_vec2_distance(pass->pointer, pass->middle) < reach + 2) offer(pass, RG_HANDLE_MIDDLE, 0, glms_vec3_zero());
    RgGuiColor color = color_of(pass, RG_HANDLE_MIDDLE, pass->middle);
    if (!color) return;
    float rounding = tool == RG_TOOL_SCALE ? 2 : 7;
    rg_gui_fill(rg_square_at(pass->middle, 14), 0x00000060U, rounding);
    rg_gui_fill(rg_square_at(pass->middle, 11), color, rounding);
}

// Only the half toward the eye, unless the ring is seen from its axis or is being dragged.
static void ring(Pass *pass, RgHandle handle, float radius) {
    RgVec3 axis = rg_gizmo_axis(pass->eye, pass->frame, handle),
           toward = rg_gizmo_axis(pass->eye, pass->frame, RG_HANDLE_MIDDLE);
    bool square_on = fabsf(facing(pass, axis)) > 0.97F, whole = square_on || pass->only;
    RgVec3 u = glms_vec3_normalize(glms_vec3_cross(square_on ? pass->eye->up : toward, axis)),
           v = glms_vec3_cross(axis, u);
    RgVec2 points[RING_PIECES];
    for (int i = 0; i < RING_PIECES; i++) {
        float angle = GLM_PIf * (float)i * (whole ? 2.0F / RING_PIECES : 1.0F / (RING_PIECES - 1));
        RgVec3 offset = glms_vec3_muladds(v, radius * sinf(angle), glms_vec3_scale(u, radius * cosf(angle)));
        points[i] = point_at(pass, offset);
        offer(pass, handle, distance_to_line(pass->pointer, points[i - (i > 0)], points[i]), offset);
    }
    RgGuiColor color = color_of(pass, handle, points[RING_PIECES * 3 / 8]);
    if (color) draw_edged(points, RING_PIECES, whole, color, handle == RG_HANDLE_MIDDLE ? 1.5F : 2.5F);
}

static void lay_out(Pass *pass, RgTool tool) {
    if (tool == RG_TOOL_ROTATE) {
        if (pass->draws && !pass->only) rg_gui_circle(pass->middle, RG_GIZMO_POINTS * 0.9F, 0x00000020U, 0);
        for (int axis = 0; axis < 3; axis++) ring(pass, RG_HANDLE_X + axis, 0.9F);
        ring(pass, RG_HANDLE_MIDDLE, 1.06F);
        return;
    }
    for (int axis = 0; axis < 3 && tool == RG_TOOL_MOVE; axis++) plane(pass, axis);
    for (int axis = 0; axis < 3; axis++) arrow(pass, axis, tool);
    knob(pass, tool);
}

// The slice of the ring that has been turned through.
static void show_turn(const Pass *pass, const RgGizmo *gizmo) {
    RgVec3 axis = rg_gizmo_axis(pass->eye, pass->frame, gizmo->handle);
    RgVec3 spoke = glms_vec3_divs(rg_point_sub(gizmo->grip, gizmo->start.center), gizmo->start.size);
    float turn = glm_rad(fmodf(gizmo->degrees, 360));
    for (int half = 0; half < 2; half++) { // Each is convex.
        RgVec2 fan[RING_PIECES / 2] = {pass->middle};
        for (int i = 1; i < RING_PIECES / 2; i++) {
            float share = ((float)half + (float)(i - 1) / (RING_PIECES / 2.0F - 2)) / 2;
            fan[i] = point_at(pass, glms_vec3_rotate(spoke, turn * share, axis));
        }
        rg_gui_polygon(fan, RING_PIECES / 2, rg_faded(lit_color, 0.3F));
    }
}

RgHandle rg_gizmo_show(const RgEditor *editor, const RgGizmoFrame *frame, bool can_hover, RgPoint *place) {
    const RgSceneView *view = &editor->view;
    RgHandle held = view->drag == RG_DRAG_GIZMO ? view->gizmo.handle : RG_HANDLE_NONE;
    Pass pass = {&view->eye, frame, editor->input.pointer, .lit = held, .only = held, .nearest = reach};
    rg_eye_project(&view->eye, frame->center, &pass.middle);
    if (can_hover) lay_out(&pass, view->tool);
    if (held && view->tool == RG_TOOL_ROTATE) show_turn(&pass, &view->gizmo);
    if (held && view->tool == RG_TOOL_MOVE)
        rg_eye_draw_line(&view->eye, view->gizmo.start.center, frame->center, 0xffffffb0U, 1);
    pass.draws = true;
    rg_gui_push("Gizmo");
    lay_out(&pass, view->tool);
    rg_gui_pop();
    if (held && view->gizmo.reading[0])
        rg_view_label(glms_vec2_add(pass.pointer, (RgVec2){{18, 18}}), view->gizmo.reading);
    *place = pass.nearest_place;
    return pass.lit;
}
