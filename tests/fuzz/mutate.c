#include <string.h>

#include "base/random.h"
#include "fuzz.h"

typedef struct {
    json_t *container, *value;
    const char *key; // NULL in a list.
    size_t index;
} Member;

typedef RG_ARRAY(Member) Members;

static void list_members(json_t *container, Members *out) {
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (container, key, value) {
        RG_PUSH(*out, (Member){container, value, key});
        list_members(value, out);
    }
    json_array_foreach (container, index, value) {
        RG_PUSH(*out, (Member){container, value, NULL, index});
        list_members(value, out);
    }
}

static json_t *new_value(RgRandom *random, const Member *member, const Member *other) {
    static const double numbers[] = {0, -1, 1e-30, 0.5, 2, 255, 65536, 1e6, 4294967296, 1e12, -1e12, 1e38, 1e300};
    switch (rg_random_below(random, json_is_number(member->value) ? 9 : 6)) {
    case 0:
        return json_loads((const char *[]){"null", "true", "\"\"", "[]", "{}"}[rg_random_below(random, 5)],
                          JSON_DECODE_ANY, NULL);
    case 1: return json_string(other->key ? other->key : "#");
    case 2:
    case 3:
    case 4: return json_deep_copy(other->value);
    case 5:
    case 6: return json_real(numbers[rg_random_below(random, RG_COUNT(numbers))]);
    default: return json_integer(rg_random_below(random, 8));
    }
}

static void change_one(json_t *root, RgRandom *random) {
    Members all = {0};
    list_members(root, &all);
    if (!all.count) return;
    Member member = all.items[rg_random_below(random, all.count)],
           other = all.items[rg_random_below(random, all.count)];
    uint32_t way = rg_random_below(random, 6);
    if (way == 0 && member.key) json_object_del(member.container, member.key);
    else if (way == 0) json_array_remove(member.container, member.index);
    else if (way == 1 && !member.key) json_array_append_new(member.container, json_deep_copy(member.value));
    else if (way == 1 && other.key) json_object_set_new(member.container, other.key, json_deep_copy(other.value));
    else if (member.key) json_object_set_new(member.container, member.key, new_value(random, &member, &other));
    else json_array_set_new(member.container, member.index, new_value(random, &member, &other));
    free(all.items);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    RgRandom random = rg_random_start(seed);
    json_t *root = rg_random_below(&random, 8) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (root) change_one(root, &random);
    size_t needed = root ? json_dumpb(root, NULL, 0, JSON_COMPACT) : 0;
    size = needed && needed <= room ? json_dumpb(root, (char *)data, room, JSON_COMPACT)
                                    : LLVMFuzzerMutate(data, size, room);
    json_decref(root);
    return size;
}
