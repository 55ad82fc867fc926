#include "script/endless_def.h"

#include <ctype.h>
#include <inttypes.h>
#include <mruby/compile.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/map.h"

typedef struct {
    size_t offset;
    char parameter[40];
} Place;

typedef RG_ARRAY(Place) Places;

static const char *const block_words[] = {"yield", "super", "block_given?"};

static const char *past_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t')) at++;
    return at;
}

// Where the line's brackets belong, or NULL.
static const char *end_of_bare_name(const char *line, const char *end) {
    const char *at = past_blanks(line, end);
    if (end - at < 4 || memcmp(at, "def ", 4) != 0) return NULL;
    at = past_blanks(at + 4, end);
    while (at < end && (isalnum((unsigned char)*at) || (unsigned char)*at > 127 || strchr("_.?!", *at))) at++;
    const char *equals = past_blanks(at, end);
    if (equals == at || equals == end || *equals != '=') return NULL;
    for (size_t i = 0; i < RG_COUNT(block_words); i++)
        if (memmem(equals, (size_t)(end - equals), block_words[i], strlen(block_words[i]))) return at;
    return past_blanks(equals + 1, end) == end ? at : NULL; // Its body is on the next line.
}

// Each gets a parameter whose name no other source has.
static Places find_places(const char *source, size_t size) {
    Places places = {0};
    const char *end = source + size;
    for (const char *line = source; line < end;) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        const char *name_end = end_of_bare_name(line, line_end ? line_end : end);
        line = line_end ? line_end + 1 : end;
        if (name_end) RG_PUSH(places, (Place){.offset = (size_t)(name_end - source)});
    }
    uint64_t hash = places.count ? rg_hash_bytes(0, source, size) : 0;
    RG_EACH (place, places)
        snprintf(place->parameter, sizeof place->parameter, "_%" PRIx64 "_%zx", hash, place->offset);
    return places;
}

static char *with_brackets(const char *source, size_t size, Places places) {
    RG_ARRAY(char) copy = {0};
    size_t copied = 0;
    RG_EACH (place, places) {
        for (; copied < place->offset; copied++) RG_PUSH(copy, source[copied]);
        RG_PUSH(copy, '(');
        for (const char *letter = place->parameter; *letter; letter++) RG_PUSH(copy, *letter);
        RG_PUSH(copy, ')');
    }
    for (; copied < size; copied++) RG_PUSH(copy, source[copied]);
    RG_PUSH(copy, '\0');
    return copy.items;
}

// Only the parser knows code from the text of a string or a heredoc. A parameter that it read as code is now a symbol.
static void keep_those_in_code(mrb_state *mrb, const char *source, size_t size, Places *places) {
    char *trial = with_brackets(source, size, *places);
    mrbc_context *context = mrbc_context_new(mrb);
    context->capture_errors = true;
    struct mrb_parser_state *parser = mrb_parse_string(mrb, trial, context);
    if (parser) mrb_parser_free(parser);
    mrbc_context_free(mrb, context);
    free(trial);
    size_t kept = 0;
    RG_EACH (place, *places)
        if (mrb_intern_check_cstr(mrb, place->parameter)) places->items[kept++] = (Place){.offset = place->offset};
    places->count = kept;
}

char *rg_bracket_endless_defs(mrb_state *mrb, const char *source, size_t size) {
    Places places = find_places(source, size);
    if (places.count) keep_those_in_code(mrb, source, size, &places);
    char *mended = places.count ? with_brackets(source, size, places) : NULL;
    free(places.items);
    return mended;
}
