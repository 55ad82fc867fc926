cmake_minimum_required(VERSION 3.22)
project(redgem VERSION 0.1.0 LANGUAGES C CXX ASM)

option(RG_WERROR "Treat warnings as errors" OFF)
option(RG_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_PREFIX_PATH "${PROJECT_SOURCE_DIR}/.deps")

include(GNUInstallDirs)
include(cmake/layer.cmake)
include(cmake/embed.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

# Fused multiply-adds would make the same replay end differently on different processors.
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wshadow;-Wvla;-Wformat=2;-Wno-missing-field-initializers;-Wno-missing-braces;-ffp-contract=off;-fno-math-errno>")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes;-Wstrict-prototypes>")
add_compile_definitions(_GNU_SOURCE CGLM_ALL_UNALIGNED RG_VERSION="${PROJECT_VERSION}")
if(RG_WERROR)
    add_compile_options(-Werror)
endif()
if(RG_SANITIZE)
    add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=address,undefined;-fno-sanitize-recover=all;-fno-omit-frame-pointer;-O1;-g1;-UNDEBUG>")
    add_link_options(-fsanitize=address,undefined)
endif()

# Each folder of src/ is one library, described by its own CMakeLists.txt.
file(GLOB layer_lists CONFIGURE_DEPENDS src/*/CMakeLists.txt)
foreach(layer_list IN LISTS layer_lists)
    get_filename_component(folder "${layer_list}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
