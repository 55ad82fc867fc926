// Each update: notes what the networked objects are like, and tells each client its part.
#include "game/network/appearance.h"
#include "game/network/prediction.h"
#include "game/network/server_state.h"
#include "world/object.h"
#include "world/transform.h"

enum { SEARCH_STEPS = 16, HEADERS = RG_MESSAGE_OVERHEAD + 40, LEAST_BUDGET = 48 };
static const float everywhere = 1e8F; // Meters.

void rg_server_begin_entities(RgServer *server) {
    RgEntities *entities = &server->entities;
    RG_EACH (each, server->sessions) {
        RgSession *session = *each;
        if (!session) continue;
        rg_viewer_destroy(session->viewer, entities);
        session->viewer = NULL;
        session->inputs = (RgInputQueue){0};
    }
    for (uint32_t index = 0; index < entities->pulses.count; index++)
        if (entities->pulses.items[index].id) rg_entities_remove(entities, index);
    RG_EACH (index, server->by_slot) *index = 0;
    uint32_t scene = rg_entities_add(entities, (RgObjectId){0}, &(RgOrigin){RG_ORIGIN_SCENE});
    entities->pulses.items[scene].range = everywhere;
}

static void measure(RgServer *server, uint32_t index, const RgObject *object) {
    RgPose pose = rg_transform_pose(server->sim->world, object->id);
    bool jumped = rg_world_changes(server->sim->world, RG_WATCHER_NETWORK, object->id.slot) & RG_CHANGE_TELEPORT;
    rg_entity_move(&server->entities, index, pose.position, pose.rotation, jumped);
    float range = object->settings.network_range > 0 ? object->settings.network_range : server->settings->range;
    server->entities.pulses.items[index].range = object->active ? range : 0;
}

// Part of a spawned object, which a client gets with that.
static bool find_whole(RgServer *server, const RgObject *part, uint32_t *index) {
    RgWorld *world = server->sim->world;
    while (part->instance && part->family) {
        const RgObject *parent = rg_object_get(world, rg_object_parent(world, part->id));
        if (!parent || parent->family != part->family || (int32_t)parent->item != rg_object_item(part)->parent) break;
        if (parent->settings.networked) return rg_server_entity_of(server, parent->id, index);
        part = parent;
    }
    return false;
}

bool rg_server_entity_of(RgServer *server, RgObjectId id, uint32_t *index) {
    RgEntities *entities = &server->entities;
    if (id.slot >= server->by_slot.count) RG_RESIZE(server->by_slot, id.slot + 1);
    *index = server->by_slot.items[id.slot] - 1;
    if (server->by_slot.items[id.slot] && rg_object_same(entities->list.items[*index].object, id)) return true;
    const RgObject *object = rg_object_get(server->sim->world, id);
    if (!object || !object->settings.networked || !object->active) return false;
    RgOrigin origin = rg_origin_of(server->sim->world, object);
    if (find_whole(server, object, index))
        origin = (RgOrigin){RG_ORIGIN_PART, object->item, entities->pulses.items[*index].id};
    *index = rg_entities_add(entities, id, &origin);
    server->by_slot.items[id.slot] = *index + 1;
    measure(server, *index, object);
    return true;
}

// A part that has left its whole is announced anew, since a client may never hear of that.
static void renew_strays(RgServer *server) {
    RgEntities *entities = &server->entities;
    for (uint32_t index = 0, other; index < entities->list.count; index++) {
        const RgEntity *entity = &entities->list.items[index];
        RgObjectId id = entity->object;
        const RgObject *object = entity->origin.kind == RG_ORIGIN_PART ? rg_object_get(server->sim->world, id) : NULL;
        uint32_t whole = entity->origin.check;
        if (!object || !object->active) continue;
        if (find_whole(server, object, &other) && entities->pulses.items[other].id == whole) continue;
        rg_entities_remove(entities, index);
        rg_server_entity_of(server, id, &other);
    }
}

static void capture_poses(RgServer *server) {
    RgWorld *world = server->sim->world;
    RgEntities *entities = &server->entities;
    uint32_t index;
    RG_EACH (slot, *rg_world_changed_slots(world, RG_WATCHER_NETWORK)) {
        const RgObject *object = rg_world_slot(world, *slot);
        if (object && object->settings.networked) rg_server_entity_of(server, object->id, &index);
    }
    for (index = 0; index < entities->list.count; index++) {
        RgObjectId id = entities->list.items[index].object;
        const RgObject *object = rg_object_get(world, id);
        if (object && object->settings.networked) measure(server, index, object);
        else if (id.generation) rg_entities_remove(entities, index);
    }
    renew_strays(server);
    rg_world_clear_changes(world, RG_WATCHER_NETWORK);
    rg_entities_settle(entities);
}

typedef struct {
    RgEntities *entities;
    uint32_t index;
} FieldTarget;

static bool take_field(void *user, uint16_t key, RgBlob value, bool private) {
    const FieldTarget *target = user;
    return rg_entity_share(target->entities, target->index, key, value, private);
}

static void capture_shares(RgServer *server, uint32_t index) {
    RgSim *sim = server->sim;
    RgEntities *entities = &server->entities;
    const RgEntity *entity = &entities->list.items[index];
    if (entity->object.generation) {
        uint32_t owner = rg_script_owner(sim->script, entity->object);
        if (owner != entity->owner) {
            uint8_t bytes[8];
            RgWriter writer = {bytes, sizeof bytes};
            rg_put_number(&writer, owner, 7);
            if (rg_entity_share(entities, index, RG_SHARE_OWNER, rg_writer_blob(&writer), false))
                rg_entity_set_owner(entities, index, owner);
        }
        rg_appearance_capture(sim->world, entities, index, (uint32_t)sim->steps);
    }
    rg_script_read_fields(sim->script, entity->object, take_field, &(FieldTarget){entities, index});
}

static void send_snapshot(RgServer *server, RgSession *session) {
    RgSnapshotHead head = {server->level.epoch,
                           server->entities.update,
                           session->inputs.played,
                           {.position = session->center, .rotation.w = 1}};
    const RgObject *object = rg_object_get(server->sim->world, session->object);
    uint32_t index;
    if (object && object->active && rg_server_entity_of(server, object->id, &index)) {
        head.own = rg_own_state(server->sim, &server->sharing, object->id);
        head.own.id = server->entities.pulses.items[index].id;
    }
    // A burst of events may borrow from the next second, but never silences the updates.
    double a_second = server->settings->bytes_per_second, share = a_second * server->level.interval * RG_STEP_SECONDS;
    session->credit = fmin(fmax(session->credit, -a_second) + share, 2 * share);
    double budget = fmax(session->credit - HEADERS, fmax(LEAST_BUDGET, (share - HEADERS) / 2));
    uint8_t bytes[RG_UNRELIABLE_LIMIT];
    RgWriter writer = {bytes, sizeof bytes};
    rg_viewer_write(session->viewer, &server->entities, &head, &writer, (size_t)budget);
    rg_session_tell(server, session, RG_UNRELIABLE, rg_writer_blob(&writer));
    server->counts.snapshots++;
}

void rg_server_broadcast(RgServer *server) {
    RgEntities *entities = &server->entities;
    capture_poses(server);
    uint32_t period = SEARCH_STEPS / server->level.interval;
    RG_EACH (each, server->sessions) {
        RgSession *session = *each;
        if (!session || !session->viewer) continue;
        rg_viewer_look(session->viewer, entities, session->center, period ? period : 1);
    }
    for (uint32_t index = 0; index < entities->list.count; index++)
        if (entities->list.items[index].watchers) capture_shares(server, index);
    RG_EACH (session, server->sessions)
        if (*session && (*session)->viewer && !(*session)->kicked) send_snapshot(server, *session);
    rg_entities_next_update(entities);
}
