// Copying, moving and removing files and whole folders. Returned paths are released with free().
#pragma once
#include "base/file.h"

char *rg_path_of_program(void);        // The running one, with links followed. NULL if the system does not say.
char *rg_path_real(const char *path);  // From the root, with links followed. NULL if it does not exist.
bool rg_path_exists(const char *path); // As anything, even a broken link.
bool rg_path_is_link(const char *path);
bool rg_file_is_program(const char *path);

// Makes a new hidden folder in `folder`, with a name that begins with `prefix`.
char *rg_folder_make_temporary(const char *folder, const char *prefix, RgError *err);
char *rg_folder_make_scratch(const char *prefix, RgError *err); // The same, in the system's place for such.
void rg_folder_remove_if_empty(const char *path);
bool rg_file_remove(const char *path); // If it fails, errno says why.

// Each makes missing folders, and gives the copy the usual permissions of a file or of a program.
bool rg_file_copy(const char *from, const char *to, bool is_program, RgError *err);
bool rg_tree_copy(const char *from, const char *to, RgError *err); // Without hidden files.

bool rg_tree_move(const char *from, const char *to, RgError *err); // Within one file system.
void rg_tree_remove(const char *path);                             // As far as it can. It never follows a link.
uint64_t rg_tree_size(const char *path);                           // Of its files, without hidden ones.
