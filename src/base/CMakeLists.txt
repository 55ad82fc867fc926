find_path(CGLM_INCLUDE_DIR cglm/struct.h REQUIRED)
rg_add_layer(base Threads::Threads m)
target_include_directories(rg_base SYSTEM PUBLIC "${CGLM_INCLUDE_DIR}")
