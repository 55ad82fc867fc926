# cmake -DARCHIVE=librg_gpu.a -DOUT=FILE -P gl_functions.cmake writes the table that src/cli/shipped/gl_loader.h
# declares, from the OpenGL functions that the engine calls.
execute_process(COMMAND nm --undefined-only "${ARCHIVE}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "epoxy_gl[A-Z][A-Za-z0-9_]*" functions "${symbols}")
list(REMOVE_DUPLICATES functions)
list(REMOVE_ITEM functions epoxy_glGetString)
set(pointers "")
set(rows "")
foreach(function IN LISTS functions)
    string(REPLACE "epoxy_" "" name "${function}")
    string(APPEND pointers "RgGlFunction *${function};\n")
    string(APPEND rows "{\"${name}\", &${function}},\n")
endforeach()
file(WRITE "${OUT}" "#include \"cli/shipped/gl_loader.h\"\n${pointers}const RgGlEntry rg_gl_entries[] = {\n${rows}{0}};\n")
