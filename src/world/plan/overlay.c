// Applies an overlay: changes, additions, removals, new parents and orders, each by key.
#include <string.h>

#include "base/text.h"
#include "world/plan/planner.h"

static json_t *section(const RgPlanner *planner, const char *name) {
    return json_object_get(planner->overlay.text, name);
}

static void apply_once(RgPlanner *planner, RgDraft *draft, json_t *fields) {
    if (!fields || json_object_get(fields, "applied")) return;
    json_object_set_new(fields, "applied", json_true());
    rg_draft_apply(planner, draft, &planner->overlay, fields);
}

void rg_overlay_change(RgPlanner *planner, RgDraft *draft) {
    apply_once(planner, draft, json_object_get(section(planner, "change"), draft->item.key));
}

// Blender's names are unique in a file, so an object that the artist gave another parent can still be told.
static void index_level_names(RgPlanner *planner) {
    RG_EACH (each, planner->drafts) {
        if (!(*each)->in_level_file || !(*each)->item.key) continue;
        const char *rest = (*each)->item.key;
        uint32_t occurrence;
        uint64_t key = 0;
        for (char *name; (name = rg_key_next(&rest, &occurrence)); free(name)) key = rg_hash_text('n', name);
        rg_map_set_pointer(&planner->by_key, key, rg_map_get(&planner->by_key, key, NULL) ? NULL : *each);
    }
}

static RgDraft *find(const RgPlanner *planner, const char *key) {
    RgDraft *found = rg_map_get_pointer(&planner->by_key, rg_hash_text(0, key));
    uint32_t occurrence;
    for (char *name; !found && (name = rg_key_next(&key, &occurrence)); free(name)) {
        found = occurrence == 1 ? rg_map_get_pointer(&planner->by_key, rg_hash_text('n', name)) : NULL;
        if (!found || !*key) continue;
        char *whole = rg_format("%s/%s", found->item.key, key);
        found = rg_map_get_pointer(&planner->by_key, rg_hash_text(0, whole));
        free(whole);
    }
    return found;
}

static RgDraft *find_or_report(RgPlanner *planner, const char *key, const char *entry) {
    RgDraft *found = *key ? find(planner, key) : &planner->top;
    if (found) return found;
    RgSpelling spelling = {.typed = key};
    enum { MOST_SUGGESTIONS = 20 }; // Each compares every key.
    if (planner->report->counts[RG_WARNING] < MOST_SUGGESTIONS)
        RG_EACH (draft, planner->drafts)
            if ((*draft)->item.key) rg_spelling_offer(&spelling, (*draft)->item.key);
    char *hint = spelling.best ? rg_format("did you mean \"%s\"?", spelling.best)
                               : rg_copy_text("bring the object back, or delete the entry");
    rg_report(planner->report, RG_WARNING, (RgWhere){.file = planner->overlay.path, .object = key},
              "is not in %s, so its entry in \"%s\" is kept but does nothing; %s", planner->plan->path, entry, hint);
    free(hint);
    return NULL;
}

static void add_objects(RgPlanner *planner) {
    size_t index;
    json_t *fields;
    json_array_foreach (section(planner, "add"), index, fields) {
        const char *key = json_string_value(json_object_get(fields, "parent"));
        RgDraft *parent = find_or_report(planner, key ? key : "", "add");
        if (parent) rg_planner_settle(planner, rg_draft_from_text(planner, parent, &planner->overlay, fields));
    }
}

// Every object leaves its parent before any joins a new one, so that two may swap places.
static void change_parents(RgPlanner *planner) {
    RgDraft waiting = {0};
    const char *key;
    json_t *fields;
    for (int pass = 0; pass < 2; pass++) {
        json_object_foreach (section(planner, "change"), key, fields) {
            const char *wanted = json_string_value(json_object_get(fields, "parent"));
            RgDraft *draft = wanted ? find(planner, key) : NULL;
            RgDraft *parent = draft ? find_or_report(planner, wanted, "change") : NULL;
            if (!parent) continue;
            const RgDraft *above = pass ? parent : NULL;
            while (above && above != draft) above = above->parent;
            if (above)
                rg_report(planner->report, RG_PROBLEM, (RgWhere){.file = planner->overlay.path, .object = key},
                          "cannot be put under itself or its own descendant \"%s\"; choose another parent", wanted);
            rg_draft_move(draft, !pass ? &waiting : above ? &planner->top : parent, NULL);
        }
    }
}

static void change_orders(RgPlanner *planner) {
    const char *key;
    json_t *children;
    json_object_foreach (section(planner, "order"), key, children) {
        RgDraft *parent = find_or_report(planner, key, "order");
        for (size_t i = parent ? json_array_size(children) : 0; i--;) {
            RgDraft *child = find(planner, json_string_value(json_array_get(children, i)));
            if (child && child->parent == parent && child != parent->first_child)
                rg_draft_move(child, parent, parent->first_child);
        }
    }
}

void rg_overlay_finish(RgPlanner *planner) {
    if (!planner->overlay.text) return;
    index_level_names(planner);
    add_objects(planner);
    const char *key;
    size_t index;
    json_t *entry;
    json_object_foreach (section(planner, "change"), key, entry) {
        RgDraft *draft = json_object_get(entry, "applied") ? NULL : find_or_report(planner, key, "change");
        if (!draft || draft == &planner->top) continue;
        apply_once(planner, draft, entry);
        rg_draft_expand(planner, draft);
        rg_planner_settle(planner, draft);
    }
    json_array_foreach (section(planner, "remove"), index, entry) {
        RgDraft *draft = find_or_report(planner, json_string_value(entry), "remove");
        if (draft) draft->removed = true;
    }
    change_parents(planner);
    change_orders(planner);
}
