// The errors of a running game that have not been mended yet. It learns of them by listening to a report.
#pragma once
#include "base/file.h"

typedef struct {
    RgTexts texts; // Oldest first, with paths from the game's folder.
    RgTexts files; // For each, the file whose refusal it explains; or NULL if it arose in play.
    uint32_t revision;
    const char *reloading; // New errors are put down to this file. May be NULL.

    RgReport *report, before; // `before` has the sink that messages are passed on to.
    char *prefixes[2];        // The game's folder, as given and as it really is.
} RgProblems;

// `problems` must not move until it is freed, and `report` outlives it.
void rg_problems_listen(RgProblems *problems, RgReport *report, const char *game_folder);
void rg_problems_free(RgProblems *problems);

// Forgets those that saving this file, named from the game's folder, may have mended. They are reported anew if not.
void rg_problems_forget_file(RgProblems *problems, const char *file);
// The same for what stopped a behaviour.
void rg_problems_forget_script_errors(RgProblems *problems);
