// Files that must last through a crash, or that others must not read or change at the same time.
#pragma once
#include "base/error.h"

// Makes the file, whole and on the disk, for its owner alone. One that exists is left as it is, which is no failure.
bool rg_file_create_private(const char *path, const void *data, size_t size, RgError *err);
bool rg_file_is_private(const char *path);
bool rg_file_is_writable(const char *path); // If not, errno says why.
void rg_file_copy_permissions(const char *from, const char *to);
bool rg_path_reach_disk(const char *path); // A file's bytes, or a folder's names. If it fails, errno says why.
bool rg_file_age(const char *path, double *seconds); // Since it last changed.
uint64_t rg_file_size(const char *path);             // 0 if there is none.

enum { RG_LOCK_FAILED = -1, RG_LOCK_TAKEN = -2 };

// Locks "`path`.lock" until rg_file_unlock or the end of the process. Returns the lock, or one of the two above.
int rg_file_lock(const char *path, bool wait, RgError *err);
int rg_folder_lock(const char *path); // Waits, and makes no file. If it fails, errno says why.
void rg_file_unlock(int lock);        // Ignores a failure's value.
