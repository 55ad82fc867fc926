#include "world/animation/names.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { NO_MATCH = INT_MAX, MOST_LISTED = 12 };

static const char separators[] = " _-.:|/()[]";

// Advances `*rest`. The word is empty at the end.
static RgSpan next_word(const char **rest) {
    const char *start = *rest + strspn(*rest, separators);
    *rest = start + strcspn(start, separators);
    return (RgSpan){start, (int)(*rest - start)};
}

static int count_words(const char *text) {
    int count = 0;
    while (next_word(&text).length) count++;
    return count;
}

// Blender names an action after its object: "DoorAction".
static bool is_word(RgSpan word, RgSpan typed, bool *has_suffix) {
    static const char suffix[] = "Action";
    int extra = word.length - typed.length;
    if (extra < 0 || strncasecmp(word.start, typed.start, (size_t)typed.length) != 0) return false;
    *has_suffix = extra == sizeof suffix - 1 && strncmp(word.start + typed.length, suffix, (size_t)extra) == 0;
    return extra == 0 || *has_suffix;
}

static bool starts_with_words(const char *name, const char *typed, bool *has_suffix) {
    for (RgSpan word; (word = next_word(&typed)).length;)
        if (!is_word(next_word(&name), word, has_suffix)) return false;
    return true;
}

// Lower is better.
static int mismatch(const char *name, const char *typed) {
    if (strcmp(name, typed) == 0) return 0;
    int typed_words = count_words(typed);
    for (const char *rest = name; typed_words && *rest; next_word(&rest)) {
        bool has_suffix = false;
        if (starts_with_words(rest, typed, &has_suffix)) return 1 + 2 * (count_words(name) - typed_words) + has_suffix;
    }
    return NO_MATCH;
}

static const char *name_at(RgNames names, int32_t index) {
    return names.name_at(names.owner, (uint32_t)index);
}

static int32_t best_match(RgNames names, const char *typed, int32_t *rival) {
    int32_t best = -1;
    int least = NO_MATCH;
    *rival = -1;
    for (int32_t i = 0; i < (int32_t)names.count; i++) {
        int score = mismatch(name_at(names, i), typed);
        if (score < least) {
            least = score;
            best = i;
            *rival = -1;
        } else if (best >= 0 && score == least && *rival < 0 && strcmp(name_at(names, i), name_at(names, best)) != 0) {
            *rival = i;
        }
    }
    return best;
}

int32_t rg_names_match(RgNames names, const char *typed) {
    int32_t rival;
    return best_match(names, typed, &rival);
}

// Each word is offered too, so that "wlak" leads to "Armature|Walk". Failing that, "run" leads to "Running_A".
static const char *nearest_spelling(RgNames names, const char *typed) {
    const char *nearest = NULL;
    int least = NO_MATCH;
    for (int32_t i = 0; i < (int32_t)names.count; i++) {
        const char *name = name_at(names, i), *rest = name;
        for (RgSpan part = rg_text_trim(name); part.length; part = next_word(&rest)) {
            char text[128];
            snprintf(text, sizeof text, "%.*s", part.length, part.start);
            RgSpelling spelling = {.typed = typed};
            rg_spelling_offer(&spelling, text);
            int score = 2 * spelling.distance + (strcmp(text, name) != 0);
            if (!spelling.best || score >= least) continue;
            least = score;
            nearest = name;
        }
    }
    for (int32_t i = 0; !nearest && typed[0] && i < (int32_t)names.count; i++)
        if (strcasestr(name_at(names, i), typed)) nearest = name_at(names, i);
    return nearest;
}

static void list_names(RgNames names, char *out, size_t size) {
    size_t used = (size_t)snprintf(out, size, "%s", names.count ? "" : "none");
    for (int32_t i = 0; i < (int32_t)names.count && i < MOST_LISTED && used < size; i++)
        used += (size_t)snprintf(out + used, size - used, "%s\"%s\"", i ? ", " : "", name_at(names, i));
    if (names.count > MOST_LISTED && used < size)
        snprintf(out + used, size - used, " and %u more", names.count - MOST_LISTED);
}

int32_t rg_names_find(RgNames names, const char *typed, const char *noun, RgWhere where, RgError *err) {
    int32_t rival, best = best_match(names, typed, &rival);
    if (best >= 0 && rival < 0) return best;
    const char *nearest = nearest_spelling(names, typed);
    char list[512];
    list_names(names, list, sizeof list);
    if (best >= 0)
        rg_fail(err, where, "\"%s\" could be the %s \"%s\" or \"%s\"; give the whole name", typed, noun,
                name_at(names, best), name_at(names, rival));
    else if (nearest) rg_fail(err, where, "has no %s \"%s\"; did you mean \"%s\"?", noun, typed, nearest);
    else rg_fail(err, where, "has no %s \"%s\"; it has %s", noun, typed, list);
    return -1;
}
