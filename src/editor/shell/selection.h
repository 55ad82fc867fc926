// The objects that are selected.
#pragma once
#include "editor/editor.h"

typedef struct {
    RgDocIds ids; // The last is the one that the Inspector shows.
    RgMap members;
    RgDocIds lost; // They were selected when they went, and are again if undoing brings them back.
    uint64_t revision, seen_tree;
} RgSelection;

bool rg_selection_has(const RgSelection *selection, RgDocId id);
RgDocId rg_selection_active(const RgSelection *selection); // Or 0.
void rg_selection_clear(RgSelection *selection);
void rg_selection_add(RgSelection *selection, RgDocId id); // This and the next two ignore 0.
void rg_selection_toggle(RgSelection *selection, RgDocId id);
void rg_selection_set(RgSelection *selection, RgDocId id);
void rg_selection_follow(RgSelection *selection, const RgDoc *doc); // Drops those that no longer exist.
bool rg_selection_has_ancestor(const RgSelection *selection, const RgDoc *doc, RgDocId id);
void rg_selection_free(RgSelection *selection);
