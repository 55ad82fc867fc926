file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "main\\.c$")
add_library(rg_cli STATIC ${sources})
target_link_libraries(rg_cli PUBLIC rg_editor)

# The games that `redgem new` starts from are inside the program.
set(templates starter platformer dungeon)
set(games "${PROJECT_SOURCE_DIR}/games")
foreach(template IN LISTS templates)
    foreach(kind rb json glb blend md ogg light)
        list(APPEND template_patterns "${games}/${template}/*.${kind}")
    endforeach()
    list(APPEND template_patterns "${games}/${template}/images/*.png")
endforeach()
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS ${template_patterns})
rg_embed(rg_cli rg_template_files "${games}" ${template_files})
list(JOIN templates ", " template_names)
target_compile_definitions(rg_cli PRIVATE RG_TEMPLATE_NAMES="${template_names}")

add_executable(redgem main.c)
add_executable(redgem-test test_main.c)
foreach(program redgem redgem-test)
    target_link_libraries(${program} PRIVATE rg_cli)
    # An RPATH, unlike a RUNPATH, also serves the libraries that these libraries load.
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                                INSTALL_RPATH "$ORIGIN/../lib/redgem")
endforeach()

# The libraries that do not come from the system go with the program, so that it needs nothing from the checkout.
install(TARGETS redgem redgem-test RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET libraries POST_EXCLUDE_REGEXES "^/(usr/)?lib" LIBRARY DESTINATION lib/redgem)

include("${PROJECT_SOURCE_DIR}/cmake/manual.cmake")

# It names what the other layers found, so it waits until all of them have been read.
if(NOT RG_SANITIZE AND NOT RG_SANITIZE_THREADS)
    cmake_language(DEFER DIRECTORY "${PROJECT_SOURCE_DIR}" CALL include "${PROJECT_SOURCE_DIR}/cmake/export.cmake")
endif()
