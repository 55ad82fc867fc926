find_package(Jolt REQUIRED CONFIG)
rg_add_layer(physics rg_world)
target_link_libraries(rg_physics INTERFACE $<LINK_ONLY:Jolt::Jolt>)

# Jolt's own target would add switches by build type that the library was not built with, and would put AVX2 into
# the C files too. So the bridge alone takes its flags, less those switches.
# The standard is spelled out because CMake omits a compiler's default, and clang-tidy has another.
get_target_property(jolt_folders Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(jolt_options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>;?" "" jolt_definitions "${jolt_definitions}")
target_include_directories(rg_physics SYSTEM PRIVATE ${jolt_folders})

file(GLOB bridge_sources CONFIGURE_DEPENDS jolt/*.cpp)
set_source_files_properties(${bridge_sources} PROPERTIES
    COMPILE_DEFINITIONS "${jolt_definitions};CGLM_USE_ANONYMOUS_STRUCT=1"
    COMPILE_OPTIONS "${jolt_options};-std=gnu++17;-DNDEBUG;-fno-rtti;-fno-exceptions;-fno-sanitize=vptr")

# Nothing calls it, so the linker would leave it out.
target_link_options(rg_physics INTERFACE "LINKER:--undefined=rg_processor_check")
