// Errors, shown over the game until they are mended. It has a UI of its own.
#pragma once
#include "ui/ui.h"

// All zeroes shows nothing.
typedef struct {
    RgUi *ui;
    RgWidget *card;
} RgNotice;

void rg_notice_set(RgNotice *notice, const RgTexts *errors);
// For a window of this size. NULL while there is nothing to show. Valid until the next call.
const RgDrawList *rg_notice_draw(RgNotice *notice, int width, int height);
void rg_notice_free(RgNotice *notice);
