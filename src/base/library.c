#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

bool rg_library_load(const char *library, const char *const *names, size_t count, void *functions, const char *need,
                     RgError *err) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL), *found = handle;
    for (size_t i = 0; found && i < count; i++) {
        found = dlsym(handle, names[i]);
        memcpy((char *)functions + i * sizeof found, &found, sizeof found);
    }
    return found || rg_fail(err, (RgWhere){.file = library}, "is needed %s (%s)", need, dlerror());
}
