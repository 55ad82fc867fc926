// Stands in for epoxy (1.2 MB for 3,000 functions) in an exported game, with the hundred that the engine calls.
// They are all of OpenGL 4.5, and rg_gpu_create asks for a string before it calls any other.
#include <stdio.h>
#include <string.h>

#include "cli/shipped/gl_loader.h"
#include "platform/window.h"

enum { GL_VERSION = 0x1f02, GL_EXTENSIONS = 0x1f03, GL_NUM_EXTENSIONS = 0x821d };

typedef const char *GetString(unsigned name);

int epoxy_gl_version(void);
bool epoxy_has_gl_extension(const char *name);
static GetString find_all_and_get_string;

GetString *epoxy_glGetString = find_all_and_get_string;

static const char *find_all_and_get_string(unsigned name) {
    for (const RgGlEntry *entry = rg_gl_entries; entry->name; entry++)
        *entry->pointer = rg_window_find_gl_function(entry->name);
    epoxy_glGetString = (GetString *)rg_window_find_gl_function("glGetString");
    return epoxy_glGetString(name);
}

int epoxy_gl_version(void) {
    const char *text = epoxy_glGetString(GL_VERSION);
    int major, minor;
    return text && sscanf(text, "%d.%d", &major, &minor) == 2 ? major * 10 + minor : 0;
}

bool epoxy_has_gl_extension(const char *name) {
    const char *(*get)(unsigned, unsigned) =
        (const char *(*)(unsigned, unsigned))rg_window_find_gl_function("glGetStringi");
    int count = 0;
    ((void (*)(unsigned, int *))rg_window_find_gl_function("glGetIntegerv"))(GL_NUM_EXTENSIONS, &count);
    for (int i = 0; i < count; i++)
        if (strcmp(get(GL_EXTENSIONS, (unsigned)i), name) == 0) return true;
    return false;
}
