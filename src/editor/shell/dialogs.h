// The questions that the editor asks, one at a time.
#pragma once
#include "editor/editor.h"

enum { RG_LONGEST_PATH = 4096 };

typedef enum {
    RG_DIALOG_NONE,
    RG_DIALOG_UNSAVED,
    RG_DIALOG_SAVE_FAILED,
    RG_DIALOG_SAVE_TO_BAKE,
    RG_DIALOG_CONFLICT,
    RG_DIALOG_RECOVER,
    RG_DIALOG_REVERT,
    RG_DIALOG_KEEP_EDITS,
    RG_DIALOG_FAILURE,
    RG_DIALOG_NEW_LEVEL,
    RG_DIALOG_NEW_SCRIPT,
    RG_DIALOG_PREFAB,
    RG_DIALOG_IMPORT,
    RG_DIALOG_REPLACE, // The prefab that `text` names.
    RG_DIALOG_SNAP,
    RG_DIALOG_CONTROLS,
} RgDialogKind;

// What waits for the level to be saved.
typedef enum { RG_THEN_NOTHING, RG_THEN_QUIT, RG_THEN_OPEN, RG_THEN_BAKE } RgDialogSequel;

typedef struct {
    RgDialogKind kind;
    bool is_new;
    const char *title; // Of a failure.
    RgError problem;   // Empty if there is none.
    char text[RG_LONGEST_PATH];
    RgDialogSequel then;
    char next_path[RG_LONGEST_PATH];
    char *folder;    // That the import dialog lists, or NULL.
    RgTexts entries; // Its folders, each ending with a slash, and then its files.
} RgDialog;

void rg_dialog_open(RgEditor *editor, RgDialogKind kind);
void rg_dialog_open_failure(RgEditor *editor, const char *title, const RgError *err); // `title` lives for ever.
void rg_dialog_show(RgEditor *editor);
void rg_dialog_free(RgDialog *dialog);

// The import dialog's list of files, which fills `text`. Returns true on a double click.
bool rg_file_chooser(RgDialog *dialog, const char *first_folder);
