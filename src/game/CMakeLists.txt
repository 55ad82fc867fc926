rg_add_layer(game rg_script $<TARGET_NAME_IF_EXISTS:rg_render>)

# Until there is a renderer, only --no-render works.
if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/display.c")
    foreach(name open close window observe draw save add_stats)
        target_link_options(rg_game INTERFACE LINKER:--defsym=rg_display_${name}=rg_clock_seconds)
    endforeach()
endif()
