// The Ruby objects that stand for the world's. Each holds an id in place of a pointer, so it owns no memory.

#include "script/vm.h"
#include "world/object.h"

static const mrb_data_type handle_type = {"GameObject", NULL};

static mrb_value new_handle(mrb_state *mrb, struct RClass *class, RgObjectId id) {
    uintptr_t packed = (uintptr_t)id.generation << 32 | id.slot;
    return mrb_obj_value(mrb_data_object_alloc(mrb, class, (void *)packed, &handle_type));
}

RgObjectId rg_rb_peek_object(mrb_value value) {
    if (mrb_data_p(value) && DATA_TYPE(value) == &handle_type) {
        uintptr_t packed = (uintptr_t)DATA_PTR(value);
        return (RgObjectId){.slot = (uint32_t)packed, .generation = (uint32_t)(packed >> 32)};
    }
    const RgBehaviour *behaviour = rg_rb_peek_behaviour(value);
    return behaviour ? behaviour->object : (RgObjectId){0};
}

RgObjectId rg_rb_to_object(mrb_state *mrb, mrb_value value) {
    RgScript *script = rg_rb_script(mrb);
    RgObjectId id = rg_rb_peek_object(value);
    if (rg_object_exists(script->host.world, id)) return id;
    if (!id.generation) mrb_raisef(mrb, E_TYPE_ERROR, "expected a GameObject, not %Y", value);
    mrb_value owner = mrb_iv_get(mrb, value, mrb_intern_lit(mrb, "__game_object__"));
    mrb_value name = mrb_iv_get(mrb, mrb_nil_p(owner) ? value : owner, mrb_intern_lit(mrb, "__name__"));
    mrb_raisef(mrb, mrb_class_get(mrb, "DestroyedObjectError"),
               "\"%v\" has been destroyed; ask `alive?` before using an object that you have kept", name);
}

RgObjectRecord *rg_script_record(RgScript *script, RgObjectId id) {
    if (id.slot >= script->records.count) RG_RESIZE(script->records, id.slot + 1);
    RgObjectRecord *record = &script->records.items[id.slot];
    if (!rg_object_same(record->id, id)) {
        free(record->touches.items);
        *record = (RgObjectRecord){.id = id, .game_object = mrb_nil_value(), .props = mrb_nil_value()};
    }
    return record;
}

bool rg_script_is_alive(RgScript *script, RgObjectId id) {
    return rg_object_exists(script->host.world, id) && !rg_script_record(script, id)->doomed;
}

void rg_script_forget(RgScript *script, RgObjectId id) {
    RgObjectRecord *record = rg_script_record(script, id);
    if (!mrb_nil_p(record->game_object)) mrb_ary_set(script->mrb, script->game_objects, id.slot, mrb_nil_value());
    free(record->touches.items);
    *record = (RgObjectRecord){0};
}

mrb_value rg_rb_object(mrb_state *mrb, RgObjectId id) {
    RgScript *script = rg_rb_script(mrb);
    const RgObject *object = rg_object_get(script->host.world, id);
    if (!object) return mrb_nil_value();
    RgObjectRecord *record = rg_script_record(script, id);
    if (mrb_nil_p(record->game_object)) {
        mrb_value made = new_handle(mrb, script->game_object, id);
        // It outlives the object, for the message that a stale one gives.
        mrb_iv_set(mrb, made, mrb_intern_lit(mrb, "__name__"),
                   mrb_obj_freeze(mrb, mrb_str_new_cstr(mrb, object->name)));
        mrb_ary_set(mrb, script->game_objects, id.slot, made);
        record->game_object = made;
    }
    return record->game_object;
}

mrb_value rg_rb_part(mrb_state *mrb, RgObjectId id, const char *class_name) {
    mrb_value owner = rg_rb_object(mrb, id);
    mrb_sym key = mrb_intern_cstr(mrb, class_name); // With no "@", scripts cannot reach the variable.
    mrb_value part = mrb_iv_get(mrb, owner, key);
    if (mrb_nil_p(part)) {
        part = new_handle(mrb, mrb_class_get_id(mrb, key), id);
        mrb_iv_set(mrb, part, mrb_intern_lit(mrb, "__game_object__"), owner);
        mrb_iv_set(mrb, owner, key, part);
    }
    return part;
}

static mrb_value part_game_object(mrb_state *mrb, mrb_value self) {
    return mrb_iv_get(mrb, self, mrb_intern_lit(mrb, "__game_object__"));
}

static mrb_value part_inspect(mrb_state *mrb, mrb_value self) {
    return mrb_format(mrb, "#<%T of %!v>", self, part_game_object(mrb, self));
}

struct RClass *rg_rb_define_part(mrb_state *mrb, const char *name, const RgMethod *methods) {
    static const RgMethod shared[] = {
        {"game_object", part_game_object}, {"inspect", part_inspect}, {"to_s", part_inspect}, {0}};
    struct RClass *class = rg_rb_define_class(mrb, name, MRB_TT_DATA, shared);
    rg_rb_add_methods(mrb, class, methods);
    return class;
}
