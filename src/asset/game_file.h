// Finds the file that a property names.
#pragma once
#include "base/error.h"

// Looks for `name` in the game's `folder`, as it stands or with each of `endings`, which end with NULL. It forgives
// letter case and a leading "folder/", and never leaves the game. The caller frees the path.
char *rg_game_file_find(const char *game, const char *folder, const char *name, const char *const *endings,
                        RgWhere where, RgError *err);
