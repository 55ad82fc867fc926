#include "base/array.h"

#include <assert.h>
#include <string.h>

// Bytes. From here the system moves a block without copying it, and doubling would leave much memory unused.
enum { LARGE_ARRAY = 16 << 20 };

void *rg_array_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    assert(wanted <= UINT32_MAX);
    size_t had = *capacity, grown = had < 4 ? 4 : had + (had * item_size < LARGE_ARRAY ? had : had / 4);
    if (grown < wanted || grown > UINT32_MAX) grown = wanted;
    char *block = rg_resize(items, grown, item_size);
    memset(block + had * item_size, 0, (grown - had) * item_size);
    *capacity = (uint32_t)grown;
    return block;
}

void rg_texts_free(RgTexts *texts) {
    RG_EACH (text, *texts) free(*text);
    free(texts->items);
    *texts = (RgTexts){0};
}
