// Keeps a client's networked objects as the server tells them to be.
#include "base/file.h"
#include "game/network/client_state.h"
#include "physics/rigidbody.h"
#include "world/object.h"
#include "world/region.h"
#include "world/transform.h"

RgReplica *rg_replica_of(const RgClient *client, RgObjectId id) {
    RgReplica *replica = rg_map_get_pointer(&client->by_object, id.slot);
    return replica && rg_object_same(((RgShown *)replica->shown)->id, id) ? replica : NULL;
}

static RgObjectId object_of(const RgClient *client, const RgReplica *replica) {
    const RgShown *shown = replica ? replica->shown : NULL;
    return shown && rg_object_exists(client->sim->world, shown->id) ? shown->id : (RgObjectId){0};
}

RgObjectId rg_replica_object(const RgClient *client, uint32_t id) {
    return object_of(client, rg_map_get_pointer(&client->guest.by_id, id));
}

static void set_prop(RgWorld *world, RgObjectId id, const char *name, json_t *value) {
    rg_object_set_prop(world, id, name, value, &(RgError){0});
    json_decref(value);
}

// A vehicle stays dynamic, so that its wheels turn and spring. It is put back in place at each step.
static void set_puppet(RgClient *client, const RgShown *shown, bool puppet) {
    RgWorld *world = client->sim->world;
    if (shown->body == RG_BODY_DYNAMIC)
        set_prop(world, shown->id, "body", json_string(puppet ? "kinematic" : "dynamic"));
    if (shown->is_agent) set_prop(world, shown->id, "agent", json_boolean(!puppet));
    if (shown->body == RG_BODY_CHARACTER && !puppet) rg_character_show(client->sim->physics, shown->id, NULL);
}

static RgObjectId spawn_file(RgClient *client, const RgOrigin *origin, RgShown *shown) {
    RgWorld *world = client->sim->world;
    const char *name = (const char *)origin->text.bytes;
    RgError err;
    RgObjectId made = {0};
    if (name[0] == '/' || name[0] == '\\' || strstr(name, ".."))
        rg_fail(&err, (RgWhere){.file = name}, "the server names a prefab outside the game; move it into prefabs/");
    else made = rg_world_spawn_file(world, name, &err);
    RgSceneInstance *instance = made.generation ? rg_object_get(world, made)->instance : NULL;
    if (instance && origin->item && origin->item < instance->plan->items.count) {
        rg_object_destroy(world, made);
        made = rg_instance_spawn_item(world, instance, origin->item, &err);
    }
    shown->hopeless = !made.generation;
    if (shown->hopeless) rg_report_error(rg_world_report(world), RG_PROBLEM, &err);
    return made;
}

static RgObjectId find_part(const RgClient *client, const RgOrigin *origin) {
    RgWorld *world = client->sim->world;
    RgObjectId whole = rg_replica_object(client, origin->check), at = whole;
    while (at.generation && (rg_object_get(world, at)->item != origin->item ||
                             rg_object_get(world, at)->family != rg_object_get(world, whole)->family))
        at = rg_object_next_under(world, whole, at);
    return at;
}

static RgObjectId find_or_make(RgClient *client, const RgOrigin *origin, RgShown *shown) {
    RgWorld *world = client->sim->world;
    RgError err;
    shown->borrowed = origin->kind == RG_ORIGIN_PART;
    if (origin->kind == RG_ORIGIN_PART) return find_part(client, origin);
    if (origin->kind == RG_ORIGIN_FILE) return spawn_file(client, origin, shown);
    if (origin->kind == RG_ORIGIN_EMPTY)
        return rg_object_create(world, (const char *)origin->text.bytes, (RgObjectId){0}, &err);
    RgSceneInstance *instance = rg_origin_instance(world, origin);
    if (!instance) return (RgObjectId){0};
    shown->borrowed = origin->kind == RG_ORIGIN_AUTHORED && rg_object_exists(world, instance->objects[origin->item]);
    return shown->borrowed ? instance->objects[origin->item]
                           : rg_instance_spawn_item(world, instance, origin->item, &err);
}

static void claim(RgClient *client, RgReplica *replica) {
    RgWorld *world = client->sim->world;
    if (!replica->shown) replica->shown = RG_NEW(RgShown, 1);
    RgShown *shown = replica->shown;
    if (replica->origin.kind == RG_ORIGIN_SCENE || shown->hopeless || rg_object_exists(world, shown->id)) return;
    if (rg_map_get_pointer(&client->by_object, shown->id.slot) == replica)
        rg_map_remove(&client->by_object, shown->id.slot);
    *shown = (RgShown){0};
    RgObjectId id = find_or_make(client, &replica->origin, shown);
    if (!id.generation || rg_replica_of(client, id)) return;
    shown->id = id;
    rg_map_set_pointer(&client->by_object, id.slot, replica);
    const RgObject *object = rg_object_get(world, id);
    shown->body = object->settings.physics.body;
    shown->is_agent = object->settings.nav.agent;
    if (!object->settings.networked) set_prop(world, id, "networked", json_true());
    rg_object_set_enabled(world, id, true);
    set_puppet(client, shown, true);
    replica->track->begun = false;
    rg_track_advance(replica->track, rg_guest_shown_step(&client->guest), client->guest.level.interval,
                     &shown->pose.position, &shown->pose.rotation);
    rg_transform_place(world, id, shown->pose.position, shown->pose.rotation);
    rg_transform_mark_teleport(world, id);
    RG_EACH (share, replica->shares) share->changed = 1; // Long due.
    replica->has_news = true;
}

static void let_go(RgClient *client, RgReplica *replica) {
    const RgShown *shown = replica->shown;
    if (!shown) return;
    if (rg_map_get_pointer(&client->by_object, shown->id.slot) == replica)
        rg_map_remove(&client->by_object, shown->id.slot);
    if (!rg_object_exists(client->sim->world, shown->id)) return;
    if (rg_object_same(shown->id, client->prediction.id)) client->prediction.id = (RgObjectId){0};
    set_puppet(client, shown, false);
    rg_object_set_enabled(client->sim->world, shown->id, false);
    if (replica->destroyed || !shown->borrowed) rg_script_destroy_object(client->sim->script, shown->id);
}

// A networked object shows only on the server's word. One that a script here has spawned gives way to the server's.
void rg_replicas_hide_unclaimed(RgClient *client) {
    RgWorld *world = client->sim->world;
    const RgIndices *changed = rg_world_changed_slots(world, RG_WATCHER_NETWORK);
    for (uint32_t i = 0; i < changed->count; i++) {
        const RgObject *object = rg_world_slot(world, changed->items[i]);
        if (!object || !object->settings.networked || !object->active || rg_replica_of(client, object->id)) continue;
        rg_object_set_enabled(world, object->id, false);
        if (!rg_object_key(object) && !rg_networked_root(world, rg_object_parent(world, object->id)).generation)
            rg_script_destroy_object(client->sim->script, object->id);
    }
    rg_world_clear_changes(world, RG_WATCHER_NETWORK);
}

static void choose_predicted(RgClient *client) {
    RgWorld *world = client->sim->world;
    RgObjectId before = client->prediction.id, id = rg_replica_object(client, client->guest.head.own.id);
    if (rg_object_same(id, before)) return;
    if (rg_object_exists(world, before)) {
        RgReplica *replica = rg_replica_of(client, before);
        rg_track_skip(replica->track); // It has not been followed since it became this player's.
        set_puppet(client, replica->shown, true);
        rg_regions_follow(world, before, false);
    }
    client->prediction = (RgPrediction){client->sim, &client->sharing, id};
    client->reconciled = 0;
    rg_script_set_local_player(client->sim->script, client->guest.level.player, id);
    if (!id.generation) return;
    set_puppet(client, rg_replica_of(client, id)->shown, false);
    rg_regions_follow(world, id, true);
    RgObjectId camera = id;
    while (camera.generation && !rg_object_get(world, camera)->has_camera)
        camera = rg_object_next_under(world, id, camera);
    if (camera.generation) rg_world_choose_camera(world, camera);
}

void rg_replicas_match(RgClient *client) {
    RgGuest *guest = &client->guest;
    double shown_step = rg_guest_shown_step(guest);
    for (uint32_t i = guest->replicas.count; i--;) {
        RgReplica *replica = guest->replicas.items[i];
        if (!replica->leaving || (double)replica->left * guest->level.interval > shown_step) continue;
        let_go(client, replica);
        rg_guest_drop(guest, i);
    }
    // This player's own comes first, so that it is the one that `find` gives.
    RgReplica *own = rg_map_get_pointer(&guest->by_id, guest->head.own.id);
    if (own && !own->leaving) claim(client, own);
    RG_EACH (replica, guest->replicas)
        if (!(*replica)->leaving) claim(client, *replica);
    rg_replicas_hide_unclaimed(client);
    choose_predicted(client);
}

static void place(RgWorld *world, const RgShown *shown) {
    RgPose now = rg_transform_pose(world, shown->id);
    if (glms_vec3_norm2(rg_point_sub(now.position, shown->pose.position)) > 1e-10F ||
        glms_quat_imaglen(glms_quat_mul(now.rotation, glms_quat_conjugate(shown->pose.rotation))) > 3e-6F)
        rg_transform_place(world, shown->id, shown->pose.position, shown->pose.rotation);
}

static bool is_puppet(const RgClient *client, const RgReplica *replica) {
    RgObjectId id = object_of(client, replica);
    return id.generation && !rg_object_same(id, client->prediction.id);
}

static int networked_ancestors(const RgWorld *world, RgObjectId id) {
    int count = 0;
    while ((id = rg_networked_root(world, rg_object_parent(world, id))).generation) count++;
    return count;
}

// From the top down, since moving a parent moves its children.
void rg_replicas_hold(RgClient *client) {
    RgWorld *world = client->sim->world;
    for (int depth = 0, deepest = 0; depth <= deepest; depth++) {
        RG_EACH (replica, client->guest.replicas) {
            if (!is_puppet(client, *replica)) continue;
            int own = networked_ancestors(world, object_of(client, *replica));
            if (own == depth) place(world, (*replica)->shown);
            if (own > deepest) deepest = own;
        }
    }
}

void rg_replicas_move(RgClient *client) {
    RgSim *sim = client->sim;
    double shown_step = rg_guest_shown_step(&client->guest);
    RG_EACH (replica, client->guest.replicas) {
        if (!is_puppet(client, *replica)) continue;
        RgShown *shown = (*replica)->shown;
        RgPose before = shown->pose;
        bool jumped = rg_track_advance((*replica)->track, shown_step, client->guest.level.interval,
                                       &shown->pose.position, &shown->pose.rotation);
        if (jumped) rg_transform_mark_teleport(sim->world, shown->id);
        shown->velocity =
            glms_vec3_scale(rg_point_sub(shown->pose.position, before.position), jumped ? 0 : 1 / RG_STEP_SECONDS);
    }
    rg_replicas_hold(client);
    RG_EACH (replica, client->guest.replicas) {
        const RgShown *shown = is_puppet(client, *replica) ? (*replica)->shown : NULL;
        if (shown && shown->body == RG_BODY_CHARACTER) rg_character_show(sim->physics, shown->id, &shown->velocity);
        if (!shown || shown->body != RG_BODY_VEHICLE) continue;
        rg_rigidbody_set_velocity(sim->physics, shown->id, shown->velocity);
        rg_rigidbody_set_angular_velocity(sim->physics, shown->id, (RgVec3){0});
    }
}

// Looks and animation wait for the moment that the pose shows, and the rest is told at once.
static bool show_share(RgClient *client, const RgReplica *replica, const RgShare *share) {
    RgShown *shown = replica->shown;
    if (share->key >= RG_FIRST_FIELD_KEY)
        return rg_script_write_field(client->sim->script, shown->id, share->key, rg_share_value(share));
    if (!shown->id.generation) return true;
    if (share->key == RG_SHARE_OWNER) {
        RgReader reader = {share->value.items, share->value.count};
        rg_script_set_owner(client->sim->script, shown->id, (uint32_t)rg_get_number(&reader, 7, UINT32_MAX));
        return true;
    }
    const RgGuest *guest = &client->guest;
    double step = is_puppet(client, replica)
                      ? rg_guest_shown_step(guest) - rg_track_present_delay(replica->track, guest->level.interval)
                      : guest->clock;
    if (share->key != RG_SHARE_RIG && share->changed > 1 && (double)share->changed * guest->level.interval > step)
        return false;
    rg_appearance_show(client->sim->world, shown->id, &replica->shares, share->key, step, &shown->plays);
    return true;
}

void rg_replicas_dress(RgClient *client) {
    rg_script_notice_objects(client->sim->script);
    RG_EACH (each, client->guest.replicas) {
        RgReplica *replica = *each;
        bool is_scene = replica->origin.kind == RG_ORIGIN_SCENE && replica->shown;
        if (!is_scene && !object_of(client, replica).generation) continue;
        // Whatever scripts write here, the server's word stands. They seldom touch a puppet, so those take turns.
        bool contested = is_scene || !is_puppet(client, replica) || (client->sim->steps + replica->id) % 16 == 0;
        if (!replica->has_news && !contested) continue;
        replica->has_news = false;
        RG_EACH (share, replica->shares) {
            if (!share->changed && !(contested && share->key >= RG_FIRST_FIELD_KEY)) continue;
            if (show_share(client, replica, share)) share->changed = 0;
            else replica->has_news = true;
        }
    }
}
