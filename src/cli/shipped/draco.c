// Draco's decoder is 0.6 MB, so it is a library that only the games that use it get, and this calls it.
#include <stdio.h>

#include "asset/gltf/draco_bridge.h"
#include "base/library.h"

static bool find(const char *name, void *function) {
    RgError err;
    bool found =
        rg_library_load("libredgem-draco.so", &name, 1, function, "for Draco meshes; export the game again", &err);
    if (!found) fprintf(stderr, "%s: %s\n", rg_severity_name(RG_PROBLEM), err.text);
    return found;
}

bool rg_draco_peek(const uint8_t *data, size_t size, RgDracoSize *out) {
    __typeof__(&rg_draco_peek) real;
    return find(__func__, &real) && real(data, size, out);
}

RgDraco *rg_draco_decode(const uint8_t *data, size_t size) {
    __typeof__(&rg_draco_decode) real;
    return find(__func__, &real) ? real(data, size) : NULL;
}

void rg_draco_free(RgDraco *draco) {
    __typeof__(&rg_draco_free) real;
    if (draco && find(__func__, &real)) real(draco);
}

RgDracoSize rg_draco_size(const RgDraco *draco) {
    __typeof__(&rg_draco_size) real;
    return find(__func__, &real) ? real(draco) : (RgDracoSize){0};
}

void rg_draco_copy_indices(const RgDraco *draco, uint32_t *out) {
    __typeof__(&rg_draco_copy_indices) real;
    if (find(__func__, &real)) real(draco, out);
}

bool rg_draco_copy_attribute(const RgDraco *draco, uint32_t id, uint32_t width, float *out) {
    __typeof__(&rg_draco_copy_attribute) real;
    return find(__func__, &real) && real(draco, id, width, out);
}
