// A JSON object of custom properties, given to a live object and to its material.
#include "fuzz.h"
#include "world/material.h"
#include "world/object.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_t *props = json_loadb((const char *)data, size, 0, NULL), *value;
    if (!props) return 0;
    fuzz_write_text("scene.json", "{\"root\": \"a\", \"objects\": {\"a\": {\"components\": [{\"type\": \"Mesh\", "
                                  "\"mesh\": \"cube\"}, {\"type\": \"Environment\"}]}}}");
    RgSim *sim = fuzz_start();
    RgObjectId id = rg_world_find(sim->world, "a");
    uint32_t material = rg_object_material(rg_object_get(sim->world, id), 0);
    const char *name;
    json_object_foreach (props, name, value) {
        rg_object_set_prop(sim->world, id, name, value, &(RgError){0});
        rg_material_set_prop(sim->world, material, name, value, &(RgError){0});
    }
    json_decref(props);
    fuzz_finish(sim);
    return 0;
}
