// Widgets over objects.
#include "ui/state.h"
#include "world/object.h"
#include "world/transform.h"

// Units. A widget farther out than this is not on any picture, and its numbers would lose their precision.
static const float farthest_spot = 20000;

// From the picture's middle. The lens fixes the picture's height, so the spot is the same at any width.
static bool project(const RgWorld *world, const RgObject *camera, RgPoint point, RgVec2 *spot) {
    RgPose eye = rg_transform_pose(world, camera->id);
    RgVec3 seen = glms_quat_rotatev(glms_quat_conjugate(eye.rotation), rg_point_sub(point, eye.position));
    const RgCamera *lens = &camera->camera;
    float half_height = lens->orthographic ? lens->half_height : -seen.z * tanf(lens->field_of_view / 2);
    if (seen.z >= 0 || half_height <= 0) return false;
    *spot = glms_vec2_scale((RgVec2){{seen.x, -seen.y}}, RG_UI_HEIGHT / 2.0F / half_height);
    return glms_vec2_norm(*spot) < farthest_spot;
}

static void follow(RgUi *ui, RgWidget *widget, const RgWorld *world, const RgObject *object) {
    const RgObject *camera = rg_object_get(world, rg_world_camera(world));
    RgPoint point = rg_point_add(rg_transform_position(world, object->id), rg_vec3(0, widget->lift, 0));
    RgVec2 spot = {{0, 0}};
    bool in_sight = camera && object->active && project(world, camera, point, &spot);
    if (!in_sight) spot = widget->spot;
    if (in_sight != widget->in_sight || !glms_vec2_eqv(spot, widget->spot)) rg_ui_touch(ui);
    widget->spot_before = widget->in_sight ? widget->spot : spot;
    widget->spot = spot;
    widget->in_sight = in_sight;
    ui->gliding |= !glms_vec2_eqv(spot, widget->spot_before);
}

void rg_ui_follow(RgUi *ui, const RgWorld *world) {
    ui->needs_drawing |= ui->gliding;
    ui->gliding = false;
    for (uint32_t i = ui->screen.children.count; i-- > 0;) {
        RgWidget *widget = ui->screen.children.items[i];
        if (!widget->over.generation) continue;
        const RgObject *object = rg_object_get(world, widget->over);
        if (object) follow(ui, widget, world, object);
        else rg_ui_remove(ui, widget->id);
    }
}
