// The OpenGL functions that the engine calls, but for glGetString. cmake/gl_functions.cmake writes the table.
#pragma once

typedef void RgGlFunction(void);

typedef struct {
    const char *name;
    RgGlFunction **pointer; // The one that epoxy's headers call through.
} RgGlEntry;

extern const RgGlEntry rg_gl_entries[]; // Ends with {0}.
