include("${PROJECT_SOURCE_DIR}/cmake/font.cmake")
rg_add_layer(ui rg_world rg_platform PkgConfig::stb)
get_filename_component(font_folder "${RG_FONT}" DIRECTORY)
rg_embed(rg_ui rg_font_files "${font_folder}" "${RG_FONT}")
