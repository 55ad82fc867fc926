// mruby's own reader of decimals is a digit off, so that 0.3 in a script would not equal 0.3 in a level. The linker
// takes this one in its place, because it finds it first.
#include <mruby.h>
#include <stdlib.h>
#include <string.h>

double mrb_float_read(const char *text, char **end) {
    // strtod would also take "inf" and "nan", which are not numbers in Ruby.
    if (!strchr("0123456789.", text[strspn(text, "+- ")])) {
        if (end) *end = (char *)text;
        return 0;
    }
    return strtod(text, end); // The engine never calls setlocale, so the point is always a point.
}
