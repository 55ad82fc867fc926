// Changes an object's pose, name, switch and properties.
#include <string.h>

#include "asset/json.h"
#include "asset/limits.h"
#include "base/text.h"
#include "editor/document/fields.h"
#include "editor/document/state.h"
#include "world/environment.h"
#include "world/object.h"
#include "world/particles.h"
#include "world/transform.h"
#include "world/ui_element.h"

static RgEditsSection section_of(const RgDoc *doc, const RgPlanItem *item) {
    bool added = rg_doc_entry(doc, RG_EDITS_ADD, item->key) && !rg_doc_entry(doc, RG_EDITS_CHANGE, item->key);
    return added ? RG_EDITS_ADD : RG_EDITS_CHANGE;
}

// Entries are shared with the history, so none changes in place.
static json_t *patched(const RgDoc *doc, const RgPlanItem *item, const json_t *patch) {
    RgEditsSection section = section_of(doc, item);
    json_t *entry = rg_doc_entry(doc, section, item->key);
    entry = entry ? json_deep_copy(entry) : json_object();
    rg_fields_merge(entry, patch, rg_json_member(doc->content.overlay, "objects"), section == RG_EDITS_CHANGE);
    return entry;
}

void rg_doc_patch(RgDoc *doc, const RgPlanItem *item, json_t *patch) {
    if (json_object_size(patch)) rg_doc_put(doc, section_of(doc, item), item->key, patched(doc, item, patch));
    json_decref(patch);
}

static void pose_item(RgWorld *world, RgSceneInstance *instance, uint32_t index, const RgPose *pose) {
    RgPose *was = &instance->plan->items.items[index].pose;
    RgObjectId id = instance->objects[index];
    if (rg_object_exists(world, id)) { // As a reload does, it keeps the parts that only the game has changed.
        RgPose local = rg_transform_local(world, id);
        if (glms_vec3_norm(rg_point_sub(pose->position, was->position)) > 0) local.position = pose->position;
        if (glms_quat_norm(glms_quat_sub(pose->rotation, was->rotation)) > 0) local.rotation = pose->rotation;
        if (!glms_vec3_eqv(pose->scale, was->scale)) local.scale = pose->scale;
        rg_transform_set_local(world, id, &local);
        rg_transform_mark_teleport(world, id);
    }
    *was = *pose;
}

void rg_doc_show_pose(RgDoc *doc, const RgPlanItem *item, const RgPose *pose) {
    uint32_t index = (uint32_t)(item - rg_doc_items(doc));
    pose_item(doc->sim->world, doc->level, index, pose);
    RgSceneInstance *played = rg_doc_played_level(doc);
    if (played && index < played->plan->items.count && strcmp(played->plan->items.items[index].key, item->key) == 0)
        pose_item(doc->play->world, played, index, pose);
    doc->revision++;
}

static void put_pose(RgDoc *doc, const RgPlanItem *item, json_t *patch) {
    if (json_object_size(patch)) {
        rg_doc_begin(doc, json_object_get(patch, "position") ? "Move"
                          : json_object_get(patch, "scale")  ? "Scale"
                                                             : "Rotate");
        RgEditsSection section = section_of(doc, item);
        json_t *there = rg_doc_entry(doc, section, item->key);
        RgRecord *record = rg_doc_record_once(doc, rg_hash_number('p', item->key_hash));
        bool in_use = record || (there && there->refcount > 1); // Or else this drag made it.
        json_t *entry = !there ? json_incref(patch) : in_use ? json_copy(there) : json_incref(there);
        const char *name;
        json_t *value;
        json_object_foreach (there ? patch : NULL, name, value) rg_fields_set(entry, name, json_incref(value));
        if (record)
            *record = (RgRecord){RG_RECORD_POSE,     section,    rg_copy_text(item->key),
                                 json_incref(there), item->pose, .subject = record->subject};
        if (entry == there) json_decref(entry);
        else json_object_set_new(doc->content.edits[section], item->key, entry);
        RgPose pose = rg_fields_read_pose(patch, item->pose, item->inner);
        rg_doc_show_pose(doc, item, &pose);
        rg_doc_end(doc);
    }
    json_decref(patch);
}

static bool check_pose(const RgDoc *doc, const RgPlanItem *item, const RgPose *pose, RgError *err) {
    const double parts[] = {pose->position.x,
                            pose->position.y,
                            pose->position.z,
                            pose->scale.x,
                            pose->scale.y,
                            pose->scale.z,
                            1 / glms_quat_norm(pose->rotation),
                            glms_quat_norm(pose->rotation)};
    for (size_t i = 0; i < RG_COUNT(parts); i++)
        if (!(fabs(parts[i]) <= RG_MAX_MAGNITUDE))
            return rg_fail(err, rg_doc_where(doc, item), "cannot take that pose; give it numbers below %g",
                           RG_MAX_MAGNITUDE);
    return true;
}

bool rg_doc_set_pose(RgDoc *doc, RgDocId id, const RgPose *local, RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item || !check_pose(doc, item, local, err)) return false;
    RgPose pose = {local->position, glms_quat_normalize(local->rotation), local->scale};
    json_t *patch = json_object();
    rg_fields_write_pose(patch, &pose, &item->pose, item->inner);
    put_pose(doc, item, patch);
    return true;
}

bool rg_doc_set_world_pose(RgDoc *doc, RgDocId id, const RgPose *pose, RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item || !check_pose(doc, item, pose, err)) return false;
    RgWorld *world = doc->sim->world;
    RgObjectId object = rg_doc_object(doc, id);
    RgPose was = rg_transform_pose(world, object);
    if (glms_vec3_norm(rg_point_sub(pose->position, was.position)) > 0)
        rg_transform_set_position(world, object, pose->position);
    if (glms_quat_norm(glms_quat_sub(pose->rotation, was.rotation)) > 0)
        rg_transform_set_rotation(world, object, pose->rotation);
    if (!glms_vec3_eqv(pose->scale, was.scale)) rg_transform_set_scale(world, object, pose->scale);
    RgPose local = rg_transform_local(world, object);
    rg_transform_set_local(world, object, &item->pose);
    return rg_doc_set_pose(doc, id, &local, err);
}

bool rg_doc_set_degrees(RgDoc *doc, RgDocId id, RgVec3 degrees, RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item || !check_pose(doc, item, &(RgPose){.rotation = glms_quat_identity(), .scale = degrees}, err))
        return false;
    if (item->inner)
        return rg_doc_set_pose(doc, id, &(RgPose){item->pose.position, rg_quat_from_degrees(degrees), item->pose.scale},
                               err);
    if (!glms_vec3_eqv(degrees, rg_doc_degrees(doc, id)))
        put_pose(doc, item, json_pack("{so}", "rotation", rg_json_floats(degrees.raw, 3)));
    return true;
}

RgVec3 rg_doc_degrees(const RgDoc *doc, RgDocId id) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    if (!item) return glms_vec3_zero();
    json_t *typed = rg_json_member(rg_doc_entry(doc, section_of(doc, item), item->key), "rotation");
    double x, y, z;
    if (item->inner || !typed || json_unpack(typed, "[FFF]", &x, &y, &z))
        return rg_quat_to_degrees(item->pose.rotation);
    return rg_vec3((float)x, (float)y, (float)z);
}

bool rg_doc_rename(RgDoc *doc, RgDocId id, const char *name, RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item || strcmp(item->name, name) == 0) return item;
    json_t *patch = rg_text_trim(name).length ? json_pack("{ss}", "name", name) : NULL;
    if (!patch) return rg_fail(err, rg_doc_where(doc, item), "cannot have that name; give it some UTF-8 text");
    rg_doc_begin(doc, "Rename");
    rg_doc_patch(doc, item, patch);
    return rg_doc_finish(doc, true, err);
}

bool rg_doc_set_enabled(RgDoc *doc, const RgDocId *ids, uint32_t count, bool enabled, RgError *err) {
    rg_doc_begin(doc, enabled ? "Enable" : "Disable");
    for (uint32_t i = 0; i < count; i++) {
        const RgPlanItem *item = rg_doc_need(doc, ids[i], err);
        if (!item) return rg_doc_finish(doc, false, err);
        if (item->enabled != enabled) rg_doc_patch(doc, item, json_pack("{sb}", "enabled", enabled));
    }
    return rg_doc_finish(doc, true, err);
}

bool rg_doc_check_value(const RgProp *row, const json_t *value, RgWhere where, RgError *err) {
    if (!row || !value || json_is_null(value)) return true;
    RgProp alone = *row;
    alone.offset = 0;
    RgVec4 field;
    json_t *kept = json_object();
    bool ok = rg_prop_store(&alone, value, &field, kept, where, err);
    json_decref(kept);
    return ok;
}

void rg_doc_swap_prop(RgDoc *doc, const RgPlanItem *item, json_t *prop) {
    RgWorld *world = doc->sim->world;
    RgObjectId object = rg_doc_object(doc, rg_doc_id_of_item(doc, item));
    json_t **props = &((RgPlanItem *)item)->props, *value = json_array_get(prop, 1);
    const char *name = json_string_value(json_array_get(prop, 0));
    if (!*props) *props = json_object();
    rg_props_unshare(props);
    json_array_append(prop, json_object_get(*props, name));
    RgError err;
    if (value) json_object_set(*props, name, value);
    else json_object_del(*props, name);
    if (!value) rg_object_unset_prop(world, object, name);
    else if (!rg_object_set_prop(world, object, name, value, &err)) rg_report_error(doc->report, RG_PROBLEM, &err);
    if (value) json_array_remove(prop, 1);
    doc->unshown |= doc->play != NULL; // Its scripts must hear of it.
    doc->revision++;
    doc->tree_revision++;
}

// One that changes no other object, and not what this one is made of, needs no new plan. Takes `patch`.
static void put_checked_prop(RgDoc *doc, const RgPlanItem *item, json_t *patch) {
    void *member = json_object_iter(json_object_get(patch, "props"));
    const char *name = json_object_iter_key(member);
    json_t *value = json_object_iter_value(member);
    bool is_plain =
        !item->hands_down && !rg_text_lists("prefab, prefab_file, environment, terrain, terrain_samples", name);
    json_t *prop = !is_plain             ? NULL
                   : json_is_null(value) ? json_pack("[s]", name)
                                         : json_pack("[so]", name, json_deep_copy(value));
    uint32_t count = doc->open.records.count;
    bool unshown = doc->unshown;
    rg_doc_patch(doc, item, patch);
    if (prop && doc->open.records.count > count) {
        doc->unshown = unshown;
        doc->open.records.items[count].kind = RG_RECORD_PROP;
        doc->open.records.items[count].prop = json_incref(prop);
        rg_doc_swap_prop(doc, item, prop);
    }
    json_decref(prop);
}

// The engine's own row of that name on this object, or NULL.
static const RgProp *row_of(const RgDoc *doc, RgDocId id, const char *name) {
    const RgObjectSettings *settings = &rg_object_get(doc->sim->world, rg_doc_object(doc, id))->settings;
    const RgProp *row = rg_schema_find(&rg_object_schema, name);
    if (!row && settings->environment) row = rg_schema_find(&rg_environment_schema, name);
    if (!row && settings->particles) row = rg_schema_find(&rg_emitter_schema, name);
    return !row && settings->ui ? rg_schema_find(&rg_ui_schema, name) : row;
}

bool rg_doc_put_prop(RgDoc *doc, RgDocId id, const char *name, const json_t *value, RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item) return false;
    const RgProp *row = row_of(doc, id, name);
    if (!rg_doc_check_value(row, value, rg_doc_where(doc, item), err)) return false;
    const char *spelt = row ? rg_json_key(item->props, name) : name;
    const json_t *there = spelt ? json_object_get(item->props, spelt) : NULL;
    if (value && !json_is_null(value) ? json_equal(value, there) : !there && !item->hands_down) return true;
    json_t *patch = json_pack("{s{sO}}", "props", spelt ? spelt : row->name, value ? value : json_null());
    if (!patch || !rg_text_trim(name).length || strcmp(name, RG_NODE_FIELDS) == 0) {
        json_decref(patch);
        return rg_fail(err, rg_doc_where(doc, item), "cannot have a property called \"%s\"; choose another name", name);
    }
    if (rg_text_matches(name, "prefab_file") && !rg_doc_release_parts(doc, id, err)) {
        json_decref(patch);
        return false;
    }
    if (!row) rg_schema_warn_of_slip(&rg_object_schema, name, rg_doc_where(doc, item), doc->report);
    put_checked_prop(doc, item, patch);
    return true;
}

bool rg_doc_set_prop(RgDoc *doc, const RgDocId *ids, uint32_t count, const char *name, const json_t *value,
                     RgError *err) {
    char *title = rg_format(value ? "Set %s" : "Remove %s", name);
    rg_doc_begin(doc, title);
    free(title);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) ok = rg_doc_put_prop(doc, ids[i], name, value, err);
    return rg_doc_finish(doc, ok, err);
}
