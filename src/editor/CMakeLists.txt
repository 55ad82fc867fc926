rg_add_layer(editor rg_game)

add_executable(bench-editing EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/bench/editing.c")
target_link_libraries(bench-editing PRIVATE rg_editor)
target_link_options(bench-editing PRIVATE LINKER:--disable-new-dtags)
set_target_properties(bench-editing PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
