// Tells whether files have changed since they were read, without reading them again.
#pragma once
#include "base/array.h"

typedef struct {
    char *path;
    uint64_t stamp; // 0 if there was no such file.
} RgStampedFile;

typedef RG_ARRAY(RgStampedFile) RgStampedFiles;

uint64_t rg_file_stamp(const char *path); // Of its identity, size and time of change.
// Call it before reading the file, so that a save in between counts as a change.
void rg_stamped_files_add(RgStampedFiles *files, const char *path);
void rg_stamped_files_append(RgStampedFiles *files, const RgStampedFiles *more);
// `saved` may be NULL, or name a file that counts as changed whatever its stamp, since clocks are coarse.
bool rg_stamped_files_changed(const RgStampedFiles *files, const char *saved);
void rg_stamped_files_free(RgStampedFiles *files);
