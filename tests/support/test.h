// What every C test needs: cmocka, a scratch folder, and a report that can be read back.
#pragma once
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/file.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

// cmocka's failures leave by longjmp, which the static analyser cannot see.
#ifdef __clang_analyzer__
#undef assert_non_null
#undef assert_true
#define assert_non_null(pointer) ((pointer) ? (void)0 : abort())
#define assert_true(condition) ((condition) ? (void)0 : abort())
#endif

#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double actual_ = (actual), expected_ = (expected);                                                             \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                                               \
            fail_msg("%s is %.9g, not %.9g within %g", #actual, actual_, expected_, (double)(tolerance));              \
    } while (0)

#define assert_xyz_near(actual, expected_x, expected_y, expected_z, tolerance)                                         \
    do {                                                                                                               \
        assert_near((actual).x, expected_x, tolerance);                                                                \
        assert_near((actual).y, expected_y, tolerance);                                                                \
        assert_near((actual).z, expected_z, tolerance);                                                                \
    } while (0)

#define assert_mentions(text, part)                                                                                    \
    do {                                                                                                               \
        if (!strstr((text), (part))) fail_msg("\"%s\" does not mention \"%s\"", (text), (part));                       \
    } while (0)

// A path in a folder that is removed when the program ends. The text lives until then.
const char *scratch_path(const char *name);
const char *scratch_write(const char *name, const char *text); // Returns its path.

// A report whose messages gather in `text`, one a line. Release it with free_messages.
typedef struct {
    RgReport report;
    char text[16384];
} Messages;
Messages *new_messages(void);
void free_messages(Messages *messages);
