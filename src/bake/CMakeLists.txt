# Only Embree's headers: the library is opened when a bake begins, so a game plays without it.
find_path(EMBREE_HEADERS embree3/rtcore.h REQUIRED)
rg_add_layer(bake rg_world ${CMAKE_DL_LIBS})
target_include_directories(rg_bake SYSTEM PRIVATE "${EMBREE_HEADERS}")
