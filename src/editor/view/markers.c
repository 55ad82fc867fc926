// What the Scene view draws for things that have no mesh: icons, the reach of the selected ones, and the compass.
#include <string.h>

#include "editor/state.h"
#include "world/object.h"
#include "world/transform.h"

static const float marker_radius = 13, compass_radius = 30, tip_radius = 8; // Points.
static const float marker_reach = 8; // In distances of the camera from its pivot.
enum { MOST_MARKERS = 400, MOST_SHAPES = 32 };

const char *rg_object_icon(const RgObject *object) {
    static const char *const lights[] = {[RG_LIGHT_SUN] = "sun", [RG_LIGHT_POINT] = "light", [RG_LIGHT_SPOT] = "spot"};
    const RgObjectSettings *settings = &object->settings;
    if (object->has_light) return lights[object->light.kind];
    if (object->has_camera) return "camera";
    if (object->mesh || object->has_terrain) return NULL;
    return settings->particles         ? "particles"
           : settings->sound.name[0]   ? "sound"
           : settings->physics.trigger ? "collider"
           : settings->region.file[0]  ? "level"
                                       : NULL;
}

bool rg_marker_is_shown(const RgEditor *editor, const RgObject *object) {
    const char *icon = object && object->active && editor->preferences.icons ? rg_object_icon(object) : NULL;
    return icon && (editor->view.shows_colliders || strcmp(icon, "collider") != 0);
}

static bool locate(const RgEditor *editor, const RgObject *object, RgVec2 *point) {
    const RgSceneView *view = &editor->view;
    if (!rg_marker_is_shown(editor, object)) return false;
    RgPoint place = rg_transform_position(rg_editor_sim(editor)->world, object->id);
    float distance = glms_vec3_norm(rg_point_sub(place, view->eye.origin));
    return distance > 2 * view->eye.lens.near && distance < fmaxf(view->camera.distance * marker_reach, 60) &&
           rg_eye_project(&view->eye, place, point) && rg_holds(view->box, *point);
}

RgDocId rg_marker_at(const RgEditor *editor, RgVec2 point) {
    RgDocId found = 0;
    float nearest = marker_radius;
    RG_EACH (id, editor->view.marked) {
        RgVec2 at;
        if (!locate(editor, rg_editor_object(editor, *id), &at) || glms_vec2_distance(at, point) >= nearest) continue;
        nearest = glms_vec2_distance(at, point);
        found = *id;
    }
    return found;
}

static RgPoint local_place(const RgPose *pose, float x, float y, float z) {
    return rg_point_add(pose->position, glms_quat_rotatev(pose->rotation, rg_vec3(x, y, z)));
}

// From a rectangle at `depths[0]` ahead to one at `depths[1]`, each given by its half sizes.
static void draw_frustum(const RgEye *eye, const RgPose *pose, const RgVec2 halves[2], const float depths[2],
                         RgGuiColor color) {
    RgPoint corners[2][4];
    for (int i = 0; i < 8; i++)
        corners[i / 4][i % 4] = local_place(pose, halves[i / 4].x * ((i + 1) & 2 ? 1.0F : -1.0F),
                                            halves[i / 4].y * (i & 2 ? 1.0F : -1.0F), -depths[i / 4]);
    for (int i = 0; i < 4; i++) {
        rg_eye_draw_line(eye, corners[0][i], corners[1][i], color, 1.2F);
        for (int end = 0; end < 2; end++)
            rg_eye_draw_line(eye, corners[end][i], corners[end][(i + 1) % 4], color, 1.2F);
    }
}

static void draw_sphere(const RgEye *eye, RgPoint center, float radius, RgGuiColor color) {
    for (int i = 0; i < 3 && radius > 0; i++)
        rg_eye_draw_ring(eye, center, glms_vec3_scale(rg_vec3(i == 0, i == 1, i == 2), radius),
                         glms_vec3_scale(rg_vec3(i == 2, i == 0, i == 1), radius), color, 1.2F);
}

// A spot's cone, or a sun's rays.
static void draw_beam(const RgEye *eye, const RgPose *pose, const RgLight *light, float size) {
    static const RgGuiColor color = 0xffe9a0d0U;
    bool is_sun = light->kind == RG_LIGHT_SUN;
    float length = !is_sun && light->range > 0 ? light->range : size;
    float radius = length * (is_sun ? 0.12F : sinf(light->outer_angle)),
          depth = length * (is_sun ? 0.8F : cosf(light->outer_angle));
    for (int i = 0; i < 8; i++) {
        float x = radius * cosf(GLM_PI_4f * (float)i), y = radius * sinf(GLM_PI_4f * (float)i);
        rg_eye_draw_line(eye, is_sun ? local_place(pose, x, y, 0) : pose->position, local_place(pose, x, y, -depth),
                         color, 1.2F);
    }
    rg_eye_draw_ring(eye, local_place(pose, 0, 0, is_sun ? 0 : -depth),
                     glms_quat_rotatev(pose->rotation, rg_vec3(radius, 0, 0)),
                     glms_quat_rotatev(pose->rotation, rg_vec3(0, radius, 0)), color, 1.2F);
}

static void show_reach(const RgEditor *editor, const RgObject *object) {
    const RgEye *eye = &editor->view.eye;
    const RgObjectSettings *settings = &object->settings;
    RgPose pose = rg_transform_pose(rg_editor_sim(editor)->world, object->id);
    float size = 170 * rg_eye_meters_a_point(eye, pose.position);
    if (object->has_camera) {
        const RgCamera *lens = &object->camera;
        float half = lens->orthographic ? lens->half_height : size * tanf(lens->field_of_view / 2);
        RgVec2 end = {{half * eye->box.width / eye->box.height, half}};
        draw_frustum(eye, &pose, (RgVec2[]){lens->orthographic ? end : glms_vec2_zero(), end}, (float[]){0, size},
                     0xffffffc0U);
    }
    if (object->has_light && object->light.kind == RG_LIGHT_POINT)
        draw_sphere(eye, pose.position, object->light.range, 0xffe9a0b0U);
    else if (object->has_light) draw_beam(eye, &pose, &object->light, size);
    if (settings->sound.name[0]) draw_sphere(eye, pose.position, settings->sound.range, 0x9adcffb0U);
    if (settings->physics.trigger && !object->mesh) {
        RgVec2 half = {{pose.scale.x, pose.scale.y}};
        draw_frustum(eye, &pose, (RgVec2[]){half, half}, (float[]){-pose.scale.z, pose.scale.z}, RG_THEME_WARNING);
    }
    if (!settings->region.file[0]) return;
    RgVec2 half = {{settings->region.size / 2, settings->region.height / 2}};
    float length = settings->region.length > 0 ? settings->region.length : settings->region.size;
    draw_frustum(eye, &pose, (RgVec2[]){half, half}, (float[]){-length / 2, length / 2}, RG_THEME_PREFAB);
}

static void find_marked(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    if (view->marked_tree == rg_doc_tree_revision(editor->doc)) return;
    view->marked_tree = rg_doc_tree_revision(editor->doc);
    view->marked.count = 0;
    for (uint32_t i = 0; i < rg_doc_count(editor->doc); i++) {
        RgDocId id = rg_doc_at(editor->doc, i);
        const RgObject *object = rg_object_get(rg_doc_world(editor->doc), rg_doc_object(editor->doc, id));
        if (object && rg_object_icon(object)) RG_PUSH(view->marked, id);
    }
}

void rg_markers_show(RgEditor *editor) {
    find_marked(editor);
    int markers = 0, shapes = 0;
    rg_gui_push("Icons");
    RG_EACH (id, editor->view.marked) {
        const RgObject *object = rg_editor_object(editor, *id);
        bool selected = object && rg_selection_has(&editor->selection, *id);
        if (selected && shapes++ < MOST_SHAPES) show_reach(editor, object);
        RgVec2 point;
        if (!locate(editor, object, &point) || markers++ >= MOST_MARKERS) continue;
        point = (RgVec2){{roundf(point.x), roundf(point.y)}};
        rg_gui_circle(point, marker_radius, 0x15161aa8U, 0);
        if (selected) rg_gui_circle(point, marker_radius + 1, RG_THEME_OUTLINE, 2);
        rg_icon_draw(rg_object_icon(object), point, 16, object->has_light ? 0xffe08affU : RG_THEME_TEXT);
        rg_gui_note(object->name, rg_square_at(point, 2 * marker_radius));
    }
    rg_gui_pop();
}

typedef struct {
    int index; // X, Y, Z, and then their opposites.
    RgVec3 way;
    RgVec2 point;
    float depth;
} Tip;

static int by_depth(const void *a, const void *b) {
    return RG_COMPARE(((const Tip *)b)->depth, ((const Tip *)a)->depth);
}

static void draw_tip(const Tip *tip, RgVec2 middle, bool lit) {
    static const RgGuiColor colors[] = {RG_THEME_X, RG_THEME_Y, RG_THEME_Z};
    static const char *const names[] = {"X", "Y", "Z", "-X", "-Y", "-Z"};
    RgGuiColor color = colors[tip->index % 3];
    RgGuiBox box = rg_square_at(tip->point, 2 * tip_radius);
    if (tip->index < 3) rg_gui_lines((RgVec2[]){middle, tip->point}, 2, false, color, 2);
    rg_gui_circle(tip->point, tip->index < 3 ? tip_radius : tip_radius - 2,
                  lit ? RG_THEME_WHITE : rg_faded(color, tip->index < 3 ? 1 : 0.55F), 0);
    if (tip->index < 3) rg_gui_text(box, names[tip->index], RG_FONT_SMALL, RG_THEME_FRAME, RG_GUI_CENTER);
    rg_gui_note(names[tip->index], box);
}

bool rg_compass_show(RgEditor *editor, bool can_hover, bool pressed) {
    RgSceneView *view = &editor->view;
    float room = compass_radius + tip_radius + 4;
    RgVec2 middle = {{view->box.x + view->box.width - room - RG_PAD, view->box.y + room + RG_PAD}};
    bool hovered = can_hover && glms_vec2_distance(editor->input.pointer, middle) < room;
    Tip tips[6];
    for (int i = 0; i < 6; i++) {
        RgVec3 way = glms_vec3_scale(rg_vec3(i % 3 == 0, i % 3 == 1, i % 3 == 2), i < 3 ? 1 : -1);
        RgVec2 offset = {{glms_vec3_dot(way, view->eye.right), -glms_vec3_dot(way, view->eye.up)}};
        tips[i] =
            (Tip){i, way, glms_vec2_muladds(offset, compass_radius, middle), glms_vec3_dot(way, view->eye.forward)};
    }
    qsort(tips, RG_COUNT(tips), sizeof *tips, by_depth);
    const Tip *lit = NULL;
    for (int i = 0; i < 6 && hovered; i++)
        if (glms_vec2_distance(editor->input.pointer, tips[i].point) <= tip_radius + 2) lit = &tips[i];
    rg_gui_push("Compass");
    rg_gui_circle(middle, room, hovered ? 0x15161a90U : 0x15161a50U, 0);
    for (int i = 0; i < 6; i++) draw_tip(&tips[i], middle, lit == &tips[i]);
    rg_gui_pop();
    // The axis that it looks along already gives the view from the other side.
    if (lit && pressed) rg_camera_aim(&view->camera, lit->depth < -0.999F ? lit->way : glms_vec3_negate(lit->way));
    return hovered;
}
