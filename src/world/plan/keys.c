// Stable keys, and the paths that overrides and overlays write in the same way.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "world/plan/planner.h"

enum { MOST_KEY_BYTES = 256 << 20, OCCURRENCE_BYTES = 12 };

void rg_draft_give_key(RgPlanner *planner, RgDraft *draft) {
    if (!draft->item.name) rg_draft_expand(planner, draft); // Which names it after the prefab's root.
    if (!draft->item.name) draft->item.name = "Object";
    draft->item.ordinal = draft->previous ? draft->previous->item.ordinal + 1 : 0;
    if (draft->given_key) {
        draft->item.key = rg_arena_copy_text(&planner->plan->arena, draft->given_key);
        rg_map_set_pointer(&planner->by_key, rg_hash_text(0, draft->item.key), draft);
        return;
    }
    const char *above = draft->parent->item.key, *name = draft->item.name;
    uint64_t counted = rg_hash_text((uintptr_t)draft->parent, name), occurrence = 0;
    rg_map_get(&planner->occurrences, counted, &occurrence);
    rg_map_set(&planner->occurrences, counted, ++occurrence);

    size_t size =
        (above ? strlen(above) + 1 : 0) + strlen(name) + (occurrence > 1 || !*name ? OCCURRENCE_BYTES : 0) + 1;
    for (const char *at = name; (at = strpbrk(at, "/#\\")); at++) size++;
    planner->key_bytes += size;
    if (planner->key_bytes > MOST_KEY_BYTES)
        rg_planner_fail(planner, rg_draft_where(draft),
                        "the paths of the objects' names pass %d MB; shorten the names, or nest less deeply",
                        MOST_KEY_BYTES >> 20);
    char *key = rg_arena_alloc(&planner->plan->arena, size, 1), *out = key;
    if (above) out = stpcpy(stpcpy(out, above), "/");
    for (const char *at = name; *at; at++) {
        if (strchr("/#\\", *at)) *out++ = '\\';
        *out++ = *at;
    }
    if (occurrence > 1 || !*name) snprintf(out, OCCURRENCE_BYTES, "#%u", (unsigned)occurrence);
    draft->item.key = key;
    if (planner->overlay.text) rg_map_set_pointer(&planner->by_key, rg_hash_text(0, key), draft);
}

bool rg_plan_key_is_given(const char *key) {
    return key[0] == '#' && isalpha((unsigned char)key[1]);
}

int32_t rg_part_index(const char *part, uint32_t count) {
    char *end = NULL;
    unsigned long index = part[0] == '@' && isdigit((unsigned char)part[1]) ? strtoul(part + 1, &end, 10) : count;
    return index < count && end && !*end ? (int32_t)index : -1;
}

char *rg_key_next(const char **rest, uint32_t *occurrence) {
    const char *at = *rest;
    if (!*at) return NULL;
    char *name = rg_alloc(strlen(at) + 1, 1), *out = name;
    *occurrence = 1;
    while (*at && *at != '/') {
        size_t digits = *at == '#' ? strspn(at + 1, "0123456789") : 0;
        if (digits && (!at[1 + digits] || at[1 + digits] == '/')) {
            *occurrence = (uint32_t)strtoul(at + 1, NULL, 10);
            at += 1 + digits;
            break;
        }
        if (*at == '\\' && at[1]) at++;
        *out++ = *at++;
    }
    *rest = at + (*at == '/');
    return name;
}
