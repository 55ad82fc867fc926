// Shared libraries that are opened only once they are needed, so that other runs do not pay for them.
#pragma once
#include "base/error.h"

// Fills `functions`, a struct of `count` function pointers, from `names`. The library then stays open for good.
// `need` is the rest of "is needed ...", with the remedy.
bool rg_library_load(const char *library, const char *const *names, size_t count, void *functions, const char *need,
                     RgError *err);
