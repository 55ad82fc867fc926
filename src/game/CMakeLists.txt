rg_add_layer(game rg_script rg_render rg_bake)

# `redgem import` runs the Blender tools, and needs nothing from the checkout.
set(tools "${PROJECT_SOURCE_DIR}/tools/blender")
file(GLOB blender_files CONFIGURE_DEPENDS "${tools}/*.py")
list(FILTER blender_files EXCLUDE REGEX "/(build|compare)_[^/]*$")
rg_embed(rg_game rg_blender_files "${tools}" ${blender_files})

# So that an exported game, which only reads baked light, leaves out the baker.
set_source_files_properties(baking.c PROPERTIES COMPILE_OPTIONS "-ffunction-sections;-fdata-sections")

add_executable(bench-soak "${PROJECT_SOURCE_DIR}/bench/soak.c")
target_link_libraries(bench-soak PRIVATE rg_game)
target_link_options(bench-soak PRIVATE LINKER:--disable-new-dtags)
set_target_properties(bench-soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
