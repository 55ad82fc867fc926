// Decides which behaviours run in this process. The rest exist, so that their fields can be read, and get no hooks.
#include "script/sharing/internal.h"
#include "world/object.h"

void rg_script_share(RgScript *script, const RgSharing *sharing) {
    script->host.sharing = sharing;
    script->own_input = script->host.input;
}

uint32_t rg_script_owner(RgScript *script, RgObjectId id) {
    for (; id.generation; id = rg_object_parent(script->host.world, id))
        if (rg_script_record(script, id)->owner) return rg_script_record(script, id)->owner;
    return 0;
}

bool rg_script_is_networked(const RgScript *script, RgObjectId id) {
    for (; id.generation; id = rg_object_parent(script->host.world, id))
        if (rg_object_get(script->host.world, id)->settings.networked) return true;
    return false;
}

static bool is_predicted(const RgScript *script, RgObjectId id) {
    while (id.generation && !rg_object_same(id, script->predicted)) id = rg_object_parent(script->host.world, id);
    return id.generation;
}

static bool runs_as_usual(const RgScript *script, RgObjectId id, bool is_server) {
    const RgObject *object = rg_object_get(script->host.world, id);
    if (!object) return true;
    if (object->settings.ui) return !is_server;
    if (is_server) return !object->has_camera || object->settings.networked;
    return !rg_script_is_networked(script, id) || is_predicted(script, id);
}

void rg_script_cast(RgScript *script, RgBehaviour *behaviour) {
    if (!script->host.sharing) return;
    bool is_server = script->host.sharing->is_server, runs = true;
    behaviour->player = rg_script_owner(script, behaviour->object);
    switch ((RgRunsOn)behaviour->runs_on) {
    case RG_RUNS_AS_USUAL: runs = runs_as_usual(script, behaviour->object, is_server); break;
    case RG_RUNS_EVERYWHERE: break;
    case RG_RUNS_ON_SERVER: runs = is_server; break;
    case RG_RUNS_ON_CLIENTS: runs = !is_server; break;
    case RG_RUNS_ON_OWNER: runs = !is_server && behaviour->player == script->local_player; break;
    }
    behaviour->dormant = !runs;
    if (!runs || !behaviour->shelved) return;
    behaviour->shelved = false;
    RG_PUSH(script->unstarted, behaviour);
}

void rg_script_cast_object(RgScript *script, RgObjectId id) {
    if (!script->host.sharing) return;
    for (RgBehaviour *at = rg_script_record(script, id)->behaviours; at; at = at->next) rg_script_cast(script, at);
}

static void cast_family(RgScript *script, RgObjectId root) {
    if (!rg_object_exists(script->host.world, root)) return;
    for (RgObjectId at = root; at.generation; at = rg_object_next_under(script->host.world, root, at))
        rg_script_cast_object(script, at);
}

void rg_script_set_owner(RgScript *script, RgObjectId id, uint32_t player) {
    rg_script_record(script, id)->owner = player;
    cast_family(script, id);
}

void rg_script_set_local_player(RgScript *script, uint32_t player, RgObjectId predicted) {
    RgObjectId before = script->predicted;
    script->local_player = player;
    script->predicted = predicted;
    cast_family(script, before);
    cast_family(script, predicted);
}

// On a client, what belongs to another player reads no input at all.
RgActor rg_script_act_for(RgScript *script, uint32_t player) {
    RgActor before = {script->acting_player, script->host.input};
    const RgSharing *sharing = script->host.sharing;
    script->acting_player = player;
    if (!player || player == script->local_player) script->host.input = script->own_input;
    else if (sharing->is_server) script->host.input = sharing->input_of(sharing->user, player);
    else {
        script->no_input.view_width = script->own_input->view_width;
        script->no_input.view_height = script->own_input->view_height;
        script->host.input = &script->no_input;
    }
    return before;
}

void rg_script_stop_acting(RgScript *script, RgActor before) {
    script->acting_player = before.player;
    script->host.input = before.input;
}

void rg_script_notice_objects(RgScript *script) {
    rg_script_attach_new(script);
}

void rg_script_destroy_object(RgScript *script, RgObjectId id) {
    if (rg_script_is_alive(script, id)) rg_script_doom(script, id);
}

void rg_script_set_clock(RgScript *script, double now, double level_start) {
    script->clock = now;
    script->clock_at_load = level_start;
}

void rg_script_set_seed(RgScript *script, uint64_t seed) {
    script->random = rg_random_start(seed);
}
