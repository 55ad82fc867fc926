// What scripts print, and what is wrong with the level.
#pragma once
#include <stdio.h>

#include "editor/editor.h"

typedef enum { RG_FROM_EDITOR, RG_FROM_LEVEL, RG_FROM_CHECK, RG_FROM_PLAY, RG_SOURCE_COUNT } RgMessageSource;

typedef struct {
    unsigned sources; // A bit for each that has said it.
    RgSeverity severity;
    char *text;   // A backtrace follows its first line.
    char *object; // The name of the one that it is about, or NULL.
    uint32_t repeats, serial;
    RgObjectId printer; // In the play that it is from.
    RgDocId id;         // That object's, or 0.
} RgMessage;

typedef struct RgConsole RgConsole;

typedef struct {
    RgConsole *console;
    RgMessageSource source;
} RgConsoleInlet;

struct RgConsole {
    RG_ARRAY(RgMessage) messages;
    RgConsoleInlet inlets[RG_SOURCE_COUNT];
    RG_ARRAY(char) unfinished; // The line that a script is printing.
    RgObjectId printer;        // Whose script that is. May be no object.
    const char *game_folder;   // Paths are shown from here. May be NULL.
    bool hides[RG_SEVERITY_COUNT];
    uint32_t last_serial, chosen, seen_serial, named_serial;
};

void rg_console_start(RgConsole *console); // It must not move after this.
void rg_console_free(RgConsole *console);
void rg_console_add(RgConsole *console, RgMessageSource source, RgSeverity severity, const char *text);
void rg_console_say(RgConsole *console, const char *format, ...) RG_PRINTF(2, 3);
void rg_console_drop(RgConsole *console, RgMessageSource source);
RgReport rg_console_report(RgConsole *console, RgMessageSource source);
FILE *rg_console_stream(RgConsole *console);     // For a play's `puts`. The caller closes it.
void rg_console_name_printers(RgEditor *editor); // After scripts have run, while their objects are still there.

void rg_console_pane(RgEditor *editor, RgGuiBox strip, RgGuiBox box);
void rg_console_last_line(RgEditor *editor, RgGuiBox box); // For the status bar.
