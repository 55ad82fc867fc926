// Jump links: from an object with `jump_to`, to the object that it names.
#include <string.h>

#include "nav/state.h"
#include "world/object.h"
#include "world/transform.h"

// Its own family comes first, so that each copy of a prefab keeps to itself.
static const RgObject *landing_of(RgWorld *world, const RgObject *object) {
    const char *name = object->settings.nav.jump_to;
    RgObjectId parent = rg_object_parent(world, object->id);
    RgObjectId firsts[] = {rg_object_first_child(world, object->id),
                           parent.generation ? rg_object_first_child(world, parent) : parent};
    for (size_t i = 0; i < RG_COUNT(firsts); i++)
        for (RgObjectId at = firsts[i]; at.generation; at = rg_object_next_sibling(world, at))
            if (strcmp(rg_object_get(world, at)->name, name) == 0) return rg_object_get(world, at);
    return rg_object_get(world, rg_world_find(world, name));
}

static RgNavLink read_link(RgWorld *world, const RgObject *object) {
    RgNavLink link = {.id = object->id, .both_ways = object->settings.nav.jump_back};
    if (!object->active) return link;
    const RgObject *landing = landing_of(world, object);
    if (!landing)
        rg_report(rg_world_report(world), RG_WARNING, rg_object_where(object),
                  "jump_to is \"%s\", and there is no such object; name the one at the other end",
                  object->settings.nav.jump_to);
    if (!landing || !landing->active) return link;
    link.ends[0] = rg_transform_position(world, object->id);
    link.ends[1] = rg_transform_position(world, landing->id);
    link.present = rg_nav_span(rg_point_sub(link.ends[1], link.ends[0])) <= RG_NAV_TILE_METERS;
    if (!link.present)
        rg_report(rg_world_report(world), RG_WARNING, rg_object_where(object),
                  "its jump to \"%s\" is longer than %d m, so nothing takes it; move the ends closer", landing->name,
                  RG_NAV_TILE_METERS);
    return link;
}

static bool is_same(const RgNavLink *a, const RgNavLink *b) {
    if (!a->present || !b->present) return a->present == b->present;
    for (int end = 0; end < 2; end++)
        if (glms_vec3_norm(rg_point_sub(a->ends[end], b->ends[end])) > 0.1F) return false;
    return a->both_ways == b->both_ways;
}

static void invalidate_ends(RgNav *nav, const RgNavLink *link) {
    for (int end = 0; link->present && end < 2; end++)
        rg_nav_invalidate(nav, (RgNavArea){link->ends[end], link->ends[end]});
}

void rg_nav_follow_links(RgNav *nav) {
    for (uint32_t i = nav->links.count; i-- > 0;) {
        RgNavLink *link = &nav->links.items[i];
        const RgObject *object = rg_world_slot(nav->world, link->id.slot);
        bool lasts = object && object->settings.nav.jump_to[0];
        RgNavLink now = lasts ? read_link(nav->world, object) : (RgNavLink){.id = link->id};
        if (!is_same(link, &now)) {
            invalidate_ends(nav, link);
            invalidate_ends(nav, &now);
            *link = now;
        }
        if (lasts) continue;
        nav->records.items[link->id.slot].is_link = false;
        RG_SWAP_REMOVE(nav->links, i);
    }
}
