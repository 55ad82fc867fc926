#include "game/network/common.h"

#include "world/object.h"
#include "world/region.h"

bool rg_game_can_be_shared(const RgGame *game, RgError *err) {
    return game->config.network.texts ||
           rg_fail(err, (RgWhere){.file = game->folder},
                   "is for one player; add \"network\": { \"player\": \"Player\" } to its game.json");
}

RgProtocol rg_game_protocol(const RgGame *game) {
    const RgConfig *config = &game->config;
    return (RgProtocol){config->network.name[0] ? config->network.name
                        : config->title         ? config->title
                                                : game->name,
                        rg_hash_text(0, config->network.version), RG_REPLICATION_VERSION};
}

bool rg_level_has_player(RgSim *sim) {
    const char *name = sim->game->config.network.player;
    if (rg_world_find(sim->world, name).generation) return true;
    RgObjectId made = strchr(name, '.') ? rg_world_spawn_file(sim->world, name, &(RgError){0}) : (RgObjectId){0};
    if (made.generation) rg_object_destroy(sim->world, made);
    return made.generation;
}

void rg_report_missing_player(RgSim *sim, RgSeverity severity) {
    rg_report(rg_world_report(sim->world), severity, (RgWhere){.file = "game.json", .object = "network"},
              "player is \"%s\", which gives players no object; name an object of the level, or a file such as "
              "\"prefabs/player.glb\"",
              sim->game->config.network.player);
}

void rg_hide_player_template(RgSim *sim) {
    const RgObject *object = rg_object_get(sim->world, rg_world_find(sim->world, sim->game->config.network.player));
    if (object && object->active) rg_object_set_prop(sim->world, object->id, "prefab", json_true(), &(RgError){0});
}

void rg_keep_time_running(RgSim *sim) {
    RgScriptRequests *requests = rg_script_requests(sim->script);
    requests->paused = false;
    requests->time_scale = 1;
}

static uint32_t check_of(const RgSceneInstance *instance, uint32_t item) {
    return (uint32_t)rg_hash_text(rg_hash_text(0, instance->region ? instance->region->name : ""),
                                  instance->plan->items.items[item].key);
}

RgOrigin rg_origin_of(RgWorld *world, const RgObject *object) {
    const RgSceneInstance *instance = object->instance;
    const char *text = instance ? instance->plan->path : object->name;
    if (instance && instance->kind != RG_INSTANCE_PREFAB)
        return (RgOrigin){object->family ? RG_ORIGIN_COPY : RG_ORIGIN_AUTHORED, object->item,
                          check_of(instance, object->item)};
    RgOrigin origin = {instance ? RG_ORIGIN_FILE : RG_ORIGIN_EMPTY, instance ? object->item : 0,
                       .text = rg_blob_of_text(text)};
    if (origin.text.size <= RG_LONGEST_ORIGIN_TEXT) return origin;
    rg_report(rg_world_report(world), RG_PROBLEM, rg_object_where(object),
              "its name or its prefab's is over %d bytes, so players see nothing of it; shorten that",
              RG_LONGEST_ORIGIN_TEXT);
    return (RgOrigin){RG_ORIGIN_EMPTY};
}

RgSceneInstance *rg_origin_instance(const RgWorld *world, const RgOrigin *origin) {
    RG_EACH (each, *rg_world_instances(world)) {
        RgSceneInstance *instance = *each;
        if (instance->kind != RG_INSTANCE_PREFAB && origin->item < instance->plan->items.count &&
            (!instance->region || instance->region->state == RG_REGION_PRESENT) &&
            check_of(instance, origin->item) == origin->check)
            return instance;
    }
    return NULL;
}

bool rg_authored_address(RgWorld *world, RgObjectId id, uint64_t *address) {
    const RgObject *object = rg_object_get(world, id);
    if (!rg_object_key(object)) return false;
    *address = (uint64_t)(object->item + 1) << 32 | check_of(object->instance, object->item);
    return true;
}

RgObjectId rg_authored_object(const RgWorld *world, uint64_t address) {
    RgOrigin origin = {RG_ORIGIN_AUTHORED, (uint32_t)(address >> 32) - 1, (uint32_t)address};
    const RgSceneInstance *instance = rg_origin_instance(world, &origin);
    return instance && rg_object_exists(world, instance->objects[origin.item]) ? instance->objects[origin.item]
                                                                               : (RgObjectId){0};
}

RgObjectId rg_authored_parent(const RgObject *object) {
    const RgSceneInstance *instance = object->instance;
    int32_t parent = rg_object_item(object)->parent;
    if (parent >= 0) return instance->objects[parent];
    return instance->region ? instance->region->root : instance->parent;
}

RgObjectId rg_networked_root(const RgWorld *world, RgObjectId id) {
    while (id.generation && !rg_object_get(world, id)->settings.networked) id = rg_object_parent(world, id);
    return id;
}
