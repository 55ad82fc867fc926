// Has behaviours and their properties follow what an author changed in a scene.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "script/vm.h"
#include "world/object.h"

typedef struct {
    const RgEditedObject *edited;
    const RgBehaviour *behaviour;
} Edit;

static mrb_value follow_props(mrb_state *mrb, void *user) {
    const RgEditedObject *edited = ((const Edit *)user)->edited;
    mrb_value props = rg_rb_props(mrb, edited->id);
    size_t index;
    json_t *typed;
    json_array_foreach (edited->names, index, typed) {
        const RgProp *row = rg_schema_find(&rg_object_schema, json_string_value(typed));
        const char *name = row ? row->name : json_string_value(typed);
        const json_t *value = json_object_get(rg_object_get(rg_rb_host(mrb)->world, edited->id)->props, name);
        mrb_value key = mrb_symbol_value(mrb_intern_cstr(mrb, name));
        if (value) mrb_hash_set(mrb, props, key, rg_rb_from_json(mrb, value));
        else mrb_hash_delete_key(mrb, props, key);
    }
    return mrb_nil_value();
}

static bool lists_file(const char *list, const char *path) {
    bool found = false;
    for (RgSpan item; !found && rg_text_next_item(&list, &item);) {
        char *name = rg_format("%.*s", item.length, item.start);
        found = rg_script_names_match(rg_path_name(name), rg_path_name(path));
        free(name);
    }
    return found;
}

// A behaviour that a script added stays, since no version of the scene listed it.
static void follow_scripts(RgScript *script, const RgEditedObject *edited) {
    for (RgBehaviour *at = rg_script_record(script, edited->id)->behaviours; at; at = at->next)
        if (at->file && lists_file(json_string_value(edited->old_script), at->file) &&
            !lists_file(rg_object_get(script->host.world, edited->id)->settings.script, at->file))
            rg_script_remove_behaviour(script, at);
    rg_script_attach(script, edited->id);
}

static mrb_value send_edit(mrb_state *mrb, void *user) {
    const Edit *edit = user;
    mrb_value arguments[] = {rg_rb_point(mrb, rg_point_add((RgPoint){0}, edit->edited->shift)), mrb_ary_new(mrb)};
    size_t index;
    json_t *name;
    json_array_foreach (edit->edited->names, index, name)
        mrb_ary_push(mrb, arguments[1], mrb_symbol_value(mrb_intern_cstr(mrb, json_string_value(name))));
    rg_rb_send_hook(mrb, edit->behaviour, RG_HOOK_EDIT, RG_COUNT(arguments), arguments);
    return mrb_nil_value();
}

void rg_script_follow_edits(RgScript *script, const RgSceneEdits *edits) {
    rg_map_clear(&script->templates);
    RG_EACH (id, edits->removed)
        if (rg_script_is_alive(script, *id)) rg_script_doom(script, *id);
    RG_EACH (edited, edits->edited) {
        if (!rg_script_is_alive(script, edited->id) || !json_array_size(edited->names)) continue;
        if (!mrb_nil_p(rg_script_record(script, edited->id)->props))
            rg_script_call(script, (RgWhere){0}, follow_props, &(Edit){edited});
        if (edited->old_script) follow_scripts(script, edited);
    }
    RG_EACH (edited, edits->edited) {
        if (!rg_script_is_alive(script, edited->id)) continue;
        for (RgBehaviour *at = rg_script_record(script, edited->id)->behaviours; at; at = at->next)
            if (at->started && at->parameters[RG_HOOK_EDIT] >= 0 && !at->stopped && !at->removed)
                rg_script_call_for(script, at, send_edit, &(Edit){edited, at});
    }
    rg_script_settle(script);
}
