// Messages for people. Each names the file, the place and the remedy:
//   levels/crypt.glb: "Gate.002": mass is -1; set it from 0.001 to 1e+09 kg
// Control characters are written as escapes, so a name from a file cannot forge a line or drive the terminal.
#pragma once
#include "base/map.h"

typedef struct {
    const char *file;   // May be NULL.
    const char *object; // May be NULL.
    int line;           // 0 if there is none.
} RgWhere;

// Why a call failed.
typedef struct {
    char text[1024];
} RgError;

// Fills `err` and returns false.
bool rg_fail(RgError *err, RgWhere where, const char *format, ...) RG_PRINTF(3, 4);

typedef enum {
    RG_NOTE,    // Worth knowing; nothing is wrong.
    RG_WARNING, // Probably a mistake.
    RG_PROBLEM, // Certainly a mistake, though the game goes on without that part.
    RG_SEVERITY_COUNT
} RgSeverity;

// Collects what is found along the way, each distinct message once. All zeroes prints to standard error.
typedef struct {
    void (*sink)(void *user, RgSeverity severity, const char *text);
    void *user;
    uint32_t counts[RG_SEVERITY_COUNT];
    RgMap seen;
} RgReport;

void rg_report(RgReport *report, RgSeverity severity, RgWhere where, const char *format, ...) RG_PRINTF(4, 5);
void rg_report_error(RgReport *report, RgSeverity severity, const RgError *err);
void rg_report_free(RgReport *report);
const char *rg_severity_name(RgSeverity severity); // "note", "warning" or "error".
