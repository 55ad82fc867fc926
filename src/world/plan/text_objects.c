// Drafts the objects of a text scene from its clean form, and applies overrides.
#include <string.h>

#include "base/text.h"
#include "world/plan/planner.h"

static double part_of(const json_t *list, size_t index) {
    return json_number_value(json_array_get(list, index));
}

static RgVec3 to_vec3(const json_t *list) {
    return rg_vec3((float)part_of(list, 0), (float)part_of(list, 1), (float)part_of(list, 2));
}

// In one pass, which takes a fraction of the time of asking for each.
RgCleanFields rg_clean_fields(const json_t *object) {
    RgCleanFields fields = {0};
    for (void *member = json_object_iter((json_t *)object); member;
         member = json_object_iter_next((json_t *)object, member)) {
        const char *name = json_object_iter_key(member);
        json_t *value = json_object_iter_value(member);
        switch (name[0]) { // The clean form has only the names of rg_object_fields, "at" and "path".
        case 'a': fields.at = value; break;
        case 'e': fields.enabled = value; break;
        case 'k': fields.key = json_string_value(value); break;
        case 'n': fields.name = json_string_value(value); break;
        case 'o': fields.overrides = value; break;
        case 's': fields.scale = value; break;
        case 'r': *(name[1] == 'o' ? &fields.rotation : &fields.removed) = value; break;
        case 'c':
            if (name[1] == 'h') fields.children = value;
            else if (name[3] == 'p') fields.components = value;
            break;
        default:
            if (name[1] == 'o') fields.position = value;
            else if (name[2] == 'o') fields.props = value;
            else if (name[2] == 'e') fields.prefab = json_string_value(value);
            else if (name[2] == 'r') fields.parent = json_string_value(value);
        }
    }
    return fields;
}

static void apply_pose(RgPose *pose, const RgCleanFields *fields) {
    const json_t *position = fields->position, *rotation = fields->rotation, *scale = fields->scale;
    if (position) pose->position = rg_point(part_of(position, 0), part_of(position, 1), part_of(position, 2));
    if (rotation) pose->rotation = rg_quat_from_degrees(to_vec3(rotation));
    if (scale) pose->scale = to_vec3(scale);
}

static void drop_component(RgDraft *draft, const RgComponentType *type) {
    RgHome home = type->rows[0].home;
    if (home == RG_HOME_MESH) draft->item.mesh = NULL;
    if (home == RG_HOME_LIGHT) draft->item.light = NULL;
    if (home == RG_HOME_CAMERA) draft->item.camera = NULL;
    if (home != RG_HOME_PROPS) {
        json_decref(draft->values[home]);
        draft->values[home] = NULL;
        draft->dropped[home] = true;
        return;
    }
    RgComponentFields fields = {0};
    rg_component_fields(type, &fields);
    json_t *nulls = json_object();
    RG_EACH (field, fields) json_object_set_new(nulls, field->row->name, json_null());
    rg_props_merge(&draft->item.props, nulls);
    json_decref(nulls);
    free(fields.items);
}

static void set_text(RgDraft *draft, const char *name, json_t *text) {
    json_t *one = json_pack("{so}", name, text);
    rg_props_merge(&draft->item.props, one);
    json_decref(one);
}

static void apply_component(RgPlanner *planner, RgDraft *draft, const json_t *component) {
    const RgComponentType *type = &rg_component_types[json_integer_value(json_object_get(component, "type"))];
    if (json_object_get(component, "removed")) {
        drop_component(draft, type);
        return;
    }
    json_t *props = json_object_get(component, "props");
    const char *added = json_string_value(json_object_get(props, "script"));
    if (added || type->lead_default) rg_draft_expand(planner, draft); // What the prefab has counts too.
    const char *scripts = added ? rg_props_text(draft->item.props, "script") : NULL;
    json_t *joined = scripts ? json_sprintf("%s, %s", scripts, added) : NULL;
    if (type->lead_default && !rg_props_text(draft->item.props, type->lead))
        set_text(draft, type->lead, json_string(type->lead_default));
    rg_props_merge(&draft->item.props, props);
    if (joined) set_text(draft, "script", joined);
    if (type->rows[0].home != RG_HOME_PROPS)
        rg_props_merge(&draft->values[type->rows[0].home], json_object_get(component, "values"));
}

// An exact name is preferred to one that differs in letter case or spaces.
static RgDraft *find_child(RgPlanner *planner, RgDraft *parent, const char *name, uint32_t occurrence) {
    rg_draft_expand(planner, parent);
    for (int loose = 0; loose < 2; loose++) {
        uint32_t seen = 0;
        for (RgDraft *child = parent->first_child; child; child = child->next) {
            if (!child->item.name) rg_draft_expand(planner, child);
            const char *own = child->item.name ? child->item.name : "Object";
            if ((loose ? rg_text_matches(name, own) : strcmp(name, own) == 0) && ++seen == occurrence) return child;
        }
    }
    return NULL;
}

static void report_missing(RgPlanner *planner, RgWhere where, const RgDraft *parent, const char *name) {
    RgSpelling spelling = {.typed = name};
    for (const RgDraft *child = parent->first_child; child; child = child->next)
        if (child->item.name) rg_spelling_offer(&spelling, child->item.name);
    const char *owner = parent->item.name ? parent->item.name : "it";
    if (spelling.best && spelling.distance)
        rg_report(planner->report, RG_PROBLEM, where, "\"%s\" has no child \"%s\" to override; did you mean \"%s\"?",
                  owner, name, spelling.best);
    else
        rg_report(planner->report, RG_PROBLEM, where,
                  "\"%s\" has no child \"%s\" to override; write its path of names, such as \"Arm/Hand\"", owner, name);
}

static void apply_override(RgPlanner *planner, RgDraft *draft, const RgSceneFile *file, const json_t *fields) {
    const char *rest = json_string_value(json_object_get(fields, "path"));
    uint32_t occurrence;
    for (char *name; draft && (name = rg_key_next(&rest, &occurrence)); free(name)) {
        RgDraft *child = find_child(planner, draft, name, occurrence);
        if (!child && !planner->plan->incomplete)
            report_missing(planner, (RgWhere){file->path, json_string_value(json_object_get(fields, "at"))}, draft,
                           name);
        draft = child;
    }
    if (draft) rg_draft_apply(planner, draft, file, rg_clean_fields(fields));
}

static void apply_props(RgPlanner *planner, RgDraft *draft, const RgSceneFile *file, const RgCleanFields *fields) {
    json_t *props = fields->props;
    const char *prefab = rg_props_text(props, "prefab_file"),
               *present = rg_props_text(draft->item.props, "prefab_file");
    if (draft->expanded && prefab && present && strcmp(prefab, present) != 0)
        rg_report(planner->report, RG_PROBLEM, (RgWhere){file->path, json_string_value(fields->at)},
                  "cannot swap the prefab %s, which other changes build on; make a new object for %s", present, prefab);
    rg_props_merge(&draft->item.props, props);
}

void rg_draft_apply(RgPlanner *planner, RgDraft *draft, const RgSceneFile *file, RgCleanFields fields) {
    if (planner->failed) return;
    if (fields.prefab)
        rg_draft_apply(planner, draft, file,
                       rg_clean_fields(json_object_get(json_object_get(file->text, "objects"), fields.prefab)));
    if (fields.name) draft->item.name = rg_arena_copy_text(&planner->plan->arena, fields.name);
    apply_pose(&draft->item.pose, &fields);
    if (fields.enabled) draft->item.enabled = json_is_true(fields.enabled);
    if (fields.removed) draft->removed = json_is_true(fields.removed);
    draft->hides_props = true;
    draft->plain &= !fields.props && !fields.components;
    if (fields.props) apply_props(planner, draft, file, &fields);
    const char *path;
    size_t index;
    json_t *part;
    json_array_foreach (fields.components, index, part) apply_component(planner, draft, part);
    json_array_foreach (fields.children, index, part) rg_draft_from_text(planner, draft, file, rg_clean_fields(part));
    json_object_foreach (fields.overrides, path, part) apply_override(planner, draft, file, part);
}

RgDraft *rg_draft_from_text(RgPlanner *planner, RgDraft *parent, const RgSceneFile *file, RgCleanFields fields) {
    RgDraft *draft = rg_draft_add(planner, parent, NULL, file->path);
    if (fields.at && !planner->expanding && planner->source->text && file != &planner->overlay)
        draft->item.at = rg_arena_copy_text(&planner->plan->arena, json_string_value(fields.at));
    rg_draft_apply(planner, draft, file, fields);
    return draft;
}
