#include "base/array.h"

#include <assert.h>
#include <string.h>

void *rg_array_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    assert(wanted <= UINT32_MAX);
    size_t grown = *capacity < 4 ? 4 : (size_t)*capacity * 2;
    if (grown < wanted || grown > UINT32_MAX) grown = wanted;
    char *block = rg_resize(items, grown, item_size);
    memset(block + *capacity * item_size, 0, (grown - *capacity) * item_size);
    *capacity = (uint32_t)grown;
    return block;
}

void rg_texts_free(RgTexts *texts) {
    RG_EACH (text, *texts) free(*text);
    free(texts->items);
    *texts = (RgTexts){0};
}
