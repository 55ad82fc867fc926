#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, LONGEST_COMPARED = 63 };

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static RgSpan trim(const char *start, const char *end) {
    while (start < end && is_space(*start)) start++;
    while (end > start && is_space(end[-1])) end--;
    return (RgSpan){start, (int)(end - start)};
}

RgSpan rg_text_trim(const char *text) {
    return trim(text, text + strlen(text));
}

static int fold(char c) {
    if (c == ' ' || c == '-') return '_';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool rg_span_matches(RgSpan span, const char *word) {
    RgSpan other = rg_text_trim(word);
    if (span.length != other.length) return false;
    for (int i = 0; i < span.length; i++)
        if (fold(span.start[i]) != fold(other.start[i])) return false;
    return true;
}

bool rg_text_matches(const char *text, const char *word) {
    return rg_span_matches(rg_text_trim(text), word);
}

bool rg_text_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(text + length - ending_length, ending) == 0;
}

bool rg_text_next_item(const char **rest, RgSpan *item) {
    while (**rest) {
        const char *end = *rest + strcspn(*rest, ",;");
        *item = trim(*rest, end);
        *rest = *end ? end + 1 : end;
        if (item->length) return true;
    }
    return false;
}

bool rg_text_lists(const char *list, const char *word) {
    for (RgSpan item; rg_text_next_item(&list, &item);)
        if (rg_span_matches(item, word)) return true;
    return false;
}

bool rg_text_to_number(const char *text, double *number) {
    RgSpan span = rg_text_trim(text);
    if (!span.length || (int)strspn(span.start, "+-.0123456789eE") != span.length) return false;
    char *end;
    *number = strtod(span.start, &end); // The engine never calls setlocale, so the point is always a point.
    return end == span.start + span.length && isfinite(*number);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

int rg_text_distance(const char *a, const char *b) {
    RgSpan from = rg_text_trim(a), to = rg_text_trim(b);
    if (from.length > LONGEST_COMPARED || to.length > LONGEST_COMPARED) return from.length + to.length;
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {0};
    for (int i = 0; i <= from.length; i++) {
        for (int j = 0; j <= to.length; j++) {
            int best = i + j;
            if (i && j) {
                int here = fold(from.start[i - 1]), there = fold(to.start[j - 1]);
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (here != there));
                if (i > 1 && j > 1 && here == fold(to.start[j - 2]) && there == fold(from.start[i - 2]))
                    best = least(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[from.length][to.length];
}

void rg_spelling_offer(RgSpelling *spelling, const char *candidate) {
    int distance = rg_text_distance(spelling->typed, candidate);
    if (distance > 1 + (int)strlen(candidate) / 4 || (spelling->best && distance >= spelling->distance)) return;
    spelling->best = candidate;
    spelling->distance = distance;
}

uint32_t rg_text_next_code_point(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    if (!bytes[0]) return 0;
    (*text)++;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) return REPLACEMENT_CHARACTER;
    int following = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t point = bytes[0] & (0x3fU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return REPLACEMENT_CHARACTER;
        point = point << 6 | (bytes[i] & 0x3fU);
    }
    if (point < smallest[following] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
        return REPLACEMENT_CHARACTER;
    *text += following;
    return point;
}

void rg_text_escape(char *out, size_t size, const char *text) {
    size_t used = 0;
    out[0] = '\0';
    while (*text) {
        const char *start = text;
        uint32_t point = rg_text_next_code_point(&text);
        bool control = point < 0x20 || (point >= 0x7f && point < 0xa0);
        char piece[8];
        if (point == '\n') snprintf(piece, sizeof piece, "\\n");
        else if (control || (point == REPLACEMENT_CHARACTER && text == start + 1))
            snprintf(piece, sizeof piece, "\\x%02x", (unsigned char)text[-1]);
        else snprintf(piece, sizeof piece, "%.*s", (int)(text - start), start);
        size_t length = strlen(piece);
        if (used + length >= size) return;
        memcpy(out + used, piece, length + 1);
        used += length;
    }
}
