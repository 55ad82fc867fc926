// Moves the Scene view's camera, and finds places in front of it.
#include "editor/state.h"
#include "world/object.h"
#include "world/region.h"
#include "world/transform.h"

static const float orbit_degrees = 0.35F, look_degrees = 0.18F; // For each point that the pointer moves.
static const float usual_distance = 12, small_radius = 2;       // Meters. The second frames what has no size.

static void fly(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    const struct {
        const char *key;
        RgVec3 way;
        float sign;
    } keys[] = {{"w", view->eye.forward, 1}, {"s", view->eye.forward, -1}, {"d", view->eye.right, 1},
                {"a", view->eye.right, -1},  {"e", {{0, 1, 0}}, 1},        {"q", {{0, 1, 0}}, -1}};
    RgVec3 way = glms_vec3_zero();
    for (size_t i = 0; i < RG_COUNT(keys); i++)
        if (rg_buttons_has(&editor->input.places.down, rg_button_find(keys[i].key)))
            way = glms_vec3_muladds(keys[i].way, keys[i].sign, way);
    view->fly_speed = glm_clamp(view->fly_speed * powf(1.25F, editor->input.wheel), 0.02F, 50);
    float speed = fmaxf(view->camera.distance * 0.7F, 2) * view->fly_speed * (editor->input.shift ? 3.0F : 1.0F);
    view->camera.pivot = rg_point_add(view->camera.pivot, glms_vec3_scale(way, speed * editor->input.seconds));
}

void rg_view_steer(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    RgViewCamera *camera = &view->camera;
    RgVec2 moved = glms_vec2_sub(editor->input.pointer, view->last_pointer);
    if (view->drag == RG_DRAG_ORBIT) rg_camera_orbit(camera, glms_vec2_scale(moved, orbit_degrees));
    if (view->drag == RG_DRAG_PAN) {
        RgVec3 way = glms_vec3_muladds(view->eye.up, moved.y, glms_vec3_scale(view->eye.right, -moved.x));
        camera->pivot =
            rg_point_add(camera->pivot, glms_vec3_scale(way, rg_eye_meters_a_point(&view->eye, camera->pivot)));
    }
    if (view->drag == RG_DRAG_LOOK) {
        rg_camera_look(camera, glms_vec2_scale(editor->input.moved, look_degrees));
        fly(editor);
    } else if (view->hovered && view->drag != RG_DRAG_GIZMO) rg_camera_zoom(camera, editor->input.wheel);
    view->eye = rg_eye_of(camera, view->box);
}

RgBox rg_view_selection_bounds(const RgEditor *editor, RgPoint origin) {
    const RgWorld *world = rg_editor_sim(editor)->world;
    RgBox box = rg_box_empty();
    RG_EACH (id, editor->selection.ids) {
        const RgObject *root = rg_editor_object(editor, *id);
        if (!root || rg_selection_has_ancestor(&editor->selection, editor->doc, *id)) continue;
        for (RgObjectId at = root->id; at.generation; at = rg_object_next_under(world, root->id, at))
            box = rg_box_join(box, rg_view_bounds(world, rg_object_get(world, at), origin));
    }
    return box;
}

static bool frame_box(RgViewCamera *camera, RgBox box, RgPoint origin) {
    if (rg_box_is_empty(box)) return false;
    // A small thing gets room around it. A landscape is flat, and would be lost in that much.
    float radius = glms_vec3_norm(rg_box_half_size(box)), room = glm_lerp(2, 0.75F, glm_clamp_zo(radius / 30));
    rg_camera_frame(camera, rg_point_add(origin, rg_box_center(box)), radius > 0 ? radius * room : small_radius);
    return true;
}

RgBox rg_view_world_bounds(const RgWorld *world, RgPoint origin) {
    RgBox box = rg_box_empty();
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (object && object->active) box = rg_box_join(box, rg_view_bounds(world, object, origin));
    }
    return box;
}

static void frame_level(RgEditor *editor) {
    RgViewCamera *camera = &editor->view.camera;
    frame_box(camera, rg_view_world_bounds(rg_editor_sim(editor)->world, camera->pivot), camera->pivot);
}

void rg_view_frame_selection(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    const RgWorld *world = rg_editor_sim(editor)->world;
    RgPoint origin = view->camera.pivot;
    RgBox box = rg_view_selection_bounds(editor, origin);
    bool is_whole = !rg_box_is_empty(box) && editor->selection.ids.count == 1;
    RG_EACH (id, editor->selection.ids) {
        const RgObject *object = rg_editor_object(editor, *id);
        if (object && !is_whole) box = rg_box_add(box, rg_point_sub(rg_transform_position(world, object->id), origin));
    }
    if (!frame_box(&view->camera, box, origin)) frame_level(editor);
    view->eye = rg_eye_of(&view->camera, view->box);
    editor->shows_game = false;
}

void rg_view_aim_at_level(RgEditor *editor) {
    RgViewCamera *camera = &editor->view.camera;
    const RgWorld *world = rg_doc_world(editor->doc);
    const RgObject *own = rg_object_get(world, rg_world_camera(world));
    *camera = (RgViewCamera){.yaw = 30, .pitch = -28, .distance = usual_distance};
    // A camera at the origin is one that a script places.
    if (own && !own->implicit && !own->camera.orthographic &&
        glms_vec3_norm(rg_point_sub(rg_transform_position(world, own->id), camera->pivot)) > 0) {
        RgRay ray = rg_camera_ray(world, own, 0, 0);
        RgPick pick;
        if (rg_world_pick_among(world, editor->view.faces, ray, NULL, NULL, &pick))
            camera->distance = glm_clamp((float)pick.distance, 2, 60);
        camera->pivot = rg_point_add(ray.from, glms_vec3_scale(ray.direction, camera->distance));
        rg_camera_aim(camera, ray.direction);
    } else if (rg_world_regions(world)->count) camera->distance = 2 * usual_distance;
    else frame_level(editor);
    editor->view.eye = rg_eye_of(camera, editor->view.box);
}

void rg_view_align_selection(RgEditor *editor) {
    const RgEye *eye = &editor->view.eye;
    RgError err;
    rg_doc_begin(editor->doc, "Align With View");
    RG_EACH (id, editor->selection.ids) {
        if (rg_selection_has_ancestor(&editor->selection, editor->doc, *id)) continue;
        RgPose pose = rg_transform_pose(rg_doc_world(editor->doc), rg_doc_object(editor->doc, *id));
        pose.position = eye->origin;
        pose.rotation = rg_quat_look(eye->forward, eye->up);
        rg_editor_check(editor, rg_doc_set_world_pose(editor->doc, *id, &pose, &err), &err);
    }
    rg_doc_end(editor->doc);
}

static RgPoint rounded(RgPoint place, double parts_a_meter) {
    return rg_point(round(place.x * parts_a_meter) / parts_a_meter + 0.0, round(place.y * 1000) / 1000 + 0.0,
                    round(place.z * parts_a_meter) / parts_a_meter + 0.0);
}

RgPoint rg_view_place_at(const RgEditor *editor, RgVec2 point) {
    const RgSceneView *view = &editor->view;
    RgRay ray = rg_eye_ray(&view->eye, point);
    float to_pivot = glms_vec3_norm(rg_point_sub(view->camera.pivot, ray.from));
    RgPick pick;
    RgPoint place;
    if (rg_world_pick_among(rg_editor_sim(editor)->world, editor->view.faces, ray, NULL, NULL, &pick))
        place = pick.point;
    else if (!rg_ray_meets_plane(ray, rg_point(0, 0, 0), rg_vec3(0, 1, 0), &place) ||
             glms_vec3_norm(rg_point_sub(place, ray.from)) > 8 * to_pivot)
        place = rg_point_add(ray.from, glms_vec3_scale(ray.direction, to_pivot));
    return rounded(place, editor->preferences.snap ? 1 / editor->preferences.move_step : 100);
}

RgPoint rg_view_free_place(const RgEditor *editor) {
    return rg_view_place_at(editor, rg_middle(editor->view.box));
}
