// What ruby/on_demand/region.rb is built on, and the hooks of regions. Each method takes a region's object.
#include "world/region.h"

#include <string.h>

#include "script/vm.h"
#include "world/object.h"

static RgRegion *region_of(mrb_state *mrb, mrb_value object) {
    return rg_region_of(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, object));
}

static RgRegion *expect_region(mrb_state *mrb, mrb_value object) {
    RgRegion *region = region_of(mrb, object);
    if (!region) mrb_raisef(mrb, E_ARGUMENT_ERROR, "%!v is not a region; give it the property `region`", object);
    return region;
}

static mrb_value list(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value objects = mrb_ary_new(mrb);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (region, *rg_world_regions(rg_rb_host(mrb)->world)) {
        const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, (*region)->id);
        if (object && object->settings.region.file[0] && !object->settings.prefab)
            mrb_ary_push(mrb, objects, rg_rb_object(mrb, object->id));
        mrb_gc_arena_restore(mrb, mark);
    }
    return objects;
}

static mrb_value name(mrb_state *mrb, mrb_value self) {
    const RgRegion *region = region_of(mrb, self);
    return region ? mrb_str_new_cstr(mrb, region->name) : mrb_nil_value();
}

static mrb_value status(mrb_state *mrb, mrb_value self) {
    static const char *const names[] = {
        [RG_REGION_AWAY] = "unloaded",  [RG_REGION_READING] = "loading",   [RG_REGION_ARRIVING] = "loading",
        [RG_REGION_PRESENT] = "loaded", [RG_REGION_LEAVING] = "unloading", [RG_REGION_BROKEN] = "broken"};
    return mrb_symbol_value(mrb_intern_cstr(mrb, names[expect_region(mrb, self)->state]));
}

static mrb_value root(mrb_state *mrb, mrb_value self) {
    return rg_rb_object(mrb, expect_region(mrb, self)->root);
}

static mrb_value distance(mrb_state *mrb, mrb_value self) {
    RgPoint point = rg_rb_to_point(mrb, mrb_get_arg1(mrb));
    RgRegion region = *expect_region(mrb, self);
    rg_region_measure(rg_rb_host(mrb)->world, &region); // A copy, since a survey goes by what changed since the last.
    return mrb_float_value(mrb, region.usable ? rg_region_distance(&region, point) : INFINITY);
}

static mrb_value pinned(mrb_state *mrb, mrb_value self) {
    RgRegion *region = expect_region(mrb, self);
    mrb_bool value = region->pinned;
    mrb_get_args(mrb, "|b", &value);
    region->pinned = value;
    return mrb_bool_value(value);
}

static mrb_value home(mrb_state *mrb, mrb_value self) {
    const RgRegion *region = rg_region_home(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    return region ? rg_rb_object(mrb, region->id) : mrb_nil_value();
}

static mrb_value follow(mrb_state *mrb, mrb_value self) {
    rg_regions_follow(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self), mrb_test(mrb_get_arg1(mrb)));
    return self;
}

static mrb_value key(mrb_state *mrb, mrb_value self) {
    const RgWorld *world = rg_rb_host(mrb)->world;
    const char *text = rg_object_lasting_key(world, rg_object_get(world, rg_rb_to_object(mrb, self)));
    return text ? mrb_str_new_cstr(mrb, text) : mrb_nil_value();
}

// As [level, region, key] for each.
static mrb_value gone(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *only_level = NULL, *only_region = NULL, *level_name, *region_name, *object_key;
    mrb_get_args(mrb, "|zz", &only_level, &only_region);
    mrb_value rows = mrb_ary_new(mrb);
    int mark = mrb_gc_arena_save(mrb);
    json_t *level, *keys, *value;
    json_object_foreach (rg_regions_gone(rg_rb_host(mrb)->world), level_name, level) {
        json_object_foreach (level, region_name, keys) {
            if (only_region && (strcmp(level_name, only_level) != 0 || strcmp(region_name, only_region) != 0)) continue;
            json_object_foreach (keys, object_key, value) {
                mrb_value row[] = {mrb_str_new_cstr(mrb, level_name), mrb_str_new_cstr(mrb, region_name),
                                   mrb_str_new_cstr(mrb, object_key)};
                mrb_ary_push(mrb, rows, mrb_ary_new_from_values(mrb, RG_COUNT(row), row));
                mrb_gc_arena_restore(mrb, mark);
            }
        }
    }
    return rows;
}

static mrb_value set_gone(mrb_state *mrb, mrb_value self) {
    const char *level, *region, *object_key;
    mrb_bool is_gone;
    mrb_get_args(mrb, "zzzb", &level, &region, &object_key, &is_gone);
    rg_regions_set_gone(rg_rb_host(mrb)->world, level, region, object_key, is_gone);
    return self;
}

static mrb_value hurry(mrb_state *mrb, mrb_value self) {
    rg_rb_script(mrb)->requests.settle_regions = true;
    return self;
}

typedef struct {
    const RgBehaviour *behaviour;
    RgHook hook;
    RgObjectId region;
} Telling;

static mrb_value send_region(mrb_state *mrb, void *user) {
    const Telling *telling = user;
    mrb_value class = mrb_const_get(mrb, mrb_obj_value(mrb->object_class), mrb_intern_lit(mrb, "Region"));
    mrb_value region = telling->behaviour->parameters[telling->hook]
                           ? mrb_funcall(mrb, class, "of", 1, rg_rb_object(mrb, telling->region))
                           : mrb_nil_value();
    rg_rb_send_hook(mrb, telling->behaviour, telling->hook, 1, &region);
    return mrb_nil_value();
}

static void tell(RgScript *script, RgBehaviour *behaviour, RgHook hook, RgObjectId region) {
    if (behaviour && behaviour->parameters[hook] >= 0 && rg_script_is_running(script, behaviour))
        rg_script_call_for(script, behaviour, send_region, &(Telling){behaviour, hook, region});
}

void rg_script_tell_region(RgScript *script, RgObjectId region, bool arrived) {
    if (!rg_script_is_alive(script, region)) return;
    RgHook hook = arrived ? RG_HOOK_REGION_LOAD : RG_HOOK_REGION_UNLOAD;
    for (RgBehaviour *at = rg_script_record(script, region)->behaviours; at; at = at->next)
        tell(script, at, hook, region);
    tell(script, script->scene_script, hook, region);
}

void rg_script_remove_objects(RgScript *script, const RgObjectIds *ids) {
    RG_EACH (id, *ids)
        if (rg_script_is_alive(script, *id)) rg_script_doom(script, *id);
    rg_script_settle(script);
}

void rg_rb_define_region(mrb_state *mrb) {
    static const RgMethod of_objects[] = {
        {"key", key},
        {"__region_name", name},
        {"__region_status", status},
        {"__region_root", root},
        {"__region_distance", distance},
        {"__region_pinned", pinned},
        {"__region_home", home},
        {"__region_follow", follow},
        {0},
    };
    static const RgMethod functions[] = {
        {"__regions", list}, {"__gone", gone}, {"__set_gone", set_gone}, {"__settle_regions", hurry}, {0}};
    rg_rb_add_methods(mrb, rg_rb_script(mrb)->game_object, of_objects);
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "Scene"), functions);
}
