// The editor's interface over a document. It hears of the user only through events, so that a test drives it as a
// window does. Main thread only.
#pragma once
#include "editor/document.h"
#include "editor/gui/bridge.h"

typedef struct RgEditor RgEditor;

typedef struct {
    const char *path;  // As rg_doc_open takes it.
    const char *gpu;   // The --gpu option, or NULL.
    int width, height; // Pixels. 0 suits the display.
    float scale;       // Pixels in a point. 0 is the display's.
    bool headless;
} RgEditorOptions;

RgEditor *rg_editor_open(const RgEditorOptions *options, RgError *err);
void rg_editor_close(RgEditor *editor); // Unsaved work stays in the autosave. Ignores NULL.
void rg_editor_run(RgEditor *editor);   // In real time, until the user quits or the process is asked to stop.

void rg_editor_send(RgEditor *editor, const RgEvent *event); // Copies it.
bool rg_editor_has_events(const RgEditor *editor);
// Takes in the waiting events up to the next press or release, moves time on to `now`, and lays the interface out.
void rg_editor_update(RgEditor *editor, double now);
bool rg_editor_draw(RgEditor *editor); // Returns false if nothing had changed, so nothing was drawn.
bool rg_editor_is_done(const RgEditor *editor);
bool rg_editor_screenshot(RgEditor *editor, const char *path, RgError *err); // A PNG of the last drawing.

// For tests and benchmarks.
RgDoc *rg_editor_doc(const RgEditor *editor);
RgGui *rg_editor_gui(const RgEditor *editor);
const RgDocIds *rg_editor_selection(const RgEditor *editor);
bool rg_editor_project(const RgEditor *editor, RgPoint place, RgVec2 *point); // Into the Scene view.
bool rg_editor_is_working(const RgEditor *editor);                            // In the background.
