# rg_add_layer(NAME LIBRARY...) makes the library rg_NAME from every source file under the current folder.
function(rg_add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
    add_library(rg_${name} STATIC ${sources})
    target_include_directories(rg_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
    target_link_libraries(rg_${name} PUBLIC ${ARGN})
endfunction()
