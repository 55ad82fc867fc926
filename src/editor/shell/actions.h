// Everything that a menu item, a button or a shortcut does, each described once.
#pragma once
#include "editor/editor.h"
#include "editor/gui/controls.h"

// `label` is that of one in actions.c.
void rg_action_button(RgEditor *editor, const char *label, RgGuiBox box, RgButtonLook look);
// A list of labels, in which "-" is a separator.
void rg_action_menu_items(RgEditor *editor, const char *labels);
void rg_actions_take_shortcut(RgEditor *editor);
