# A game with no network pays nothing at start-up: ENet and SQLite are opened when first needed, and the few parts of
# libsodium that are used are linked in.
find_path(ENET_HEADERS enet/enet.h REQUIRED)
find_path(SQLITE_HEADERS sqlite3.h REQUIRED)
find_path(SODIUM_HEADERS sodium.h REQUIRED)
find_library(SODIUM_LIBRARY NAMES libsodium.a sodium REQUIRED)
rg_add_layer(net rg_world rg_platform "${SODIUM_LIBRARY}" ${CMAKE_DL_LIBS})
target_include_directories(rg_net SYSTEM PUBLIC "${ENET_HEADERS}" "${SQLITE_HEADERS}" "${SODIUM_HEADERS}")
