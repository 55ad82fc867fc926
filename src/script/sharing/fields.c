// Shared fields are instance variables. A behaviour's `fields` holds three items for each: its name, its key, and
// whether only the owner hears of it.
#include "net/replication/values.h"
#include "script/sharing/internal.h"
#include "world/object.h"

static RgBehaviour *first_behaviour(RgScript *script, RgObjectId id) {
    return id.generation ? rg_script_record(script, id)->behaviours : script->scene_script;
}

static mrb_int field_items(const RgBehaviour *behaviour) {
    return mrb_array_p(behaviour->fields) ? RARRAY_LEN(behaviour->fields) : 0;
}

void rg_script_read_fields(RgScript *script, RgObjectId id, RgFieldSink *sink, void *user) {
    mrb_state *mrb = script->mrb;
    uint8_t bytes[RG_MOST_SHARED_BYTES];
    for (const RgBehaviour *at = first_behaviour(script, id); at; at = at->next) {
        for (mrb_int i = 0; i < field_items(at); i += 3) {
            const mrb_value *field = RARRAY_PTR(at->fields) + i;
            RgWriter writer = {bytes, sizeof bytes};
            const char *fault = rg_rb_to_wire(mrb, &writer, mrb_iv_get(mrb, at->self, mrb_symbol(field[0])));
            if (!fault && sink(user, (uint16_t)mrb_integer(field[1]), rg_writer_blob(&writer), mrb_test(field[2])))
                continue;
            rg_report(rg_world_report(script->host.world), RG_PROBLEM, (RgWhere){.file = at->file},
                      "the shared field %s %s", mrb_sym_name(mrb, mrb_symbol(field[0])),
                      fault ? fault : "does not fit in the 800 bytes that an object may share; send it in an event");
        }
    }
}

typedef struct {
    mrb_value behaviour;
    mrb_sym name;
    RgBlob value;
    bool incomplete;
} Assignment;

static mrb_value assign(mrb_state *mrb, void *user) {
    Assignment *assignment = user;
    mrb_iv_set(mrb, assignment->behaviour, assignment->name,
               rg_rb_from_wire(mrb, assignment->value, &assignment->incomplete));
    return mrb_nil_value();
}

static bool holds(mrb_state *mrb, const Assignment *assignment) {
    uint8_t bytes[RG_MOST_SHARED_BYTES];
    RgWriter writer = {bytes, sizeof bytes};
    return !rg_rb_to_wire(mrb, &writer, mrb_iv_get(mrb, assignment->behaviour, assignment->name)) &&
           rg_blob_equals(rg_writer_blob(&writer), assignment->value);
}

bool rg_script_write_field(RgScript *script, RgObjectId id, uint16_t key, RgBlob value) {
    for (const RgBehaviour *at = first_behaviour(script, id); at; at = at->next) {
        for (mrb_int i = 0; i < field_items(at); i += 3) {
            if (mrb_integer(RARRAY_PTR(at->fields)[i + 1]) != key) continue;
            Assignment assignment = {at->self, mrb_symbol(RARRAY_PTR(at->fields)[i]), value};
            if (!holds(script->mrb, &assignment) && rg_wire_is_value(value))
                rg_script_call(script, (RgWhere){.file = at->file}, assign, &assignment);
            return !assignment.incomplete;
        }
    }
    return true;
}
