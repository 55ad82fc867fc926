// Notices the files that are saved anywhere under a folder, through inotify. One thread at a time.
#pragma once
#include "base/file.h"

typedef struct RgFolderWatch RgFolderWatch;

// `wanted` is asked about each file's path from the folder; hidden files and folders are never offered. What keeps a
// part of the folder from being watched goes to `report`, which outlives the watch.
RgFolderWatch *rg_folder_watch_open(const char *folder, bool (*wanted)(const char *path), RgReport *report);
void rg_folder_watch_close(RgFolderWatch *watch); // Ignores NULL.

// Appends, once each, the files that were written and closed, moved into place or removed since the last call.
// It returns at once if there are none. Otherwise it first waits, for up to 0.1 s, for the burst of saves to end.
void rg_folder_watch_take(RgFolderWatch *watch, RgTexts *paths);
