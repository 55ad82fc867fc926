// Finds the clip, bone or shape key that a person means. Letter case and the kind of separator do not matter, nor do
// whole words around the name: "walk" finds "Armature|Walk", "Walk_Rig", "Walk.001" and "WalkAction". The name with
// the fewest such words wins.
#pragma once
#include "base/error.h"

typedef struct {
    const char *(*name_at)(const void *owner, uint32_t index);
    const void *owner;
    uint32_t count;
} RgNames;

// The index of the best match, and the first of equally good ones. -1 if nothing matches.
int32_t rg_names_match(RgNames names, const char *typed);
// As above, but different names that match equally well are an error too. `noun` is what they name: "clip".
int32_t rg_names_find(RgNames names, const char *typed, const char *noun, RgWhere where, RgError *err);
