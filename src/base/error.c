#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

// A name may be any length; the cause and the remedy after it must still fit.
#define NAME_FORMAT "%.200s"

RG_PRINTF(3, 0) static void compose(RgError *err, RgWhere where, const char *format, va_list arguments) {
    char line[16] = "", object[256] = "";
    if (where.line) snprintf(line, sizeof line, ":%d", where.line);
    if (where.object) snprintf(object, sizeof object, "\"" NAME_FORMAT "\": ", where.object);
    char *message = rg_format_list(format, arguments);
    char *whole =
        where.file ? rg_format("%s%s: %s%s", where.file, line, object, message) : rg_format("%s%s", object, message);
    rg_text_escape(err->text, sizeof err->text, whole);
    free(whole);
    free(message);
}

bool rg_fail(RgError *err, RgWhere where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    compose(err, where, format, arguments);
    va_end(arguments);
    return false;
}

const char *rg_severity_name(RgSeverity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

void rg_report_error(RgReport *report, RgSeverity severity, const RgError *err) {
    uint64_t key = rg_hash_text(severity, err->text);
    if (rg_map_get(&report->seen, key, NULL)) return;
    rg_map_set(&report->seen, key, 0);
    report->counts[severity]++;
    if (report->sink) report->sink(report->user, severity, err->text);
    else fprintf(stderr, "%s: %s\n", rg_severity_name(severity), err->text);
}

void rg_report(RgReport *report, RgSeverity severity, RgWhere where, const char *format, ...) {
    RgError err;
    va_list arguments;
    va_start(arguments, format);
    compose(&err, where, format, arguments);
    va_end(arguments);
    rg_report_error(report, severity, &err);
}

void rg_report_free(RgReport *report) {
    rg_map_free(&report->seen);
}
