// Finds the file that a property names.
#pragma once
#include "asset/image.h"

// Looks for `name` in the game's `folder`, as it stands or with each of `endings`, which end with NULL. It forgives
// letter case and a leading "folder/", and never leaves the game. The caller frees the path.
char *rg_game_file_find(const char *game, const char *folder, const char *name, const char *const *endings,
                        RgWhere where, RgError *err);

// Reads the picture that `name` means in images/, and leaves it encoded. `high_range` prefers a .hdr. The caller frees
// the result's name and data with rg_game_picture_free.
bool rg_game_picture_read(const char *game, const char *name, bool high_range, RgWhere where, RgImageSource *out,
                          RgError *err);
void rg_game_picture_free(RgImageSource *source);
// Whether `name` means the picture at `path`.
bool rg_game_picture_is(const char *game, const char *name, bool high_range, const char *path);
