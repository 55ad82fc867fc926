// Breaks UTF-8 text into lines, and measures them in ems.
#pragma once
#include "ui/font.h"

typedef struct {
    const char *start, *end;
    const char *next; // The start of the line after it, or NULL.
    float width;
} RgLine;

// The first line of `text`: up to "\n", or to the last space at which it fits. A word that is too long is cut.
RgLine rg_line_break(const RgFont *font, const char *text, float most_width);
float rg_line_width(const RgFont *font, const char *start, const char *end);
// Advances `*text`, and gives 0 at `end`. A tab is a space, and other control characters are passed over.
uint32_t rg_line_next_letter(const char **text, const char *end);
