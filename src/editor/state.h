// What the parts of the interface share. Each frame, every part lays itself out from this and acts on what was done.
#pragma once
#include "base/folder_watch.h"
#include "editor/editor.h"
#include "editor/gui/controls.h"
#include "editor/gui/painter.h"
#include "editor/panes/assets.h"
#include "editor/panes/console.h"
#include "editor/panes/hierarchy.h"
#include "editor/panes/inspector.h"
#include "editor/panes/thumbnails.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/events.h"
#include "editor/shell/playing.h"
#include "editor/shell/preferences.h"
#include "editor/shell/selection.h"
#include "editor/shell/tasks.h"
#include "editor/view/scene_view.h"

// What the pointer carries from one pane to another: the selection, or a file.
typedef struct {
    bool objects;
    bool put_back; // With Escape, while the button is still down.
    RgAssetKind kind;
    char file[RG_LONGEST_PATH]; // From the game's folder. Empty if it carries none.
} RgCarried;

struct RgEditor {
    RgEditorOptions options;
    RgDisplay *display;
    RgDevices *devices; // NULL without a window.
    RgGui *gui;
    RgPainter painter;
    RgPreferences preferences;
    RgEditorInput input;
    float scale;
    RgVec2 size; // Points.

    RgDoc *doc;
    char *game_folder;
    bool edits_region, edits_part; // The second is that, or a prefab.
    RgReport report;
    RgFolderWatch *watch;
    double polled_at, autosaved_at;
    uint64_t files_revision; // Rises when one of the game's files changes.
    bool conflict_seen;      // The user has put off settling a conflict with the disk.
    bool opens_next;         // The dialog's `next_path`, once nothing is being laid out from the present document.
    bool in_gesture;         // An undo step is open until the widget is let go.
    uint32_t held_widget;    // In the last frame.

    RgSelection selection;
    RgCarried carried;
    RgDocParcel *parcel; // Of what was last copied, or NULL.
    RgSceneView view;
    RgHierarchy hierarchy;
    RgInspector inspector;
    RgAssets assets;
    RgThumbnails thumbnails;
    RgConsole console;
    RgPlaying playing;
    RgTasks tasks;
    RgDialog dialog;
    bool shows_game, shows_console; // The tabs that are in front.

    char title[256];
    uint64_t drawn_signature;
    bool done;
};

// The playing simulation if there is one, and else the document's.
RgSim *rg_editor_sim(const RgEditor *editor);
const RgObject *rg_editor_object(const RgEditor *editor, RgDocId id); // In that. NULL if it is not there.
RgDocId rg_editor_id_of(const RgEditor *editor, RgObjectId object);

// Shows the error unless `ok`, which it returns.
bool rg_editor_check(RgEditor *editor, bool ok, const RgError *err);
// Changes from now until the user lets go of the widget are one undo step.
void rg_editor_gesture(RgEditor *editor, const char *name);
void rg_editor_end_gesture(RgEditor *editor);

void rg_editor_lay_out(RgEditor *editor); // The whole window.
void rg_editor_menu_bar(RgEditor *editor);
void rg_editor_create_menu(RgEditor *editor, RgDocId parent); // The items of the GameObject menu.
void rg_editor_toolbar(RgEditor *editor, RgGuiBox box);
void rg_editor_status_bar(RgEditor *editor, RgGuiBox box);
