// Turns the drag of a handle into poses. Each frame works from the poses at its start, so no error builds up.
#include "editor/state.h"
#include "world/transform.h"

static const float degrees_a_point = 0.6F, least_factor = 0.01F;

typedef struct {
    RgVec3 shift;
    RgQuat turn;
    RgVec3 factors; // Along the gizmo's axes.
} Change;

static bool is_arrow(RgHandle handle) {
    return handle <= RG_HANDLE_Z;
}

// Where the pointer is on the handle's line or plane.
static bool locate(const RgEye *eye, const RgGizmo *gizmo, RgVec2 pointer, RgPoint *place) {
    RgVec3 axis = rg_gizmo_axis(eye, &gizmo->start, gizmo->handle), normal = axis;
    if (is_arrow(gizmo->handle))
        normal =
            glms_vec3_normalize(glms_vec3_cross(axis, glms_vec3_cross(rg_eye_toward(eye, gizmo->start.center), axis)));
    if (!rg_ray_meets_plane(rg_eye_ray(eye, pointer), gizmo->start.center, normal, place)) return false;
    float along = glms_vec3_dot(rg_point_sub(*place, gizmo->start.center), axis);
    if (is_arrow(gizmo->handle)) *place = rg_point_add(gizmo->start.center, glms_vec3_scale(axis, along));
    return true;
}

void rg_gizmo_grab(RgEditor *editor, const RgGizmoFrame *frame, RgHandle handle, RgPoint place) {
    RgSceneView *view = &editor->view;
    RgGizmo *gizmo = &view->gizmo;
    *gizmo = (RgGizmo){handle, *frame, place, .grabbed = gizmo->grabbed};
    gizmo->grabbed.count = 0;
    RG_EACH (id, editor->selection.ids) {
        const RgObject *object = rg_editor_object(editor, *id);
        if (object && !rg_selection_has_ancestor(&editor->selection, editor->doc, *id))
            RG_PUSH(gizmo->grabbed, (RgGrabbed){*id, rg_transform_pose(rg_editor_sim(editor)->world, object->id)});
    }
    if (view->tool != RG_TOOL_ROTATE) {
        locate(&view->eye, gizmo, editor->input.pointer, &gizmo->grip);
        return;
    }
    RgVec3 forward = glms_vec3_cross(rg_gizmo_axis(&view->eye, frame, handle), rg_point_sub(place, frame->center));
    RgVec2 from, to;
    rg_eye_project(&view->eye, place, &from);
    rg_eye_project(&view->eye, rg_point_add(place, glms_vec3_scale(forward, 0.05F)), &to);
    gizmo->tangent = glms_vec2_normalize(glms_vec2_sub(to, from));
}

// With no step it still rounds, to a tenth of `grain` or so, since nobody aims at 1.2999731.
static double snapped(double value, float step, float grain) {
    double unit = step > 0 ? step : pow(10, floor(log10((double)grain)));
    return round(value / unit) * unit;
}

static float step_of(const RgEditor *editor, float step) {
    return editor->preferences.snap != editor->input.ctrl ? step : 0;
}

static bool is_left_behind(void *editor, const RgObject *object) {
    const RgEditor *owner = editor;
    RgDocId id = rg_editor_id_of(owner, object->id);
    return !rg_selection_has(&owner->selection, id) && !rg_selection_has_ancestor(&owner->selection, owner->doc, id);
}

static bool rest_on_surface(RgEditor *editor, Change *change) {
    RgGizmo *gizmo = &editor->view.gizmo;
    RgGizmoFrame now;
    RgPick pick;
    RgRay ray = rg_eye_ray(&editor->view.eye, editor->input.pointer);
    if (!rg_gizmo_frame(editor, &now) ||
        !rg_world_pick_among(rg_editor_sim(editor)->world, editor->view.faces, ray, is_left_behind, editor, &pick))
        return false;
    RgBox box = rg_view_selection_bounds(editor, now.center);
    float below = rg_box_is_empty(box) ? 0 : box.min.y;
    change->shift = rg_point_sub(rg_point_add(pick.point, rg_vec3(0, -below, 0)), gizmo->start.center);
    gizmo->reading[0] = 0;
    return true;
}

static bool find_shift(RgEditor *editor, Change *change) {
    RgGizmo *gizmo = &editor->view.gizmo;
    if (gizmo->handle == RG_HANDLE_MIDDLE && editor->input.shift) return rest_on_surface(editor, change);
    RgPoint place;
    if (!locate(&editor->view.eye, gizmo, editor->input.pointer, &place)) return false;
    const double start[] = {gizmo->start.center.x, gizmo->start.center.y, gizmo->start.center.z};
    float step = step_of(editor, editor->preferences.move_step), grain = gizmo->start.size / RG_GIZMO_POINTS;
    for (int i = 0; i < 3; i++) {
        bool is_named = (int)(gizmo->handle - RG_HANDLE_X) % 3 == i;
        if (gizmo->handle != RG_HANDLE_MIDDLE && is_named != is_arrow(gizmo->handle)) continue;
        // Along the world's axes it lands on the grid; along its own it goes by whole steps.
        double from = editor->preferences.local ? 0 : start[i];
        double to = snapped(from + glms_vec3_dot(rg_point_sub(place, gizmo->grip), gizmo->start.axes[i]), step, grain);
        change->shift = glms_vec3_muladds(gizmo->start.axes[i], (float)(to - from), change->shift);
    }
    snprintf(gizmo->reading, sizeof gizmo->reading, "%.4g m", glms_vec3_norm(change->shift));
    return true;
}

static void find_turn(RgEditor *editor, Change *change) {
    RgGizmo *gizmo = &editor->view.gizmo;
    float travel = glms_vec2_dot(glms_vec2_sub(editor->input.pointer, editor->input.pressed_at), gizmo->tangent);
    gizmo->degrees = (float)snapped(travel * degrees_a_point, step_of(editor, editor->preferences.turn_step), 0.5F);
    change->turn = glms_quatv(glm_rad(gizmo->degrees), rg_gizmo_axis(&editor->view.eye, &gizmo->start, gizmo->handle));
    snprintf(gizmo->reading, sizeof gizmo->reading, "%.4g°", gizmo->degrees);
}

static bool find_factors(RgEditor *editor, Change *change) {
    RgGizmo *gizmo = &editor->view.gizmo;
    RgVec2 travel = glms_vec2_sub(editor->input.pointer, editor->input.pressed_at);
    float factor = exp2f((travel.x - travel.y) / RG_GIZMO_POINTS);
    RgPoint place;
    if (is_arrow(gizmo->handle)) {
        if (!locate(&editor->view.eye, gizmo, editor->input.pointer, &place)) return false;
        RgVec3 axis = rg_gizmo_axis(&editor->view.eye, &gizmo->start, gizmo->handle);
        factor = 1 + glms_vec3_dot(rg_point_sub(place, gizmo->grip), axis) / gizmo->start.size;
    }
    float step = step_of(editor, editor->preferences.scale_step);
    factor = fmaxf(1 + (float)snapped(factor - 1, step, 0.02F), step > 0 ? fminf(step, 1) : least_factor);
    for (int i = 0; i < 3; i++)
        if (!is_arrow(gizmo->handle) || (int)gizmo->handle == RG_HANDLE_X + i) change->factors.raw[i] = factor;
    snprintf(gizmo->reading, sizeof gizmo->reading, "× %.4g", factor);
    return true;
}

// So that a place that is 1.3 but for the error of floats is written as that.
static RgPoint tidied(RgPoint place, RgPoint was) {
    return rg_point(place.x == was.x ? was.x : round(place.x * 1e5) / 1e5,
                    place.y == was.y ? was.y : round(place.y * 1e5) / 1e5,
                    place.z == was.z ? was.z : round(place.z * 1e5) / 1e5);
}

// During play, whatever the tool does not change stays as the document has it.
static bool apply(RgEditor *editor, const RgGrabbed *grabbed, const Change *change, RgError *err) {
    const RgGizmo *gizmo = &editor->view.gizmo;
    if (!rg_doc_exists(editor->doc, grabbed->id)) return true;
    RgPose pose = rg_transform_pose(rg_doc_world(editor->doc), rg_doc_object(editor->doc, grabbed->id));
    RgVec3 offset = rg_point_sub(grabbed->pose.position, gizmo->start.center), shift = change->shift;
    if (editor->view.tool == RG_TOOL_ROTATE) {
        pose.rotation = glms_quat_mul(change->turn, grabbed->pose.rotation);
        shift = glms_vec3_sub(glms_quat_rotatev(change->turn, offset), offset);
    } else if (editor->view.tool == RG_TOOL_SCALE) {
        pose.scale = glms_vec3_mul(grabbed->pose.scale, change->factors);
        for (int i = 0; i < 3; i++)
            shift =
                glms_vec3_muladds(gizmo->start.axes[i],
                                  glms_vec3_dot(offset, gizmo->start.axes[i]) * (change->factors.raw[i] - 1), shift);
    }
    if (editor->view.tool == RG_TOOL_MOVE || glms_vec3_norm2(offset) > 0)
        pose.position = tidied(rg_point_add(grabbed->pose.position, shift), grabbed->pose.position);
    return rg_doc_set_world_pose(editor->doc, grabbed->id, &pose, err);
}

void rg_gizmo_drag(RgEditor *editor) {
    static const char *const names[] = {"Move", "Rotate", "Scale"};
    RgTool tool = editor->view.tool;
    Change change = {glms_vec3_zero(), glms_quat_identity(), glms_vec3_one()};
    if (tool == RG_TOOL_ROTATE) find_turn(editor, &change);
    else if (!(tool == RG_TOOL_MOVE ? find_shift : find_factors)(editor, &change)) return;
    rg_editor_gesture(editor, names[tool]);
    RgError err;
    RG_EACH (grabbed, editor->view.gizmo.grabbed)
        if (!rg_editor_check(editor, apply(editor, grabbed, &change, &err), &err)) break;
}
