// Files and paths. Returned paths and bytes are released with free().
#pragma once
#include "base/array.h"
#include "base/error.h"

typedef struct {
    uint8_t *data; // A zero byte follows the last one, so it can be read as text.
    size_t size;
} RgBytes;

// Refuses anything but a regular file of at most `limit` bytes, before allocating.
bool rg_file_read(const char *path, size_t limit, RgBytes *out, RgError *err);
// As rg_file_read, with any byte-order mark dropped, UTF-16 turned into UTF-8, and CRLF and CR into LF.
char *rg_file_read_text(const char *path, size_t limit, RgError *err);
// Makes missing folders. A regular file is replaced whole or not at all.
bool rg_file_write(const char *path, const void *data, size_t size, RgError *err);

bool rg_file_exists(const char *path);              // And is a regular file.
bool rg_file_is_same(const char *a, const char *b); // Both exist, and are one file however they are spelt.
bool rg_folder_exists(const char *path);
bool rg_folder_make(const char *path, RgError *err); // With its parents.
RgTexts rg_folder_list(const char *path);            // Names, sorted, without hidden ones. Empty if it is missing.

char *rg_path_join(const char *folder, const char *name); // An absolute `name` stands alone.
char *rg_path_folder(const char *path);                   // "." if it has none.
const char *rg_path_name(const char *path);               // Points into `path`.
// The existing file or folder that `relative` means, forgiving letter case and backslashes. NULL if there is none.
char *rg_path_find(const char *folder, const char *relative);
// Whether the existing `path` lies in `folder` once links and ".." are followed.
bool rg_path_is_inside(const char *folder, const char *path);
// `name` in redgem's folder under the user's settings (~/.config) or data (~/.local/share). NULL with no home.
char *rg_path_user_settings(const char *name);
char *rg_path_user_data(const char *name);
