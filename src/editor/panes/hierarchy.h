// The level's objects as a tree.
#pragma once
#include "editor/editor.h"

typedef struct {
    RgDocId id;
    uint32_t depth;
} RgTreeRow;

typedef struct {
    RG_ARRAY(RgTreeRow) rows; // Those that are not folded away, or else those that the search finds.
    uint64_t seen_tree;
    bool rows_are_fresh;
    RgMap flipped; // Those that the user has opened; or closed, for a text scene's top object.
    char search[128];
    bool wants_search;
    RgDocId reveal;     // To be opened up to and scrolled to. Or 0.
    RgDocId anchor;     // Where a selection with Shift begins.
    RgDocId narrows_to; // If the press on it proves no drag.
    RgDocId renaming;
    bool renaming_is_new;
    RgDocId menu_parent;
} RgHierarchy;

void rg_hierarchy_pane(RgEditor *editor, RgGuiBox box);
void rg_hierarchy_rename(RgEditor *editor, RgDocId id); // Ignores 0.
void rg_hierarchy_take_keys(RgEditor *editor);
void rg_hierarchy_free(RgHierarchy *hierarchy);

// hierarchy_rows.c

void rg_hierarchy_refresh(RgEditor *editor);
bool rg_hierarchy_is_open(const RgEditor *editor, RgDocId id);
void rg_hierarchy_set_open(RgEditor *editor, RgDocId id, bool open);
int64_t rg_hierarchy_row_of(const RgHierarchy *hierarchy, RgDocId id); // Or -1.
void rg_hierarchy_select_range(RgEditor *editor, RgDocId to);          // From the anchor.
// For the Hierarchy and the Inspector.
const char *rg_editor_icon_of(const RgEditor *editor, RgDocId id, RgGuiColor *color);
