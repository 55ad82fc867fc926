// A level is a scene that has the world to itself, with stand-ins for a camera or a sun that it lacks.
#include "world/instance/placing.h"
#include "world/skin.h"
#include "world/transform.h"

static RgObject *add_stand_in(RgWorld *world, const char *name, RgPoint position, RgVec3 forward) {
    RgObject *object = rg_object_add(world, name, 0);
    object->implicit = true;
    rg_transform_place(world, object->id, position, rg_quat_look(forward, rg_vec3(0, 1, 0)));
    return object;
}

static void add_framing_camera(RgWorld *world) {
    RgBox box = rg_box_empty();
    RgPoint origin = {0};
    for (uint32_t slot = 1; slot < world->links.count; slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (!object || !(object->mesh || object->has_terrain) || !object->active || !object->settings.visible) continue;
        if (rg_box_is_empty(box)) origin = rg_transform_position(world, object->id);
        box = rg_box_join(box, rg_object_bounds(world, object, origin));
    }
    float radius = glms_vec3_norm(rg_box_half_size(box));
    if (!(radius > 1e-6F && radius < 1e12F)) {
        box = (RgBox){0};
        radius = 1;
    }
    float field_of_view = glm_rad(40), distance = 1.05F * radius / sinf(field_of_view / 2);
    RgVec3 back = glms_vec3_normalize(rg_vec3(0.45F, 0.4F, 1));
    RgPoint eye = rg_point_add(origin, glms_vec3_muladds(back, distance, rg_box_center(box)));
    RgObject *camera = add_stand_in(world, "Default Camera", eye, glms_vec3_negate(back));
    camera->has_camera = true;
    camera->camera = (RgCamera){.field_of_view = field_of_view, .near = fminf(0.1F, radius / 10)};
    rg_cameras_add(world, camera->id);
}

static void add_sun(RgWorld *world) {
    RgObject *sun = add_stand_in(world, "Default Sun", (RgPoint){0}, rg_vec3(0.3F, -0.75F, -0.6F));
    sun->has_light = true;
    sun->light = (RgLight){.kind = RG_LIGHT_SUN, .color = {{1, 0.95F, 0.88F}}, .intensity = 2049}; // Blender's 3.
}

static bool is_lit(const RgWorld *world) {
    RG_EACH (slot, world->slots)
        if (slot->object.active && !slot->object.implicit &&
            (slot->object.has_light || slot->object.settings.environment))
            return true;
    return false;
}

void rg_level_refresh_stand_ins(RgWorld *world) {
    RgObjectId sun = {0};
    RG_EACH (slot, world->slots)
        if (slot->object.implicit && slot->object.has_light) sun = slot->object.id;
    if (!rg_world_camera(world).generation) add_framing_camera(world);
    if (is_lit(world)) rg_object_destroy(world, sun);
    else if (!sun.generation) add_sun(world);
}

static void note_bare_export(RgWorld *world, const RgPlan *plan) {
    RG_EACH (item, plan->items)
        if (json_object_size(item->props)) return;
    if (!rg_world_camera(world).generation && !is_lit(world) && !rg_plan_is_text(plan->path))
        rg_report(world->report, RG_NOTE, (RgWhere){.file = plan->path},
                  "has no camera, lights or custom properties, so it is shown with a framing camera and a default sun; "
                  "in Blender's glTF export, under Include, tick Custom Properties, Cameras and Punctual Lights");
}

void rg_world_empty(RgWorld *world) {
    rg_scatters_clear(world);
    while (world->instances.count) rg_instance_remove(world, world->instances.items[world->instances.count - 1]);
    for (uint32_t slot = world->links.count; slot--;) rg_object_destroy(world, rg_id_of(world, slot));
    rg_regions_clear(world);
}

bool rg_world_place_level(RgWorld *world, RgPlan *plan, RgError *err) {
    rg_world_empty(world);
    world->debug_lines.count = 0;
    rg_emitters_clear(world);
    rg_world_light_clear(world);
    world->level_serial++;
    rg_environment_load(world, NULL);
    if (!rg_instance_place(world, plan, RG_INSTANCE_LEVEL, (RgObjectId){0}, err)) return false;
    note_bare_export(world, plan);
    rg_level_refresh_stand_ins(world);
    return true;
}

uint32_t rg_world_level_serial(const RgWorld *world) {
    return world->level_serial;
}
