// Stable keys, and the paths that overrides and overlays write in the same way.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "world/plan/planner.h"

enum { MOST_KEY_BYTES = 256 << 20, OCCURRENCE_BYTES = 12 };

static void add_to_bucket(RgPlanner *planner, RgDraft *draft) {
    RgDraft **bucket = &planner->buckets[draft->item.key_hash & planner->bucket_mask];
    draft->next_in_bucket = *bucket;
    *bucket = draft;
}

void rg_planner_expect(RgPlanner *planner, uint32_t objects) {
    while (planner->bucket_mask < 2 * objects) planner->bucket_mask = planner->bucket_mask * 2 + 1;
    planner->buckets = RG_ARENA_NEW(&planner->scratch, RgDraft *, planner->bucket_mask + 1);
    RG_EACH (draft, planner->drafts)
        if ((*draft)->item.key) add_to_bucket(planner, *draft);
    RG_RESERVE(planner->drafts, objects);
}

static RgDraft *with_hash(const RgPlanner *planner, uint64_t hash) {
    RgDraft *draft = planner->buckets[hash & planner->bucket_mask];
    while (draft && draft->item.key_hash != hash) draft = draft->next_in_bucket;
    return draft;
}

RgDraft *rg_draft_with_key(const RgPlanner *planner, const char *key) {
    return with_hash(planner, rg_hash_text(0, key));
}

// With room after it for a number.
static char *path_of(RgPlanner *planner, const RgDraft *draft) {
    const char *above = draft->parent->item.key, *name = draft->item.name;
    size_t size = (above ? strlen(above) + 1 : 0) + strlen(name) + OCCURRENCE_BYTES;
    for (const char *at = name; (at = strpbrk(at, "/#\\")); at++) size++;
    planner->key_bytes += size;
    if (planner->key_bytes > MOST_KEY_BYTES)
        rg_planner_fail(planner, rg_draft_where(draft),
                        "the paths of the objects' names pass %d MB; shorten the names, or nest less deeply",
                        MOST_KEY_BYTES >> 20);
    char *key = rg_arena_alloc(&planner->plan->arena, size, 1), *out = key;
    if (above) out = stpcpy(stpcpy(out, above), "/");
    for (const char *at = name; *at; at++) {
        if (*at == '/' || *at == '#' || *at == '\\') *out++ = '\\';
        *out++ = *at;
    }
    if (!*name) stpcpy(out, "#1");
    return key;
}

void rg_draft_give_key(RgPlanner *planner, RgDraft *draft) {
    RgPlanItem *item = &draft->item;
    if (!item->name) rg_draft_expand(planner, draft); // Which names it after the prefab's root.
    if (!item->name) item->name = "Object";
    if (planner->drafts.count > planner->bucket_mask) rg_planner_expect(planner, planner->drafts.count);
    item->ordinal = draft->previous ? draft->previous->item.ordinal + 1 : 0;
    char *key =
        draft->given_key ? rg_arena_copy_text(&planner->plan->arena, draft->given_key) : path_of(planner, draft);
    item->key = key;
    item->key_hash = rg_hash_text(0, key);
    RgDraft *first = draft->given_key ? NULL : with_hash(planner, item->key_hash);
    if (first) {
        snprintf(key + strlen(key) - (*item->name ? 0 : strlen("#1")), OCCURRENCE_BYTES, "#%u", ++first->namesakes + 1);
        item->key_hash = rg_hash_text(0, key);
    }
    add_to_bucket(planner, draft);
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
