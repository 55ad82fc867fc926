// Growable arrays. All zeroes is an empty one; free(array.items) releases it. Growing moves the items.
#pragma once
#include <stdlib.h>

#include "base/memory.h"

#define RG_ARRAY(Type)                                                                                                 \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

// Spelt as a type, because the linter takes the size of a pointer item for a mistake.
#define RG_ITEM_SIZE(array) sizeof(__typeof__((array).items[0])[1])

// Makes room for `wanted` items. Room that is added is zeroed.
#define RG_RESERVE(array, wanted)                                                                                      \
    ((wanted) > (array).capacity                                                                                       \
         ? (void)((array).items = rg_array_grow((array).items, &(array).capacity, (wanted), RG_ITEM_SIZE(array)))      \
         : (void)0)

// Sets the count. Items that the array never held before are zero.
#define RG_RESIZE(array, wanted) (RG_RESERVE(array, wanted), (void)((array).count = (wanted)))

// The value must not read the array that it joins.
#define RG_PUSH(array, ...)                                                                                            \
    (RG_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

// Fills the gap with the last item.
#define RG_SWAP_REMOVE(array, index) ((array).items[index] = (array).items[(array).count - 1], (void)(array).count--)

// Runs the next statement with `item` pointing at each item. The statement must not grow the array.
#define RG_EACH(item, array)                                                                                           \
    for (__typeof__((array).items + 0) item = (array).items; item && item != (array).items + (array).count; item++)

#define RG_SORT(array, compare)                                                                                        \
    ((array).count > 1 ? qsort((array).items, (array).count, RG_ITEM_SIZE(array), compare) : (void)0)

// -1, 0 or 1, for the functions that RG_SORT takes.
#define RG_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef RG_ARRAY(uint32_t) RgIndices;
typedef RG_ARRAY(char *) RgTexts;

__attribute__((returns_nonnull)) void *rg_array_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size);
void rg_texts_free(RgTexts *texts); // Frees each text too.
