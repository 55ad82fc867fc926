# Builds export-kit/, beside redgem: the stripped programs, libraries and licenses that `redgem export` copies.
# Each folder of the kit is a part, which an export has whole or not at all.
set(kit "${PROJECT_BINARY_DIR}/export-kit")
set(shipped "${PROJECT_SOURCE_DIR}/src/cli/shipped")
find_package(Jolt REQUIRED CONFIG)
find_package(SDL3 REQUIRED CONFIG)
find_package(meshoptimizer REQUIRED)
find_library(ENET_LIBRARY libenet.so.7 REQUIRED)
find_library(SQLITE_LIBRARY libsqlite3.so.0 REQUIRED)

# rg_bundle(TARGET PART OPTION...) runs bundle.cmake for the part, each time that the target is linked.
function(rg_bundle target part)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}" ${ARGN}
        "-DLIBRARIES=${kit}/${part}/libraries" "-DLICENSES=${kit}/${part}/licenses"
        "-DSEARCH=$<TARGET_FILE_DIR:Jolt::Jolt>:$<TARGET_FILE_DIR:SDL3::SDL3>:$<TARGET_FILE_DIR:meshoptimizer::meshoptimizer>"
        -P "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake")
endfunction()

# rg_ship(TARGET FOLDER NAME) has the target built into the kit, stripped, whenever redgem is built.
function(rg_ship target folder name)
    target_link_options(${target} PRIVATE -s LINKER:--disable-new-dtags,--gc-sections,--as-needed)
    set_target_properties(${target} PROPERTIES RG_SHIPPED ON PREFIX "" SUFFIX "" OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY "${folder}" LIBRARY_OUTPUT_DIRECTORY "${folder}" BUILD_WITH_INSTALL_RPATH ON)
    add_dependencies(redgem ${target})
endfunction()

# What is shipped takes from these only the parts that it calls.
foreach(library draco webp stb jansson)
    find_library(${library}_ARCHIVE lib${library}.a)
    get_target_property(shared PkgConfig::${library} INTERFACE_LINK_LIBRARIES)
    list(LENGTH shared count)
    if(${library}_ARCHIVE AND count EQUAL 1)
        set_target_properties(PkgConfig::${library} PROPERTIES INTERFACE_LINK_LIBRARIES
                              "$<IF:$<BOOL:$<TARGET_PROPERTY:RG_SHIPPED>>,${${library}_ARCHIVE},${shared}>")
        set(${library}_linked "${${library}_ARCHIVE}")
    endif()
endforeach()
string(JOIN "|" built_in "${MRUBY_LIBRARY}" "${SODIUM_LIBRARY}" "${CGLM_INCLUDE_DIR}/cglm/cglm.h" "${RG_FONT}"
       "${RECAST_LIBRARY}" ${webp_linked} ${stb_linked} ${jansson_linked})

function(rg_ship_program part)
    add_executable(redgem-${part} "${shipped}/${part}.c" "${shipped}/exported.c" "${shipped}/draco.c" ${ARGN})
    target_link_libraries(redgem-${part} PRIVATE rg_cli)
    rg_ship(redgem-${part} "${kit}" ${part}-program)
    set_target_properties(redgem-${part} PROPERTIES INSTALL_RPATH "$ORIGIN/libraries")
    rg_bundle(redgem-${part} ${part} "-DPROGRAM=$<TARGET_FILE:redgem-${part}>" -DSKIP=/libiconv "-DBUILT_IN=${built_in}")
endfunction()

add_custom_command(OUTPUT gl_functions.c DEPENDS rg_gpu "${PROJECT_SOURCE_DIR}/cmake/gl_functions.cmake" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DARCHIVE=$<TARGET_FILE:rg_gpu>" -DOUT=gl_functions.c
            -P "${PROJECT_SOURCE_DIR}/cmake/gl_functions.cmake")
rg_ship_program(player "${shipped}/gl_loader.c" gl_functions.c)
rg_ship_program(server)
rg_bundle(redgem-server network "-DOPENED=${ENET_LIBRARY}|${SQLITE_LIBRARY}")

add_library(redgem-iconv SHARED "${shipped}/iconv.c")
rg_ship(redgem-iconv "${kit}/player/libraries" libiconv.so.2)

add_library(redgem-draco SHARED src/asset/gltf/draco_bridge.cpp)
target_include_directories(redgem-draco PRIVATE src)
target_link_libraries(redgem-draco PRIVATE PkgConfig::draco)
target_link_options(redgem-draco PRIVATE LINKER:--exclude-libs,ALL)
rg_ship(redgem-draco "${kit}/draco/libraries" libredgem-draco.so)
rg_bundle(redgem-draco draco "-DPROGRAM=$<TARGET_FILE:redgem-draco>" "-DBUILT_IN=${draco_linked}")

install(DIRECTORY "${kit}" DESTINATION lib/redgem USE_SOURCE_PERMISSIONS)
