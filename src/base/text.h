// Text as people type it: UTF-8, in any letter case, with stray spaces.
#pragma once
#include "base/memory.h"

// Part of a longer text, so not terminated. Print with "%.*s".
typedef struct {
    const char *start;
    int length;
} RgSpan;

RgSpan rg_text_trim(const char *text);

// Equal but for ASCII letter case, surrounding spaces, and a space or hyphen written for an underscore.
bool rg_span_matches(RgSpan span, const char *word);
bool rg_text_matches(const char *text, const char *word);
bool rg_text_ends_with(const char *text, const char *ending); // Ignores ASCII letter case.

// Takes the next trimmed item of a list such as "a.rb, b.rb" and advances `*rest`. Empty items are skipped.
bool rg_text_next_item(const char **rest, RgSpan *item);
bool rg_text_lists(const char *list, const char *word);

// A finite decimal number that fills the text, whatever the locale.
bool rg_text_to_number(const char *text, double *number);

// Letters to add, drop, change or swap to turn one into the other, compared as rg_text_matches does.
int rg_text_distance(const char *a, const char *b);

// Finds the likeliest intended word. Start with {.typed = text}, offer each candidate, then read `best`,
// which stays NULL if none is close.
typedef struct {
    const char *typed, *best;
    int distance;
} RgSpelling;
void rg_spelling_offer(RgSpelling *spelling, const char *candidate);

// Copies what fits, with control characters and bytes that are not UTF-8 as escapes.
void rg_text_escape(char *out, size_t size, const char *text);

// Reads one code point and advances `*text`. Gives 0 at the end, and U+FFFD for a byte that is not UTF-8.
uint32_t rg_text_next_code_point(const char **text);
