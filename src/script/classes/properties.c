// An object's custom properties, as a Hash. Once a script has asked for it, the Hash holds the truth about the game's
// own properties, and the world still holds the truth about the engine's.
#include <string.h>

#include "base/text.h"
#include "script/vm.h"
#include "world/environment.h"
#include "world/object.h"
#include "world/particles.h"

static mrb_value key_for(mrb_state *mrb, const char *name) {
    return mrb_symbol_value(mrb_intern_cstr(mrb, name));
}

mrb_value rg_rb_setting(mrb_state *mrb, const RgProp *row, const void *settings) {
    if (row->type != RG_PROP_COLOR) return rg_rb_take_json(mrb, rg_prop_read(row, settings));
    const RgVec3 *color = (const RgVec3 *)((const char *)settings + row->offset);
    return color->x < 0 ? mrb_nil_value() : rg_rb_color(mrb, glms_vec4(*color, 1));
}

static void take_from_world(mrb_state *mrb, mrb_value props, const RgObject *object, bool only_the_engines) {
    const char *name;
    json_t *value;
    json_object_foreach (object->props, name, value)
        if (!only_the_engines || rg_schema_find(&rg_object_schema, name))
            mrb_hash_set(mrb, props, key_for(mrb, name), rg_rb_from_json(mrb, value));
}

mrb_value rg_rb_props(mrb_state *mrb, RgObjectId id) {
    RgScript *script = rg_rb_script(mrb);
    const RgObject *object = rg_object_get(script->host.world, id);
    RgObjectRecord *record = rg_script_record(script, id);
    if (mrb_nil_p(record->props)) {
        mrb_value owner = rg_rb_object(mrb, id);
        mrb_value props = mrb_obj_value(mrb_obj_alloc(mrb, MRB_TT_HASH, mrb_class_get(mrb, "Properties")));
        mrb_iv_set(mrb, props, mrb_intern_lit(mrb, "__game_object__"), owner);
        mrb_iv_set(mrb, owner, mrb_intern_lit(mrb, "__props__"), props);
        take_from_world(mrb, props, object, false);
        record->props = props;
    } else if (record->props_stale || rg_world_changes(script->host.world, RG_WATCHER_SCRIPT, id.slot)) {
        take_from_world(mrb, record->props, object, true);
    }
    record->props_stale = false;
    return record->props;
}

void rg_rb_copy_props(mrb_state *mrb, RgObjectId from, RgObjectId to) {
    if (mrb_nil_p(rg_script_record(rg_rb_script(mrb), from)->props)) return;
    mrb_value original = rg_rb_props(mrb, from);
    mrb_funcall(mrb, rg_rb_props(mrb, to), "__copy_from", 1, original);
}

void rg_rb_set_prop(mrb_state *mrb, RgObjectId id, const char *name, mrb_value value) {
    RgScript *script = rg_rb_script(mrb);
    RgWorld *world = script->host.world;
    const RgProp *row = rg_schema_find(&rg_object_schema, name);
    bool sets_look =
        !row && rg_object_get(world, id)->settings.environment && rg_schema_find(&rg_environment_schema, name);
    if (row && row->type == RG_PROP_COLOR && !row->initial && mrb_nil_p(value)) rg_object_unset_prop(world, id, name);
    else if (row || sets_look || rg_schema_find(&rg_emitter_schema, name)) {
        RgError err;
        json_t *typed = rg_rb_to_setting(mrb, value);
        bool ok = rg_object_set_prop(world, id, name, typed, &err);
        json_decref(typed);
        if (!ok) rg_rb_raise(mrb, &err);
    }
    mrb_value props = rg_script_record(script, id)->props;
    if (!row) mrb_hash_set(mrb, rg_rb_props(mrb, id), key_for(mrb, name), value);
    else if (!mrb_nil_p(props)) take_from_world(mrb, props, rg_object_get(world, id), true);
    if (row && (strcmp(row->name, "script") == 0 || strcmp(row->name, "ui") == 0)) rg_script_attach(script, id);
}

json_t *rg_script_read_props(RgScript *script, RgObjectId id) {
    json_t *authored = rg_object_get(script->host.world, id)->props;
    mrb_value props = rg_script_record(script, id)->props;
    if (mrb_nil_p(props)) return authored ? json_incref(authored) : json_object();
    json_t *result = rg_rb_to_json(script->mrb, props), *value;
    const char *name;
    json_object_foreach (authored, name, value) {
        // A number that no script changed keeps all its digits.
        const json_t *seen = json_object_get(result, name);
        bool unchanged = json_is_real(seen) && json_is_real(value) &&
                         fabs(json_real_value(seen) - json_real_value(value)) <= fabs(json_real_value(value)) * 1e-14;
        if (unchanged || rg_schema_find(&rg_object_schema, name)) json_object_set(result, name, value);
    }
    return result;
}

static mrb_value store(mrb_state *mrb, mrb_value self) {
    mrb_value key, value;
    mrb_get_args(mrb, "oo", &key, &value);
    mrb_value owner = mrb_iv_get(mrb, self, mrb_intern_lit(mrb, "__game_object__"));
    // A copy made with `dup` or `merge` belongs to no object.
    bool original =
        !mrb_nil_p(owner) && mrb_obj_eq(mrb, self, mrb_iv_get(mrb, owner, mrb_intern_lit(mrb, "__props__")));
    if (original) rg_rb_set_prop(mrb, rg_rb_to_object(mrb, owner), rg_rb_to_text(mrb, key), value);
    else mrb_hash_set(mrb, self, key_for(mrb, rg_rb_to_text(mrb, key)), value);
    return value;
}

// The VM looks into a Hash without asking its class, so a miss is the only chance to try a String as a Symbol.
static mrb_value on_miss(mrb_state *mrb, mrb_value self) {
    mrb_value key = mrb_nil_value();
    mrb_get_args(mrb, "|o", &key);
    if (!mrb_string_p(key)) return mrb_nil_value();
    return mrb_hash_fetch(mrb, self, mrb_symbol_value(mrb_intern_str(mrb, key)), mrb_nil_value());
}

static mrb_value object_props(mrb_state *mrb, mrb_value self) {
    return rg_rb_props(mrb, rg_rb_to_object(mrb, self));
}

static mrb_value object_set_prop(mrb_state *mrb, mrb_value self) {
    mrb_value key, value;
    mrb_get_args(mrb, "oo", &key, &value);
    rg_rb_set_prop(mrb, rg_rb_to_object(mrb, self), rg_rb_to_text(mrb, key), value);
    return value;
}

// Three numbers, as a list or as "1, 2, 3".
static bool read_point(const json_t *value, RgPoint *point) {
    double parts[4];
    size_t count = 0;
    const char *rest = json_is_string(value) ? json_string_value(value) : "";
    for (RgSpan item; count < 4 && rg_text_next_item(&rest, &item); count++) {
        char digits[64];
        snprintf(digits, sizeof digits, "%.*s", item.length, item.start);
        if (!rg_text_to_number(digits, &parts[count])) return false;
    }
    for (; count < 4 && count < json_array_size(value); count++)
        if (!rg_value_to_number(json_array_get(value, count), &parts[count])) return false;
    if (count == 3) *point = rg_point(parts[0], parts[1], parts[2]);
    return count == 3;
}

// `value` as the type of `model`, or undef with what was wanted.
static mrb_value convert(mrb_state *mrb, mrb_value value, mrb_value model, const char **wanted) {
    const RgScript *script = rg_rb_script(mrb);
    if (mrb_string_p(model)) return mrb_obj_as_string(mrb, value);
    if (mrb_symbol_p(model)) return mrb_str_intern(mrb, mrb_funcall(mrb, mrb_obj_as_string(mrb, value), "strip", 0));
    if (rg_rb_inline_peek(model, script->color)) {
        RgVec4 color;
        *wanted = "a color such as \"#ff8800\"";
        return rg_rb_try_color(mrb, value, &color) ? rg_rb_color(mrb, color) : mrb_undef_value();
    }

    bool flag;
    double number;
    RgPoint point;
    json_t *typed = rg_rb_to_json(mrb, value);
    bool is_flag = rg_value_to_flag(typed, &flag), is_number = rg_value_to_number(typed, &number);
    bool is_point = read_point(typed, &point);
    json_decref(typed);
    if (mrb_true_p(model) || mrb_false_p(model)) {
        *wanted = "true or false";
        return is_flag ? mrb_bool_value(flag) : mrb_undef_value();
    }
    if (mrb_float_p(model) || mrb_integer_p(model)) {
        *wanted = "a number";
        if (!is_number) return mrb_undef_value();
        // `prop(:speed, 5)` should not lose the half of an artist's 2.5.
        bool whole = mrb_integer_p(model) && number == floor(number) && fabs(number) < 0x1p53;
        return whole ? mrb_int_value(mrb, (mrb_int)number) : mrb_float_value(mrb, number);
    }
    *wanted = "three numbers";
    if (!rg_rb_inline_peek(model, script->vector3)) return value;
    return is_point ? rg_rb_point(mrb, point) : mrb_undef_value();
}

// The level may spell the name with other capitals, or with a space for an underscore.
static mrb_value find_value(mrb_state *mrb, RgObjectId id, const char *wanted) {
    mrb_value props = rg_rb_props(mrb, id), found = mrb_hash_fetch(mrb, props, key_for(mrb, wanted), mrb_undef_value());
    if (!mrb_undef_p(found)) return found;
    const char *name;
    json_t *value;
    json_object_foreach (rg_object_get(rg_rb_host(mrb)->world, id)->props, name, value)
        if (rg_text_matches(name, wanted)) return mrb_hash_fetch(mrb, props, key_for(mrb, name), mrb_nil_value());
    return mrb_nil_value();
}

static mrb_value object_prop(mrb_state *mrb, mrb_value self) {
    mrb_value key, fallback = mrb_nil_value();
    mrb_get_args(mrb, "o|o", &key, &fallback);
    RgObjectId id = rg_rb_to_object(mrb, self);
    const char *name = rg_rb_to_text(mrb, key), *wanted = "";
    mrb_value value = find_value(mrb, id, name);
    if (mrb_nil_p(value)) return fallback;
    if (mrb_nil_p(fallback) || mrb_obj_class(mrb, value) == mrb_obj_class(mrb, fallback)) return value;
    mrb_value converted = convert(mrb, value, fallback, &wanted);
    if (!mrb_undef_p(converted)) return converted;
    RgWorld *world = rg_rb_host(mrb)->world;
    const char *shown = mrb_string_cstr(mrb, mrb_inspect(mrb, value));
    rg_report(rg_world_report(world), RG_WARNING, rg_object_where(rg_object_get(world, id)),
              "%s is %s, so its script uses the default; set it to %s", name, shown, wanted);
    return fallback;
}

void rg_rb_define_properties(mrb_state *mrb) {
    static const RgMethod accessors[] = {
        {"props", object_props},
        {"prop", object_prop},
        {"__set_prop", object_set_prop},
        {0},
    };
    struct RClass *class = mrb_define_class(mrb, "Properties", mrb->hash_class);
    rg_rb_add_methods(mrb, class, (RgMethod[]){{"[]=", store}, {"store", store}, {"default", on_miss}, {0}});
    rg_rb_add_methods(mrb, rg_rb_script(mrb)->game_object, accessors);
}
