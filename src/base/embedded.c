#include "base/embedded.h"

#include <string.h>

const RgEmbeddedFile *rg_embedded_find(const RgEmbeddedFile *table, const char *name) {
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0) return table;
    return NULL;
}
