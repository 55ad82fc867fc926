// Finds a script's `prop(:name, default)` calls by reading its text, so that nothing of it has to run.
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "editor/panes/cards.h"

enum { DEEPEST = 4 };

static bool is_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static const char *past_word(const char *at) {
    while (is_word(*at)) at++;
    return at;
}

static const char *past_spaces(const char *at) {
    return at + strspn(at, " \t\n");
}

// From its opening quote. One that its line does not close is no string, but part of a pattern or the like.
static const char *past_string(const char *start) {
    for (const char *at = start + 1; *at && *at != '\n'; at += at[0] == '\\' && at[1] ? 2 : 1)
        if (*at == *start) return at + 1;
    return start + 1;
}

static json_t *read_literal(const char *source, const char **at, int depth);

static json_t *read_number(const char **at) {
    char digits[64];
    size_t count = 0;
    const char *end = *at;
    for (; count + 1 < sizeof digits &&
           (isdigit((unsigned char)*end) || *end == '_' || (*end == '-' && (end == *at || end[-1] == 'e')) ||
            ((*end == '.' || *end == 'e') && (isdigit((unsigned char)end[1]) || end[1] == '-')));
         end++)
        if (*end != '_') digits[count++] = *end;
    *at = end;
    return json_loadb(digits, count, JSON_DECODE_ANY, NULL);
}

static json_t *read_list(const char *source, const char **at, int depth) {
    json_t *list = json_array();
    for (*at = past_spaces(*at + 1); **at != ']'; *at = past_spaces(*at + (**at == ','))) {
        if (json_array_append_new(list, read_literal(source, at, depth + 1)) == 0) continue;
        json_decref(list);
        return NULL;
    }
    ++*at;
    return list;
}

// What a line such as "SPEED = 4.5" in the same file gives.
static json_t *read_constant(const char *source, const char *name, size_t length, int depth) {
    for (const char *line = source; *line; line += strcspn(line, "\n")) {
        line = past_spaces(line);
        const char *sign = past_spaces(past_word(line));
        if (past_word(line) != line + length || strncmp(line, name, length) != 0 || *sign != '=') continue;
        const char *at = past_spaces(sign + 1);
        json_t *value = read_literal(source, &at, depth + 1);
        if (strchr("#\n", at[strspn(at, " \t")])) return value;
        json_decref(value);
    }
    return NULL;
}

// NULL for anything that would have to be worked out.
static json_t *read_literal(const char *source, const char **at, int depth) {
    const char *start = *at;
    if (depth > DEEPEST) return NULL;
    if (*start == '[') return read_list(source, at, depth);
    if (*start == '-' || isdigit((unsigned char)*start)) return read_number(at);
    if (*start == '"' || *start == '\'') {
        *at = past_string(start);
        size_t length = (size_t)(*at - start);
        if (length < 2 || memmem(start, length, "#{", 2)) return NULL;
        return *start == '"' ? json_loadb(start, length, JSON_DECODE_ANY, NULL) : json_stringn(start + 1, length - 2);
    }
    *at = past_word(start + (*start == ':'));
    size_t length = (size_t)(*at - start);
    if (*start == ':') return json_stringn(start + 1, length - 1);
    return isupper((unsigned char)*start) ? read_constant(source, start, length, depth)
                                          : json_loadb(start, length, JSON_DECODE_ANY, NULL);
}

static json_t *comment_after(const char *at) {
    while (*at && *at != '\n' && *at != '#') at = *at == '"' || *at == '\'' ? past_string(at) : at + 1;
    if (*at != '#') return NULL;
    at += 1 + strspn(at + 1, " ");
    return json_stringn(at, strcspn(at, "\n"));
}

// From just after "prop".
static void read_call(const char *source, const char *at, json_t *props) {
    at = past_spaces(at + (*at == '('));
    json_t *name = strchr(":\"'", *at) && *at ? read_literal(source, &at, 0) : NULL, *usual = NULL;
    if (name && *past_spaces(at) == ',') {
        at = past_spaces(past_spaces(at) + 1);
        usual = read_literal(source, &at, 0);
        if (!strchr(")#\n", at[strspn(at, " ")])) { // It only begins with a literal.
            json_decref(usual);
            usual = NULL;
        }
    }
    const char *key = json_string_value(name);
    if (key && key[0] && !json_object_get(json_object_get(props, key), "default"))
        json_object_set_new(props, key, json_pack("{sO*so*}", "default", usual, "help", comment_after(at)));
    json_decref(usual);
    json_decref(name);
}

// Another object's properties are not this one's fields.
static bool is_own_call(const char *source, const char *word) {
    if (word == source || !strchr(".:@", word[-1])) return true;
    const char *receiver = word - 1;
    while (receiver > source && is_word(receiver[-1])) receiver--;
    bool stands_alone = receiver == source || !strchr(".@", receiver[-1]);
    return stands_alone && (strncmp(receiver, "self.", 5) == 0 || strncmp(receiver, "game_object.", 12) == 0);
}

json_t *rg_script_props(const char *source) {
    json_t *props = json_object();
    for (const char *at = source; *at;) {
        const char *end = past_word(at);
        if (end - at == 4 && strncmp(at, "prop", 4) == 0 && is_own_call(source, at)) read_call(source, end, props);
        if (end > at) at = end;
        else if (*at == '#' && at[1] != '{') at += strcspn(at, "\n");
        else if (*at == '\'' || (*at == '"' && !memmem(at, (size_t)(past_string(at) - at), "#{", 2)))
            at = past_string(at);
        else at++;
    }
    return props;
}

char *rg_script_superclass(const char *source) {
    for (const char *line = source; *line; line += strcspn(line, "\n")) {
        line = past_spaces(line);
        if (strncmp(line, "class ", strlen("class ")) != 0) continue;
        const char *sign = past_spaces(past_word(past_spaces(line + strlen("class"))));
        const char *name = *sign == '<' ? past_spaces(sign + 1) : sign;
        if (name > sign && is_word(*name)) return rg_format("%.*s", (int)(past_word(name) - name), name);
    }
    return NULL;
}
