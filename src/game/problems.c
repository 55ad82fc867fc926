#include "game/problems.h"

#include <stdio.h>
#include <string.h>

#include "base/tree.h"

enum { MOST_KEPT = 256 };

static void remove_at(RgProblems *problems, uint32_t index) {
    RgTexts *lists[] = {&problems->texts, &problems->files};
    for (size_t i = 0; i < RG_COUNT(lists); i++) {
        char **item = lists[i]->items + index;
        free(*item);
        memmove((void *)item, (void *)(item + 1), (--lists[i]->count - index) * sizeof *item);
    }
    problems->revision++;
}

static const char *shorten(const RgProblems *problems, const char *text) {
    for (size_t i = 0; i < RG_COUNT(problems->prefixes); i++) {
        size_t length = strlen(problems->prefixes[i]);
        if (strncmp(text, problems->prefixes[i], length) == 0) return text + length;
    }
    return text;
}

static void hear(void *user, RgSeverity severity, const char *text) {
    RgProblems *problems = user;
    if (problems->before.sink) problems->before.sink(problems->before.user, severity, text);
    else fprintf(stderr, "%s: %s\n", rg_severity_name(severity), text);
    if (severity != RG_PROBLEM) return;
    text = shorten(problems, text);
    RG_EACH (known, problems->texts)
        if (strcmp(*known, text) == 0) return;
    if (problems->texts.count == MOST_KEPT) remove_at(problems, 0);
    RG_PUSH(problems->texts, rg_copy_text(text));
    RG_PUSH(problems->files, problems->reloading ? rg_copy_text(problems->reloading) : NULL);
    problems->revision++;
}

void rg_problems_listen(RgProblems *problems, RgReport *report, const char *game_folder) {
    char *real = rg_path_real(game_folder);
    *problems = (RgProblems){.report = report,
                             .before = {report->sink, report->user},
                             .prefixes = {rg_path_join(game_folder, ""), rg_path_join(real ? real : game_folder, "")}};
    free(real);
    report->sink = hear;
    report->user = problems;
}

void rg_problems_free(RgProblems *problems) {
    problems->report->sink = problems->before.sink;
    problems->report->user = problems->before.user;
    rg_texts_free(&problems->texts);
    rg_texts_free(&problems->files);
    free(problems->prefixes[0]);
    free(problems->prefixes[1]);
}

// With any ending, since "has no sounds/boom.ogg" is mended by sounds/boom.wav.
static bool mentions(const char *text, const char *file) {
    const char *dot = strrchr(file, '.');
    size_t length = dot ? (size_t)(dot + 1 - file) : strlen(file);
    for (const char *at = text; *at; at++)
        if ((at == text || strchr(" /\"", at[-1])) && strncasecmp(at, file, length) == 0) return true;
    return false;
}

void rg_problems_forget_file(RgProblems *problems, const char *file) {
    rg_map_clear(&problems->report->seen);
    for (uint32_t i = problems->texts.count; i-- > 0;) {
        const char *cause = problems->files.items[i];
        if ((cause && strcmp(cause, file) == 0) || mentions(problems->texts.items[i], file)) remove_at(problems, i);
    }
}

void rg_problems_forget_script_errors(RgProblems *problems) {
    rg_map_clear(&problems->report->seen);
    for (uint32_t i = problems->texts.count; i-- > 0;)
        if (!problems->files.items[i] && strcasestr(problems->texts.items[i], ".rb:")) remove_at(problems, i);
}
