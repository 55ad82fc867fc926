#include "game/check.h"

#include <stdio.h>
#include <string.h>

#include "cli/command.h"

enum { FORMAT_VERSION = 1 };

static const RgOption options[] = {{"--json", NULL, "print the findings as JSON, each with its file and object"}, {0}};

typedef struct {
    const char *game; // As it was typed. A path that starts with it may hold ": " there.
    json_t *list;
} Findings;

// A message may have been cut inside a letter, which JSON cannot hold.
static json_t *text_of(const char *start, size_t length) {
    json_t *text = NULL;
    while (!(text = json_stringn(start, length))) length--;
    return text;
}

// Takes apart the `FILE:LINE: "OBJECT": MESSAGE` of base/error.h, in which all but the message is optional.
static void add_finding(void *user, RgSeverity severity, const char *text) {
    const Findings *findings = user;
    size_t known = strncmp(text, findings->game, strlen(findings->game)) == 0 ? strlen(findings->game) : 0;
    json_t *file = NULL, *line = NULL, *object = NULL;
    const char *end = text[0] == '"' ? NULL : strstr(text + known, ": ");
    if (end && (known || strcspn(text, "./") < (size_t)(end - text))) {
        const char *digits = end;
        while (digits > text && digits[-1] >= '0' && digits[-1] <= '9') digits--;
        if (digits < end && digits > text && digits[-1] == ':') line = json_integer(strtol(digits, NULL, 10));
        file = text_of(text, (size_t)((line ? digits - 1 : end) - text));
        text = end + strlen(": ");
    }
    end = text[0] == '"' ? strstr(text + 1, "\": ") : NULL;
    if (end) {
        object = text_of(text + 1, (size_t)(end - text - 1));
        text = end + strlen("\": ");
    }
    json_array_append_new(findings->list,
                          json_pack("{s:s, s:o?, s:o?, s:o?, s:o}", "severity", rg_severity_name(severity), "file",
                                    file, "line", line, "object", object, "message", text_of(text, strlen(text))));
}

static RgExitStatus check(const RgArguments *arguments) {
    json_t *findings = rg_option_text(arguments, "--json") ? json_array() : NULL;
    RgReport report = {findings ? add_finding : NULL, &(Findings){arguments->operand, findings}};
    RgGame *game = rg_game_open(arguments->operand, &report);
    if (game) rg_check(game, &report);
    uint32_t errors = report.counts[RG_PROBLEM], warnings = report.counts[RG_WARNING];
    if (findings) {
        json_t *document = json_pack("{s:i, s:i, s:i, s:o}", "version", FORMAT_VERSION, "errors", (int)errors,
                                     "warnings", (int)warnings, "findings", findings);
        json_dumpf(document, stdout, JSON_INDENT(1));
        putchar('\n');
        json_decref(document);
    } else printf("%u error%s, %u warning%s\n", errors, errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s");
    rg_game_close(game);
    rg_report_free(&report);
    return errors ? RG_EXIT_FAILURE : RG_EXIT_SUCCESS;
}

const RgCommand rg_command_check = {"check", "GAME", "Lists every problem of a game, without playing it.", options,
                                    check};
