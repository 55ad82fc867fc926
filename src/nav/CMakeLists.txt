find_path(RECAST_INCLUDE_DIR recastnavigation/Recast.h REQUIRED)
# Debian has only the shared libraries.
find_library(RECAST_LIBRARY NAMES libRecast.a Recast REQUIRED)
find_library(DETOUR_LIBRARY NAMES libDetour.a Detour REQUIRED)
rg_add_layer(nav rg_world "${RECAST_LIBRARY}" "${DETOUR_LIBRARY}")
target_include_directories(rg_nav SYSTEM PRIVATE "${RECAST_INCLUDE_DIR}")

file(GLOB bridge_sources CONFIGURE_DEPENDS recast/*.cpp)
set_source_files_properties(${bridge_sources} PROPERTIES
    COMPILE_DEFINITIONS "CGLM_USE_ANONYMOUS_STRUCT=1" COMPILE_OPTIONS "-std=gnu++17;-fno-exceptions")
