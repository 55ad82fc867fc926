// Shows the regions near the Scene view's camera, baked light, and a sun for a part of a level. They are in the
// document's world to be seen and stood on, and are no part of the document.
#include <string.h>

#include "editor/state.h"
#include "game/baking.h"
#include "world/light_volumes.h"
#include "world/object.h"
#include "world/transform.h"

static const double kept_beyond = 1.3; // Times its distance, so that one at the edge does not come and go.

static void hide(RgEditor *editor, uint32_t index) {
    RgWorld *world = rg_doc_world(editor->doc);
    RgShownRegion *shown = &editor->view.regions.items[index];
    if (shown->instance) rg_instance_remove(world, shown->instance);
    rg_light_volume_remove(world, shown->light);
    free(shown->file);
    RG_SWAP_REMOVE(editor->view.regions, index);
    editor->view.scenery_revision++;
}

static void show(RgEditor *editor, const RgRegion *region) {
    RgWorld *world = rg_doc_world(editor->doc);
    const RgObject *object = rg_object_get(world, region->id);
    RgShownRegion shown = {region->id, rg_copy_text(object->settings.region.file),
                           rg_transform_pose(world, region->id)};
    RgModels known = {0};
    rg_world_models(world, &known);
    RgError err;
    char *path = rg_region_find_file(editor->game_folder, shown.file, rg_object_where(object), &err);
    RgPlan *plan = path ? rg_plan_load(&(RgPlanSource){.game = editor->game_folder, .path = path, .known = &known},
                                       &editor->report, &err)
                        : NULL;
    if (plan) shown.instance = rg_instance_place(world, plan, RG_INSTANCE_PART, shown.owner, &err);
    if (!shown.instance) rg_report_error(&editor->report, RG_PROBLEM, &err);
    RgBakedLight *light = shown.instance ? rg_scene_light_read(path, &editor->report) : NULL;
    if (light) shown.light = rg_light_volume_add(world, light, shown.pose.position, shown.pose.rotation);
    RG_PUSH(editor->view.regions, shown);
    editor->view.scenery_revision++;
    free(known.items);
    free(path);
}

// In shares of the distance at which it is shown. Only the level's own regions are.
static double remoteness(const RgEditor *editor, RgRegion *region) {
    if (!region || !rg_doc_id_of(editor->doc, region->id)) return INFINITY;
    rg_region_measure(rg_doc_world(editor->doc), region);
    const RgViewCamera *camera = &editor->view.camera;
    return region->usable
               ? rg_region_distance(region, camera->pivot) / fmaxf(region->distance, fminf(camera->distance, 2000))
               : INFINITY;
}

static bool is_stale(const RgEditor *editor, const RgShownRegion *shown, bool files_changed) {
    const RgWorld *world = rg_doc_world(editor->doc);
    if (remoteness(editor, rg_region_of(world, shown->owner)) > kept_beyond) return true;
    RgPose pose = rg_transform_pose(world, shown->owner);
    bool left_its_light = shown->light && (glms_vec3_norm(rg_point_sub(pose.position, shown->pose.position)) > 0 ||
                                           glms_quat_norm(glms_quat_sub(pose.rotation, shown->pose.rotation)) > 0);
    return left_its_light || strcmp(shown->file, rg_object_get(world, shown->owner)->settings.region.file) != 0 ||
           (files_changed && (!shown->instance || rg_stamped_files_changed(&shown->instance->plan->files, NULL)));
}

void rg_view_follow_regions(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    if (editor->in_gesture || rg_doc_playing(editor->doc)) return;
    for (uint32_t i = view->regions.count; i--;)
        if (is_stale(editor, &view->regions.items[i], view->regions_files != editor->files_revision)) hide(editor, i);
    view->regions_files = editor->files_revision;
    const RgRegion *nearest = NULL;
    double least = 1;
    RG_EACH (region, *rg_world_regions(rg_doc_world(editor->doc))) {
        RgObjectId id = (*region)->id;
        double distance = remoteness(editor, *region);
        RG_EACH (shown, view->regions)
            if (distance < least && rg_object_same(shown->owner, id)) distance = INFINITY;
        if (distance < least) nearest = *region;
        least = fmin(least, distance);
    }
    if (nearest) show(editor, nearest);
}

// A region or a prefab is lit by a level's sun, so while it is open alone one stands in for that.
void rg_view_follow_sun(RgEditor *editor) {
    RgSceneView *view = &editor->view;
    RgWorld *world = rg_doc_world(editor->doc);
    if (!editor->edits_part || view->sun_tree == rg_doc_tree_revision(editor->doc) + 1) return;
    view->sun_tree = rg_doc_tree_revision(editor->doc) + 1;
    bool has_sun = false, has_lamp = false; // With no light at all, the engine adds a sun itself.
    for (uint32_t i = 0; i < rg_doc_count(editor->doc); i++) {
        const RgLight *light = rg_doc_item(editor->doc, rg_doc_at(editor->doc, i))->light;
        has_sun |= light && light->kind == RG_LIGHT_SUN;
        has_lamp |= light != NULL;
    }
    if (has_sun || !has_lamp) rg_object_destroy(world, view->sun);
    if (has_sun || !has_lamp || rg_object_exists(world, view->sun)) return;
    view->sun = rg_object_create(world, "", (RgObjectId){0}, &(RgError){0});
    if (!view->sun.generation) return;
    RgObject *sun = rg_object_edit(world, view->sun, RG_CHANGE_LOOK);
    sun->has_light = true;
    sun->light = (RgLight){.kind = RG_LIGHT_SUN, .color = {{1, 0.96F, 0.9F}}, .intensity = 3 / RG_PHYSICAL_LIGHT_SCALE};
    sun->light_scale = RG_PHYSICAL_LIGHT_SCALE;
    rg_transform_set_rotation(world, view->sun, rg_quat_from_degrees(rg_vec3(-50, -30, 0)));
    view->scenery_revision++;
}

void rg_view_load_light(RgEditor *editor) {
    RgSim *sim = rg_doc_sim(editor->doc);
    rg_level_light_load(sim->world, rg_doc_path(editor->doc), false, &sim->level_light);
    for (uint32_t i = editor->view.regions.count; i--;) hide(editor, i);
    editor->view.scenery_revision++;
}
