rg_add_layer(render rg_world rg_gpu)
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*.glsl")
rg_embed(rg_render rg_shader_files "${PROJECT_SOURCE_DIR}/shaders" ${shaders})
