
#include "base/text.h"
#include "script/vm.h"
#include "world/object.h"
#include "world/region.h"

static const RgObject *object_of(mrb_state *mrb, mrb_value self) {
    return rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
}

static mrb_value name(mrb_state *mrb, mrb_value self) {
    return mrb_str_new_cstr(mrb, object_of(mrb, self)->name);
}

static mrb_value is_alive(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_script_is_alive(rg_rb_script(mrb), rg_rb_peek_object(self)));
}

static mrb_value inspect(mrb_state *mrb, mrb_value self) {
    mrb_value last_name = mrb_iv_get(mrb, self, mrb_intern_lit(mrb, "__name__"));
    return mrb_format(mrb, "#<GameObject \"%v\"%s>", last_name, mrb_test(is_alive(mrb, self)) ? "" : " (destroyed)");
}

static mrb_value destroy(mrb_state *mrb, mrb_value self) {
    RgObjectId id = rg_rb_peek_object(self);
    if (!rg_script_is_alive(rg_rb_script(mrb), id)) return mrb_nil_value();
    const RgSharing *sharing = rg_rb_host(mrb)->sharing;
    if (sharing && !sharing->is_server && rg_object_get(rg_rb_host(mrb)->world, id)->settings.networked)
        return mrb_nil_value(); // That is for the server to decide.
    rg_regions_note_destroyed(rg_rb_host(mrb)->world, id);
    rg_script_doom(rg_rb_script(mrb), id);
    return mrb_nil_value();
}

static mrb_value transform(mrb_state *mrb, mrb_value self) {
    return rg_rb_part(mrb, rg_rb_to_object(mrb, self), "Transform");
}

static mrb_value tags(mrb_state *mrb, mrb_value self) {
    const char *rest = object_of(mrb, self)->settings.tag;
    mrb_value list = mrb_ary_new(mrb);
    for (RgSpan item; rg_text_next_item(&rest, &item);)
        mrb_ary_push(mrb, list, mrb_str_new(mrb, item.start, item.length));
    return list;
}

static mrb_value has_tag(mrb_state *mrb, mrb_value self) {
    const char *tag = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    return mrb_bool_value(rg_object_has_tag(object_of(mrb, self), tag));
}

static mrb_value is_enabled(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(object_of(mrb, self)->enabled);
}

static mrb_value is_active(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(object_of(mrb, self)->active);
}

static mrb_value set_enabled(mrb_state *mrb, mrb_value self) {
    rg_object_set_enabled(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self), mrb_test(mrb_get_arg1(mrb)));
    return self;
}

static mrb_value parent(mrb_state *mrb, mrb_value self) {
    return rg_rb_object(mrb, rg_object_parent(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self)));
}

static mrb_value children(mrb_state *mrb, mrb_value self) {
    RgScript *script = rg_rb_script(mrb);
    RgObjectId at = rg_object_first_child(script->host.world, rg_rb_to_object(mrb, self));
    mrb_value list = mrb_ary_new(mrb);
    for (; at.generation; at = rg_object_next_sibling(script->host.world, at))
        if (rg_script_is_alive(script, at) || !mrb_test(is_alive(mrb, self)))
            mrb_ary_push(mrb, list, rg_rb_object(mrb, at));
    return list;
}

static mrb_value reparent(mrb_state *mrb, mrb_value self) {
    RgScript *script = rg_rb_script(mrb);
    mrb_value other;
    mrb_bool stay;
    mrb_get_args(mrb, "ob", &other, &stay);
    RgObjectId id = rg_rb_to_object(mrb, self),
               above = mrb_nil_p(other) ? (RgObjectId){0} : rg_rb_to_object(mrb, other);
    RgError err;
    if (!rg_object_set_parent(script->host.world, id, above, stay, &err)) rg_rb_raise(mrb, &err);
    if (above.generation && !rg_script_is_alive(script, above)) rg_script_doom(script, id);
    return self;
}

static mrb_value behaviours(mrb_state *mrb, mrb_value self) {
    mrb_value list = mrb_ary_new(mrb);
    for (const RgBehaviour *at = rg_script_record(rg_rb_script(mrb), rg_rb_to_object(mrb, self))->behaviours; at;
         at = at->next)
        mrb_ary_push(mrb, list, at->self);
    return list;
}

static mrb_value add_behaviour(mrb_state *mrb, mrb_value self) {
    RgScript *script = rg_rb_script(mrb);
    struct RClass *class, *base;
    mrb_get_args(mrb, "c", &class);
    RgObjectId id = rg_rb_to_object(mrb, self);
    for (base = class; base && base != script->behaviour;) base = base->super;
    if (!base) mrb_raisef(mrb, E_TYPE_ERROR, "%C is not a Behaviour; write `class %C < Behaviour`", class, class);
    if (!rg_script_is_alive(script, id))
        mrb_raisef(mrb, mrb_class_get(mrb, "DestroyedObjectError"), "%!v cannot take a behaviour", self);
    return rg_rb_add_behaviour(mrb, id, class)->self;
}

static mrb_value setting(mrb_state *mrb, mrb_value self) {
    const RgProp *row = rg_schema_find(&rg_object_schema, rg_rb_to_text(mrb, mrb_get_arg1(mrb)));
    return row ? rg_rb_setting(mrb, row, &object_of(mrb, self)->settings) : mrb_nil_value();
}

void rg_rb_define_game_object(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"name", name},
        {"alive?", is_alive},
        {"inspect", inspect},
        {"destroy", destroy},
        {"transform", transform},
        {"tags", tags},
        {"tag?", has_tag},
        {"enabled?", is_enabled},
        {"enabled=", set_enabled},
        {"active?", is_active},
        {"parent", parent},
        {"children", children},
        {"behaviours", behaviours},
        {"__reparent", reparent},
        {"__add_behaviour", add_behaviour},
        {"__setting", setting},
        {0},
    };
    rg_rb_script(mrb)->game_object = rg_rb_define_class(mrb, "GameObject", MRB_TT_DATA, methods);
    mrb_define_class(mrb, "DestroyedObjectError", E_RUNTIME_ERROR);
}
