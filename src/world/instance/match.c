// Tells which objects of two versions of a plan are the same ones.
#include <string.h>

#include "world/instance/placing.h"

static const uint64_t ambiguous = UINT64_MAX;

static void note_name(RgMap *names, const char *name, uint32_t index) {
    uint64_t key = rg_hash_text(0, name);
    rg_map_set(names, key, rg_map_get(names, key, NULL) ? ambiguous : index);
}

static int32_t look_up(const RgMap *map, const char *text) {
    uint64_t index;
    return rg_map_get(map, rg_hash_text(0, text), &index) && index != ambiguous ? (int32_t)index : -1;
}

// The one at the same path below the parent's match, if that was found under another key.
static int32_t follow_parent(const RgPlan *old, const RgPlan *fresh, const RgMap *by_key, const int32_t *matches,
                             const RgPlanItem *item) {
    if (item->parent < 0 || matches[item->parent] < 0) return -1;
    const char *above = fresh->items.items[item->parent].key;
    if (strncmp(item->key, above, strlen(above)) != 0) return -1;
    char *key = rg_format("%s%s", old->items.items[matches[item->parent]].key, item->key + strlen(above));
    int32_t found = look_up(by_key, key);
    free(key);
    return found;
}

static bool same_key(const RgPlan *old, uint32_t was, const RgPlan *fresh, uint32_t index) {
    return old->items.items[was].key_hash == fresh->items.items[index].key_hash;
}

int32_t *rg_plans_match(const RgPlan *old, const RgPlan *fresh) {
    int32_t *matches = RG_NEW(int32_t, fresh->items.count);
    bool *taken = RG_NEW(bool, old->items.count);
    RgMap by_key = {0}, lost = {0}, gained = {0};
    // Most changes leave both ends of the list alone, and those need no looking up.
    uint32_t head = 0, old_end = old->items.count, end = fresh->items.count;
    for (; head < old_end && head < end && same_key(old, head, fresh, head); head++)
        taken[matches[head] = (int32_t)head] = true;
    while (head < old_end && head < end && same_key(old, old_end - 1, fresh, end - 1))
        taken[matches[--end] = (int32_t)--old_end] = true;
    for (uint32_t i = head; i < old_end; i++) note_name(&by_key, old->items.items[i].key, i);
    for (uint32_t i = head; i < end; i++) {
        matches[i] = look_up(&by_key, fresh->items.items[i].key);
        if (matches[i] >= 0) taken[matches[i]] = true;
        else note_name(&gained, fresh->items.items[i].name, i);
    }
    // A name that one object lost and one gained is an object that has another parent.
    for (uint32_t i = 0; i < old->items.count; i++)
        if (!taken[i]) note_name(&lost, old->items.items[i].name, i);
    for (uint32_t i = 0; lost.count && i < fresh->items.count; i++) {
        const RgPlanItem *item = &fresh->items.items[i];
        if (matches[i] >= 0) continue;
        int32_t found = follow_parent(old, fresh, &by_key, matches, item);
        if (found < 0 && look_up(&gained, item->name) >= 0) found = look_up(&lost, item->name);
        if (found < 0 || taken[found]) continue;
        matches[i] = found;
        taken[found] = true;
    }
    rg_map_free(&by_key);
    rg_map_free(&lost);
    rg_map_free(&gained);
    free(taken);
    return matches;
}
