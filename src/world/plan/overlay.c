// Applies an overlay: changes, additions, removals, new parents and orders, each by key.
#include <string.h>

#include "base/text.h"
#include "world/plan/planner.h"

static json_t *section(const RgPlanner *planner, const char *name) {
    return json_object_get(planner->overlay.text, name);
}

void rg_overlay_change(RgPlanner *planner, RgDraft *draft) {
    const json_t *entry =
        json_object_size(planner->changes) ? json_object_get(planner->changes, draft->item.key) : NULL;
    if (!entry || !rg_planner_measure_entry(planner, entry, false)) return;
    RgCleanFields fields = rg_clean_fields(entry);
    planner->changes_applied++;
    planner->changes_move |= fields.parent != NULL;
    rg_draft_apply(planner, draft, &planner->overlay, fields);
}

// Blender's names are unique in a file, so an object that the artist gave another parent can still be told.
static void index_level_names(RgPlanner *planner) {
    planner->names_indexed = true;
    RG_EACH (each, planner->drafts) {
        if (!(*each)->in_level_file || !(*each)->item.key) continue;
        const char *rest = (*each)->item.key;
        uint32_t occurrence;
        uint64_t key = 0;
        for (char *name; (name = rg_key_next(&rest, &occurrence)); free(name)) key = rg_hash_text('n', name);
        rg_map_set_pointer(&planner->by_name, key, rg_map_get(&planner->by_name, key, NULL) ? NULL : *each);
    }
}

static RgDraft *find(RgPlanner *planner, const char *key) {
    RgDraft *found = rg_draft_with_key(planner, key);
    if (found || rg_plan_key_is_given(key)) return found;
    if (!planner->names_indexed) index_level_names(planner);
    const char *written = key;
    uint32_t occurrence;
    for (char *name; !found && (name = rg_key_next(&key, &occurrence)); free(name)) {
        found = occurrence == 1 ? rg_map_get_pointer(&planner->by_name, rg_hash_text('n', name)) : NULL;
        if (!found || !*key) continue;
        char *whole = rg_format("%s/%s", found->item.key, key);
        found = rg_draft_with_key(planner, whole);
        free(whole);
    }
    if (found && planner->source->followed)
        json_object_set_new(planner->source->followed, written, json_string(found->item.key));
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

// It finds its parent later, so that may be any object.
static void add_with_key(RgPlanner *planner, RgCleanFields fields) {
    RgWhere where = {planner->overlay.path, json_string_value(fields.at)};
    const char *key = fields.key;
    if (!rg_plan_key_is_given(key) || strpbrk(key, "/\\") || find(planner, key)) {
        rg_planner_fail(planner, where,
                        "has the key \"%s\"; give it one of its own that starts with # and a letter, "
                        "and has no slash",
                        key);
        return;
    }
    RgDraft *draft = rg_draft_from_text(planner, &planner->top, &planner->overlay, fields);
    draft->given_key = key;
    rg_planner_settle(planner, draft);
    if (!json_object_get(json_object_get(planner->changes, key), "parent"))
        RG_PUSH(planner->add_moves, (RgDraftMove){draft, key, fields.parent ? fields.parent : ""});
}

static void add_objects(RgPlanner *planner) {
    size_t index;
    json_t *entry, *entries = section(planner, "add");
    json_array_foreach (entries, index, entry) {
        if (!rg_planner_measure_entry(planner, entry, true)) return;
        RgCleanFields fields = rg_clean_fields(entry);
        if (fields.key) {
            add_with_key(planner, fields);
            continue;
        }
        RgDraft *parent = find_or_report(planner, fields.parent ? fields.parent : "", "add");
        if (parent) rg_planner_settle(planner, rg_draft_from_text(planner, parent, &planner->overlay, fields));
    }
}

// Those whose objects are found only by name now, or not at all.
static void apply_other_changes(RgPlanner *planner) {
    if (planner->changes_applied == json_object_size(planner->changes)) return;
    const char *key;
    json_t *entry;
    json_object_foreach (planner->changes, key, entry) {
        if (rg_draft_with_key(planner, key)) continue;
        RgDraft *draft = find_or_report(planner, key, "change");
        if (!draft || draft == &planner->top || !rg_planner_measure_entry(planner, entry, false)) continue;
        RgCleanFields fields = rg_clean_fields(entry);
        planner->changes_move |= fields.parent != NULL;
        rg_draft_apply(planner, draft, &planner->overlay, fields);
        rg_draft_expand(planner, draft);
        rg_planner_settle(planner, draft);
    }
}

// With `waiting` it only leaves its parent for that.
static void change_parent(RgPlanner *planner, RgDraftMove *move, const char *entry, RgDraft *waiting) {
    if (waiting) move->parent = find_or_report(planner, move->wanted, entry);
    if (!move->parent) return;
    const RgDraft *above = waiting ? NULL : move->parent;
    while (above && above != move->draft) above = above->parent;
    if (above)
        rg_report(planner->report, RG_PROBLEM, (RgWhere){.file = planner->overlay.path, .object = move->key},
                  "cannot be put under itself or its own descendant \"%s\"; choose another parent", move->wanted);
    rg_draft_move(move->draft, waiting ? waiting : above ? &planner->top : move->parent, NULL);
}

// Every object leaves its parent before any joins a new one, so that two may swap places.
static void change_parents(RgPlanner *planner) {
    RG_ARRAY(RgDraftMove) moves = {0};
    const char *key;
    json_t *fields;
    json_object_foreach (planner->changes_move ? planner->changes : NULL, key, fields) {
        const char *wanted = json_string_value(json_object_get(fields, "parent"));
        RgDraft *draft = wanted ? find(planner, key) : NULL;
        if (draft) RG_PUSH(moves, (RgDraftMove){draft, key, wanted});
    }
    RgDraft waiting = {0};
    for (int pass = 0; pass < 2; pass++) {
        RG_EACH (move, moves) change_parent(planner, move, "change", pass ? NULL : &waiting);
        RG_EACH (move, planner->add_moves) change_parent(planner, move, "add", pass ? NULL : &waiting);
    }
    free(moves.items);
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
    add_objects(planner);
    if (planner->failed) return;
    apply_other_changes(planner);
    size_t index;
    json_t *entry;
    json_array_foreach (section(planner, "remove"), index, entry) {
        RgDraft *draft = find_or_report(planner, json_string_value(entry), "remove");
        if (draft) draft->removed = true;
    }
    change_parents(planner);
    change_orders(planner);
}
