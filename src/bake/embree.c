#include "bake/embree.h"

#include <dlfcn.h>

bool rg_embree_open(RgEmbree *embree, RgError *err) {
    static const char name[] = "libembree3.so.3";
    *embree = (RgEmbree){0};
    // It is never closed: its thread pool does not survive that.
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    bool found = library;
#define FIND(function) found = found && (*(void **)&embree->function = dlsym(library, "rtc" #function));
    RG_EMBREE_FUNCTIONS(FIND)
    if (!found)
        return rg_fail(err, (RgWhere){.file = name},
                       "is needed for baking; install Embree 3 (Debian: libembree3-3): %s", dlerror());
    // A tree that several threads build may order faces that lie on each other differently from one run to the next.
    embree->device = embree->NewDevice("threads=1");
    return embree->device || rg_fail(err, (RgWhere){.file = name}, "does not run on this processor; bake on another");
}

void rg_embree_close(RgEmbree *embree) {
    if (embree->device) embree->ReleaseDevice(embree->device);
}
