#include "ui/lines.h"

#include <string.h>

#include "base/text.h"

// Ems. Text that was given exactly its own width must not wrap through rounding.
static const float slack = 0.01F;

uint32_t rg_line_next_letter(const char **text, const char *end) {
    while (*text < end) {
        uint32_t letter = rg_text_next_code_point(text);
        if (letter == '\t') return ' ';
        if (letter >= ' ' && letter != 0x7f && letter != 0xfeff) return letter;
    }
    return 0;
}

float rg_line_width(const RgFont *font, const char *start, const char *end) {
    float width = 0;
    for (uint32_t letter = rg_line_next_letter(&start, end), next; letter; letter = next) {
        next = rg_line_next_letter(&start, end);
        width += rg_font_advance(font, letter, next);
    }
    return width;
}

RgLine rg_line_break(const RgFont *font, const char *text, float most_width) {
    const char *end = strchrnul(text, '\n'), *letter_start = text, *at = text;
    RgLine at_space = {0};
    float width = 0;
    for (uint32_t letter = rg_line_next_letter(&at, end), next; letter; letter = next) {
        const char *letter_end = at;
        next = rg_line_next_letter(&at, end);
        float advance = rg_font_advance(font, letter, next);
        if (letter == ' ') at_space = (RgLine){text, letter_start, letter_end, width};
        else if (letter_start != text && width + advance > most_width + slack)
            return at_space.start ? at_space : (RgLine){text, letter_start, letter_start, width};
        width += advance;
        letter_start = letter_end;
    }
    return (RgLine){text, end, *end ? end + 1 : NULL, width};
}
