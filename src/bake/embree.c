#include "bake/embree.h"

#include "base/library.h"

bool rg_embree_open(RgEmbree *embree, RgError *err) {
    static const char name[] = "libembree3.so.3";
#define NAME(function) "rtc" #function,
    static const char *const functions[] = {RG_EMBREE_FUNCTIONS(NAME)};
    *embree = (RgEmbree){0};
    if (!rg_library_load(name, functions, RG_COUNT(functions), embree,
                         "for baking; install Embree 3 (Debian: libembree3-3)", err))
        return false;
    // A tree that several threads build may order faces that lie on each other differently from one run to the next.
    embree->device = embree->NewDevice("threads=1");
    return embree->device || rg_fail(err, (RgWhere){.file = name}, "does not run on this processor; bake on another");
}

void rg_embree_close(RgEmbree *embree) {
    if (embree->device) embree->ReleaseDevice(embree->device);
}
