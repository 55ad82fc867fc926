#include "world/nearby.h"

#include <string.h>

#include "world/object.h"
#include "world/transform.h"

enum { MOST_TAGS = 64 }; // Past that, the one that was longest unused makes way.

typedef struct {
    RgPoint at;
    RgObjectId id;
} Member;

typedef struct {
    char *tag;
    RG_ARRAY(Member) members; // Packed, since running through a few thousand is quicker than keeping a tree.
    RgMap by_slot;
    uint64_t used;
} Group;

typedef struct {
    double square;
    uint64_t order;
    RgObjectId id;
} Found;

struct RgNearby {
    RgWorld *world;
    RG_ARRAY(Group) groups;
    RG_ARRAY(uint64_t) memberships; // By slot: a bit for each group.
    RG_ARRAY(Found) found;
    uint64_t queries;
};

RgNearby *rg_nearby_create(RgWorld *world) {
    RgNearby *nearby = RG_NEW(RgNearby, 1);
    nearby->world = world;
    rg_world_watch(world, RG_WATCHER_NEARBY, RG_CHANGE_LIFE | RG_CHANGE_MOVED | RG_CHANGE_LOOK);
    return nearby;
}

static void free_group(Group *group) {
    free(group->tag);
    free(group->members.items);
    rg_map_free(&group->by_slot);
}

void rg_nearby_destroy(RgNearby *nearby) {
    if (!nearby) return;
    RG_EACH (group, nearby->groups) free_group(group);
    free(nearby->groups.items);
    free(nearby->memberships.items);
    free(nearby->found.items);
    free(nearby);
}

static void update(RgNearby *nearby, uint32_t number, uint32_t slot, bool only_moved) {
    Group *group = &nearby->groups.items[number];
    const RgObject *object = rg_world_slot(nearby->world, slot);
    uint64_t *membership = &nearby->memberships.items[slot], bit = (uint64_t)1 << number, index = group->members.count;
    bool was = *membership & bit,
         is = object && (only_moved ? was : object->active && rg_object_has_tag(object, group->tag));
    *membership = is ? *membership | bit : *membership & ~bit;
    if (was) rg_map_get(&group->by_slot, slot, &index);
    if (is && !was) {
        RG_PUSH(group->members, (Member){0});
        rg_map_set(&group->by_slot, slot, index);
    }
    if (is) group->members.items[index] = (Member){rg_transform_position(nearby->world, object->id), object->id};
    if (is || !was) return;
    rg_map_set(&group->by_slot, group->members.items[group->members.count - 1].id.slot, index);
    RG_SWAP_REMOVE(group->members, index);
    rg_map_remove(&group->by_slot, slot);
}

static void catch_up(RgNearby *nearby) {
    RgWorld *world = nearby->world;
    if (nearby->memberships.count < rg_world_slot_count(world))
        RG_RESIZE(nearby->memberships, rg_world_slot_count(world));
    RG_EACH (slot, *rg_world_changed_slots(world, RG_WATCHER_NEARBY)) {
        bool only_moved = !(rg_world_changes(world, RG_WATCHER_NEARBY, *slot) & (RG_CHANGE_LIFE | RG_CHANGE_LOOK));
        if (only_moved && !nearby->memberships.items[*slot]) continue;
        for (uint32_t number = 0; number < nearby->groups.count; number++) update(nearby, number, *slot, only_moved);
    }
    rg_world_clear_changes(world, RG_WATCHER_NEARBY);
}

static Group *group_of(RgNearby *nearby, const char *tag) {
    uint32_t number = 0;
    for (uint32_t i = 0; i < nearby->groups.count; i++) {
        if (strcmp(nearby->groups.items[i].tag, tag) == 0) return &nearby->groups.items[i];
        if (nearby->groups.items[i].used < nearby->groups.items[number].used) number = i;
    }
    if (nearby->groups.count < MOST_TAGS) {
        number = nearby->groups.count;
        RG_PUSH(nearby->groups, (Group){0});
    }
    free_group(&nearby->groups.items[number]);
    nearby->groups.items[number] = (Group){.tag = rg_copy_text(tag)};
    for (uint32_t slot = 1; slot < rg_world_slot_count(nearby->world); slot++) {
        nearby->memberships.items[slot] &= ~((uint64_t)1 << number);
        update(nearby, number, slot, false);
    }
    return &nearby->groups.items[number];
}

static int compare_found(const void *first, const void *second) {
    const Found *a = first, *b = second;
    return a->square != b->square ? RG_COMPARE(a->square, b->square) : RG_COMPARE(a->order, b->order);
}

void rg_nearby_find(RgNearby *nearby, const RgNearbyQuery *query, RgObjectIds *out) {
    catch_up(nearby);
    Group *group = group_of(nearby, query->tag);
    group->used = ++nearby->queries;
    nearby->found.count = 0;
    double limit = query->within * query->within;
    RG_EACH (member, group->members) {
        double x = member->at.x - query->center.x, y = member->at.y - query->center.y,
               z = member->at.z - query->center.z;
        double square = x * x + y * y + z * z;
        if (square > limit || (query->accepts && !query->accepts(query->user, member->id))) continue;
        if (query->only_nearest && square < limit) {
            limit = square;
            nearby->found.count = 0;
        }
        RG_PUSH(nearby->found, (Found){square, rg_object_get(nearby->world, member->id)->order, member->id});
    }
    RG_SORT(nearby->found, compare_found);
    RG_EACH (found, nearby->found) {
        RG_PUSH(*out, found->id);
        if (query->only_nearest) break;
    }
}
