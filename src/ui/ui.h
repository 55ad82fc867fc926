// What a simulation shows over its picture. It keeps labels until they are removed, and touches the font only when
// it is drawn. One thread at a time.
#pragma once
#include "base/error.h"
#include "ui/label.h"

typedef struct RgUi RgUi;
typedef RG_ARRAY(RgLabel) RgLabels;

enum { RG_MAX_LABELS = 4096, RG_MAX_LABEL_BYTES = 16384 };

RgUi *rg_ui_create(void);
void rg_ui_destroy(RgUi *ui); // Ignores NULL.
void rg_ui_clear(RgUi *ui);   // Removes every label.

// An empty label, white with a dark outline, at the top left, over all earlier ones. 0 past the limit.
RgLabelId rg_ui_add_label(RgUi *ui, RgError *err);
void rg_ui_remove_label(RgUi *ui, RgLabelId id); // Ignores one that is gone.
// Pointers last until a label is added or removed.
const RgLabels *rg_ui_labels(const RgUi *ui);
const RgLabel *rg_ui_label(const RgUi *ui, RgLabelId id); // NULL for one that is gone.
// For changing anything but its id and its text.
RgLabel *rg_ui_edit_label(RgUi *ui, RgLabelId id);
bool rg_ui_set_label_text(RgUi *ui, RgLabelId id, const char *text, RgError *err);

// For a picture of this many pixels. Valid until the next call.
const RgDrawList *rg_ui_draw(RgUi *ui, int width, int height);
