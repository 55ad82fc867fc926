// Turns the queue of events into one frame's input.
#pragma once
#include "base/array.h"
#include "editor/editor.h"

typedef struct {
    RG_ARRAY(RgEvent) queue; // It owns their texts.
    double now, last_event_at;
    float seconds; // Since the last frame.

    RgVec2 pointer, pressed_at; // Points. The second is where a mouse button last went down.
    RgVec2 moved;               // In this frame, also while the pointer is captured.
    float wheel;
    RgInput keys, places; // The buttons, by what is printed on them and by where they are.
    RgButton stroke;      // The key that went down or repeated in this frame, or RG_NO_BUTTON.
    bool repeated;
    bool ctrl, shift, alt;
    char *dropped; // A file from another program, or NULL.
    bool close_asked;
} RgEditorInput;

void rg_events_take(RgEditor *editor, double now);
void rg_events_free(RgEditorInput *input);

// By the names of platform/input.h.
bool rg_is_down(const RgEditorInput *input, const char *button);
bool rg_was_released(const RgEditorInput *input, const char *button);
bool rg_was_struck(const RgEditorInput *input, const char *key);
bool rg_has_dragged(const RgEditorInput *input); // Far enough from the press not to be a click.
