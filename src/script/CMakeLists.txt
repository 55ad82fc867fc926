find_path(MRUBY_INCLUDE_DIR mruby.h REQUIRED)
find_library(MRUBY_LIBRARY mruby REQUIRED)
rg_add_layer(script rg_platform rg_physics rg_nav rg_net rg_audio rg_ui "${MRUBY_LIBRARY}" m)
target_include_directories(rg_script SYSTEM PRIVATE "${MRUBY_INCLUDE_DIR}")
# Debian leaves out the table of built-in symbols that the headers would otherwise include.
target_compile_definitions(rg_script PRIVATE MRB_NO_PRESYM)

file(GLOB_RECURSE ruby_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/ruby/*.rb")
rg_embed(rg_script rg_ruby_files "${PROJECT_SOURCE_DIR}/ruby" ${ruby_files})

# Nothing of ours calls it, so the linker would take mruby's (see float_literal.c).
target_link_options(rg_script INTERFACE "LINKER:--undefined=mrb_float_read")
