// Play, pause and step.
#pragma once
#include "editor/editor.h"
#include "game/reload.h"

// All zeroes while nothing plays.
typedef struct {
    RgReport report;
    FILE *output;
    RgReloader *reloader;
    RgSpeaker *speaker;
    RgInput next;
    double owed; // Seconds of steps.
    bool paused;
    bool has_keys;     // The Game view was clicked last.
    bool has_pointer;  // It is captured.
    bool pointer_lent; // The user took it back with Escape.
} RgPlaying;

void rg_playing_start(RgEditor *editor);
void rg_playing_ask_to_stop(RgEditor *editor); // If there were edits, it asks whether to keep them.
void rg_playing_stop(RgEditor *editor, bool keep_edits);
void rg_playing_step(RgEditor *editor);
void rg_playing_hear(RgEditor *editor, const RgEvent *event);
void rg_playing_update(RgEditor *editor);
void rg_game_view(RgEditor *editor, RgGuiBox box);
