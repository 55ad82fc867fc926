// The selected objects' cards.
#pragma once
#include "editor/editor.h"
#include "editor/panes/assets.h"

typedef struct {
    uint64_t seen_selection, seen_tree;
    RgDocIds kinds;  // One of each group of selected objects that are alike, the active one first.
    bool more_kinds; // There were too many to list.
    json_t *values;  // What has been read of them since they changed, by card, material and field: [value, mixed].
    json_t *scripts; // For each script that was read, its `prop` calls.
    uint64_t seen_files;
    RgMap flipped;     // The cards and groups that the user has folded, or unfolded if they start so.
    uint32_t material; // From 1. 0 is all of them.
    RgVec3 picked;     // In the open color picker, as sRGB.
    char new_name[128], new_value[512];
} RgInspector;

void rg_inspector_pane(RgEditor *editor, RgGuiBox box);
void rg_inspector_free(RgInspector *inspector);
