#include "game/dump.h"

#include "asset/json.h"
#include "world/object.h"
#include "world/transform.h"

static json_t *number_list(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, isfinite(numbers[i]) ? json_real(numbers[i]) : json_null());
    return list;
}

static json_t *describe(const RgSim *sim, const RgObject *object) {
    RgPose pose = rg_transform_pose(sim->world, object->id);
    RgPoint at = pose.position;
    RgQuat turn = pose.rotation;
    return json_pack("{s:o?, s:o, s:o, s:o, s:o}", "name", json_string(object->name), "position",
                     number_list((double[]){at.x, at.y, at.z}, 3), "rotation",
                     number_list((double[]){turn.x, turn.y, turn.z, turn.w}, 4), "scale",
                     number_list((double[]){pose.scale.x, pose.scale.y, pose.scale.z}, 3), "props",
                     rg_script_read_props(sim->script, object->id));
}

bool rg_dump_write(const RgSim *sim, const char *path, RgError *err) {
    RgObjectIds all = {0};
    rg_world_list(sim->world, &all);
    json_t *objects = json_array(), *dump = json_pack("{s:o}", "objects", objects);
    RG_EACH (id, all) {
        const RgObject *object = rg_object_get(sim->world, *id);
        if (!object->implicit) json_array_append_new(objects, describe(sim, object));
    }
    bool ok = rg_json_write(dump, path, err);
    json_decref(dump);
    free(all.items);
    return ok;
}
