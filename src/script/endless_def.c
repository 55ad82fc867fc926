#include "script/endless_def.h"

#include <ctype.h>
#include <string.h>

#include "base/array.h"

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

char *rg_bracket_endless_defs(const char *source, size_t size) {
    RG_ARRAY(char) copy = {0};
    const char *copied = source, *end = source + size;
    for (const char *line = source; line < end;) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        const char *name_end = end_of_bare_name(line, line_end ? line_end : end);
        line = line_end ? line_end + 1 : end;
        if (!name_end) continue;
        for (; copied < name_end; copied++) RG_PUSH(copy, *copied);
        RG_PUSH(copy, '(');
        RG_PUSH(copy, ')');
    }
    if (!copy.count) return NULL;
    for (; copied < end; copied++) RG_PUSH(copy, *copied);
    RG_PUSH(copy, '\0');
    return copy.items;
}
