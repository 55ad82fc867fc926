#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "script/vm.h"
#include "world/object.h"

static mrb_value living_objects(mrb_state *mrb, const RgObjectIds *ids) {
    RgScript *script = rg_rb_script(mrb);
    mrb_value list = mrb_ary_new_capa(mrb, ids->count);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (id, *ids) {
        if (rg_script_is_alive(script, *id) && !rg_object_get(script->host.world, *id)->implicit)
            mrb_ary_push(mrb, list, rg_rb_object(mrb, *id));
        mrb_gc_arena_restore(mrb, mark);
    }
    return list;
}

static const RgObjectIds *list_all(RgScript *script) {
    script->scratch_ids.count = 0;
    rg_world_list(script->host.world, &script->scratch_ids);
    return &script->scratch_ids;
}

static mrb_value objects(mrb_state *mrb, mrb_value self) {
    (void)self;
    return living_objects(mrb, list_all(rg_rb_script(mrb)));
}

static mrb_value find_all(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgScript *script = rg_rb_script(mrb);
    const char *tag = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    script->scratch_ids.count = 0;
    rg_world_find_tagged(script->host.world, tag, &script->scratch_ids);
    return living_objects(mrb, &script->scratch_ids);
}

static RgObjectId find_living(RgScript *script, const char *name) {
    RgObjectId earliest = rg_world_find(script->host.world, name);
    if (!earliest.generation || rg_script_is_alive(script, earliest)) return earliest;
    RgObjectId inactive = {0};
    const RgObjectIds *all = list_all(script);
    RG_EACH (id, *all) {
        const RgObject *object = rg_object_get(script->host.world, *id);
        if (!rg_script_is_alive(script, *id) || strcmp(object->name, name) != 0) continue;
        if (object->active) return *id;
        if (!inactive.generation) inactive = *id;
    }
    return inactive;
}

static mrb_value find(mrb_state *mrb, mrb_value self) {
    (void)self;
    return rg_rb_object(mrb, find_living(rg_rb_script(mrb), rg_rb_to_text(mrb, mrb_get_arg1(mrb))));
}

// Copies share their template's name, so a prefab is preferred to whatever else bears it.
static RgObjectId find_template(mrb_state *mrb, const char *name) {
    RgScript *script = rg_rb_script(mrb);
    uint64_t key = rg_hash_text(0, name), slot;
    const RgObject *known =
        rg_map_get(&script->templates, key, &slot) ? rg_world_slot(script->host.world, (uint32_t)slot) : NULL;
    if (known && strcmp(known->name, name) == 0 && rg_script_is_alive(script, known->id)) return known->id;

    const RgObject *best = NULL;
    RgSpelling spelling = {.typed = name};
    const RgObjectIds *all = list_all(script);
    RG_EACH (id, *all) {
        const RgObject *object = rg_object_get(script->host.world, *id);
        if (strcmp(object->name, name) == 0 && (!best || (object->settings.prefab && !best->settings.prefab)))
            best = object;
    }
    if (best) {
        rg_map_set(&script->templates, key, best->id.slot);
        return best->id;
    }
    RG_EACH (id, *all) rg_spelling_offer(&spelling, rg_object_get(script->host.world, *id)->name);
    if (spelling.best)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "there is no object \"%s\" to spawn; did you mean \"%s\"?", name,
                   spelling.best);
    mrb_raisef(mrb, E_ARGUMENT_ERROR,
               "there is no object \"%s\" to spawn; add one to the level, with prefab = true, or name a file such as "
               "\"prefabs/crate.glb\"",
               name);
}

static bool names_a_file(const char *name) {
    char file[1024];
    snprintf(file, sizeof file, "%.*s", (int)strcspn(name, "#"), name);
    return rg_plan_is_scene_file(file);
}

static mrb_value copy_file(mrb_state *mrb, const char *name) {
    RgError err;
    RgObjectId made = rg_world_spawn_file(rg_rb_host(mrb)->world, name, &err);
    if (!made.generation) rg_rb_raise(mrb, &err);
    return rg_rb_object(mrb, made);
}

// An imported object may bear its file's name. A copy of a file's own root does not count as such.
static bool is_template(RgWorld *world, const char *name) {
    const RgObject *object = rg_object_get(world, rg_world_find(world, name));
    return object && !(object->instance && object->instance->kind == RG_INSTANCE_PREFAB);
}

static mrb_value copy(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgWorld *world = rg_rb_host(mrb)->world;
    mrb_value template = mrb_get_arg1(mrb);
    bool by_name = mrb_string_p(template) || mrb_symbol_p(template);
    const char *name = by_name ? rg_rb_to_text(mrb, template) : NULL;
    if (name && names_a_file(name) && !is_template(world, name)) return copy_file(mrb, name);
    RgObjectId original = name ? find_template(mrb, name) : rg_rb_to_object(mrb, template);
    RgError err;
    RgObjectId made = rg_object_spawn(world, original, &err);
    if (!made.generation) rg_rb_raise(mrb, &err);
    for (RgObjectId from = original, to = made; from.generation && to.generation;
         from = rg_object_next_under(world, original, from), to = rg_object_next_under(world, made, to))
        rg_rb_copy_props(mrb, from, to);
    return rg_rb_object(mrb, made);
}

static mrb_value create(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgError err;
    RgObjectId made =
        rg_object_create(rg_rb_host(mrb)->world, rg_rb_to_text(mrb, mrb_get_arg1(mrb)), (RgObjectId){0}, &err);
    if (!made.generation) rg_rb_raise(mrb, &err);
    return rg_rb_object(mrb, made);
}

static mrb_value attach_new(mrb_state *mrb, mrb_value self) {
    rg_script_attach_new(rg_rb_script(mrb));
    return self;
}

const char *rg_script_find_level(const RgTexts *names, const char *typed, RgError *err) {
    const char *file = rg_path_name(typed), *dot = strrchr(file, '.');
    bool has_ending = names_a_file(file);
    char stem[256];
    snprintf(stem, sizeof stem, "%.*s", dot && has_ending ? (int)(dot - file) : (int)strlen(file), file);
    const char *found = NULL;
    RgSpelling spelling = {.typed = stem};
    RG_EACH (name, *names) {
        if (strcmp(*name, stem) == 0) return *name;
        if (rg_text_matches(stem, *name) || (rg_text_matches(stem, "scene") && strcmp(*name, "main") == 0))
            found = *name;
        rg_spelling_offer(&spelling, *name);
    }
    if (found) return found;
    if (spelling.best)
        rg_fail(err, (RgWhere){0}, "there is no level \"%s\"; did you mean \"%s\"?", typed, spelling.best);
    else rg_fail(err, (RgWhere){0}, "there is no level \"%s\"; export it as scenes/%s.glb", typed, stem);
    return NULL;
}

static mrb_value load(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgScript *script = rg_rb_script(mrb);
    RgError err;
    const char *level = rg_script_find_level(script->host.level_names, rg_rb_to_text(mrb, mrb_get_arg1(mrb)), &err);
    if (!level) rg_rb_raise(mrb, &err);
    if (!script->host.sharing || script->host.sharing->is_server) script->requests.level = level;
    return mrb_nil_value();
}

static mrb_value name(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_str_new_cstr(mrb, rg_rb_script(mrb)->level_name);
}

static mrb_value scene_script(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgBehaviour *running = rg_rb_script(mrb)->scene_script;
    return running ? running->self : mrb_nil_value();
}

static mrb_value camera(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgScript *script = rg_rb_script(mrb);
    const RgSharing *sharing = script->host.sharing;
    if (sharing && sharing->is_server && script->acting_player)
        return rg_rb_object(mrb, sharing->camera_of(sharing->user, script->acting_player));
    return rg_rb_object(mrb, rg_world_camera(script->host.world));
}

static mrb_value set_camera(mrb_state *mrb, mrb_value self) {
    RgWorld *world = rg_rb_host(mrb)->world;
    RgObjectId id = rg_rb_to_object(mrb, mrb_get_arg1(mrb));
    const RgObject *object = rg_object_get(world, id);
    if (!object->has_camera)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "\"%s\" is not a camera; choose one, or add_component(Lens)", object->name);
    rg_world_choose_camera(world, id);
    return self;
}

void rg_rb_define_scene(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"objects", objects}, {"find", find},           {"find_all", find_all},       {"load", load},
        {"name", name},       {"script", scene_script}, {"camera", camera},           {"camera=", set_camera},
        {"__copy", copy},     {"__create", create},     {"__attach_new", attach_new}, {0},
    };
    rg_rb_define_module(mrb, "Scene", functions);
}
