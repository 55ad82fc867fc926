#include "net/replication/entities.h"

enum { SHARE_OVERHEAD = 5 }; // Bytes, for its key and its size.

RgShare *rg_shares_find(const RgShares *shares, uint16_t key) {
    RG_EACH (share, *shares)
        if (share->key == key) return share;
    return NULL;
}

RgShare *rg_shares_set(RgShares *shares, uint16_t key, RgBlob value) {
    RgShare *share = rg_shares_find(shares, key);
    if (share && rg_blob_equals(rg_share_value(share), value)) return NULL;
    if (!share) {
        RG_PUSH(*shares, (RgShare){.key = key});
        share = &shares->items[shares->count - 1];
    }
    RG_RESIZE(share->value, (uint32_t)value.size);
    if (value.size) memcpy(share->value.items, value.bytes, value.size);
    return share;
}

void rg_shares_free(RgShares *shares) {
    RG_EACH (share, *shares) free(share->value.items);
    free(shares->items);
    *shares = (RgShares){0};
}

static void release(RgEntity *entity) {
    rg_shares_free(&entity->shares);
    free((void *)entity->origin.text.bytes);
    *entity = (RgEntity){0};
}

void rg_entities_free(RgEntities *entities) {
    RG_EACH (entity, entities->list) release(entity);
    void *lists[] = {entities->pulses.items, entities->list.items,         entities->free.items,
                     entities->fresh.items,  entities->far_reaching.items, entities->marks.items};
    for (size_t i = 0; i < RG_COUNT(lists); i++) free(lists[i]);
    rg_map_free(&entities->cells);
    rg_map_free(&entities->by_id);
}

uint32_t rg_entities_add(RgEntities *entities, RgObjectId object, const RgOrigin *origin) {
    uint32_t index = entities->free.count ? entities->free.items[--entities->free.count] : entities->list.count;
    if (index == entities->list.count) {
        RG_RESIZE(entities->list, index + 1);
        RG_RESIZE(entities->pulses, index + 1);
        RG_RESIZE(entities->marks, index + 1);
    }
    RgEntity *entity = &entities->list.items[index];
    *entity = (RgEntity){.object = object, .origin = *origin, .born = entities->update};
    entity->origin.text.bytes =
        origin->text.size ? memcpy(RG_NEW(uint8_t, origin->text.size), origin->text.bytes, origin->text.size) : NULL;
    entities->pulses.items[index] =
        (RgPulse){.id = ++entities->last_id, .moved = entities->update, .changed = entities->update};
    rg_map_set(&entities->by_id, entities->last_id, index);
    RG_PUSH(entities->fresh, index);
    return index;
}

void rg_entities_remove(RgEntities *entities, uint32_t index) {
    rg_map_remove(&entities->by_id, entities->pulses.items[index].id);
    release(&entities->list.items[index]);
    entities->pulses.items[index] = (RgPulse){0};
    RG_PUSH(entities->free, index);
}

bool rg_entities_find(const RgEntities *entities, uint32_t id, uint32_t *index) {
    uint64_t found;
    if (!rg_map_get(&entities->by_id, id, &found)) return false;
    *index = (uint32_t)found;
    return true;
}

void rg_entity_move(RgEntities *entities, uint32_t index, RgPoint position, RgQuat rotation, bool jumped) {
    RgPulse *pulse = &entities->pulses.items[index];
    RgEntity *entity = &entities->list.items[index];
    RgGridPoint place = rg_grid_from_point(position);
    RgPackedRotation packed = rg_rotation_pack(rotation);
    if (packed == entity->rotation && memcmp(&place, &pulse->place, sizeof place) == 0) return;
    if (pulse->moved + 1 < entities->update) entity->rested = entities->update - 1;
    if (packed != entity->rotation) entity->turned = entities->update;
    if (jumped) entity->jumped = entities->update;
    entity->rotation = packed;
    pulse->place = place;
    pulse->moved = entities->update;
}

void rg_entity_set_owner(RgEntities *entities, uint32_t index, uint32_t owner) {
    RgEntity *entity = &entities->list.items[index];
    if (entity->owner == owner) return;
    entity->owner = owner;
    RG_EACH (share, entity->shares)
        if (share->private) share->changed = entities->pulses.items[index].changed = entities->update;
}

bool rg_entity_share(RgEntities *entities, uint32_t index, uint16_t key, RgBlob value, bool private) {
    RgShares *shares = &entities->list.items[index].shares;
    size_t total = value.size + SHARE_OVERHEAD;
    RG_EACH (other, *shares) {
        if (other->key == key && rg_blob_equals(rg_share_value(other), value)) return true;
        if (other->key != key) total += other->value.count + SHARE_OVERHEAD;
    }
    if (total > RG_MOST_SHARED_BYTES) return false;
    RgShare *share = rg_shares_set(shares, key, value);
    share->private = private;
    share->changed = entities->pulses.items[index].changed = entities->update;
    return true;
}

// Cells are columns as wide as the usual range.
static uint64_t cell_of(const RgEntities *entities, RgGridPoint point, int across, int along) {
    double width = (double)entities->range * RG_GRID_PER_METER;
    int32_t x = (int32_t)floor(point.at[0] / width) + across, z = (int32_t)floor(point.at[2] / width) + along;
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
}

void rg_entities_settle(RgEntities *entities) {
    rg_map_clear(&entities->cells);
    entities->far_reaching.count = 0;
    for (uint32_t index = 0; index < entities->pulses.count; index++) {
        RgPulse *pulse = &entities->pulses.items[index];
        if (!pulse->id) continue;
        entities->list.items[index].history[entities->update % RG_REMEMBERED_UPDATES] = pulse->place;
        if (pulse->range > entities->range) RG_PUSH(entities->far_reaching, index);
        if (pulse->range > entities->range || pulse->range == 0) continue;
        uint64_t cell = cell_of(entities, pulse->place, 0, 0), first = 0;
        rg_map_get(&entities->cells, cell, &first);
        pulse->next = (uint32_t)first;
        rg_map_set(&entities->cells, cell, index + 1);
    }
}

void rg_entities_next_update(RgEntities *entities) {
    entities->update++;
    entities->fresh.count = 0;
}

void rg_entities_near(const RgEntities *entities, RgGridPoint point, RgIndices *out) {
    const RgPulse *pulses = entities->pulses.items;
    RG_EACH (index, entities->far_reaching)
        if (rg_pulse_reaches(&pulses[*index], point, 1)) RG_PUSH(*out, *index);
    for (int cell = 0; cell < 9; cell++) {
        uint64_t at = 0;
        rg_map_get(&entities->cells, cell_of(entities, point, cell % 3 - 1, cell / 3 - 1), &at);
        for (; at; at = pulses[at - 1].next)
            if (rg_pulse_reaches(&pulses[at - 1], point, 1)) RG_PUSH(*out, (uint32_t)at - 1);
    }
}

RgPoint rg_entity_past(const RgEntities *entities, uint32_t index, double update) {
    const RgEntity *entity = &entities->list.items[index];
    double newest = entities->update - 1.0;
    if (entity->born > newest) return rg_grid_to_point(entities->pulses.items[index].place);
    update = fmin(fmax(update, fmax(entity->born, newest - (RG_REMEMBERED_UPDATES - 1))), newest);
    uint32_t before = (uint32_t)update, after = (uint32_t)ceil(update);
    return rg_point_lerp(rg_grid_to_point(entity->history[before % RG_REMEMBERED_UPDATES]),
                         rg_grid_to_point(entity->history[after % RG_REMEMBERED_UPDATES]),
                         after == entity->jumped ? 0 : update - before);
}
