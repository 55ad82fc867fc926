// What an editor keeps in a glTF node because glTF has no place for it: its switch, and its overrides of a prefab.
#include "world/plan/planner.h"

// Those were not measured for cycles.
static bool makes_objects(const json_t *fields) {
    const char *path;
    json_t *part;
    json_object_foreach (json_object_get(fields, "overrides"), path, part)
        if (makes_objects(part)) return true;
    return json_object_get(fields, "children") || json_object_get(fields, "prefab") ||
           rg_props_text(json_object_get(fields, "props"), "prefab_file");
}

void rg_draft_apply_node_fields(RgPlanner *planner, RgDraft *draft, const RgSceneFile *file) {
    json_t *written = json_object_get(draft->item.props, RG_NODE_FIELDS);
    if (!written) return;
    json_t *fields = json_copy(written), *text = json_pack("{s{so}}", "objects", draft->item.name, fields);
    json_object_set(text, "version", json_object_get(written, "version"));
    json_object_del(fields, "version");
    RgError why;
    json_t *clean = rg_text_scene_clean(text, file->path, false, &why);
    json_decref(text);
    rg_props_unshare(&draft->item.props);
    json_object_del(draft->item.props, RG_NODE_FIELDS);
    fields = json_object_get(json_object_get(clean, "objects"), draft->item.name);
    if (!clean) rg_report_error(planner->report, RG_PROBLEM, &why);
    else if (makes_objects(fields))
        rg_report(planner->report, RG_PROBLEM, rg_draft_where(draft),
                  "its " RG_NODE_FIELDS " cannot have children or a prefab; make those objects of their own");
    else rg_draft_apply(planner, draft, file, rg_clean_fields(fields));
    json_decref(clean);
}
