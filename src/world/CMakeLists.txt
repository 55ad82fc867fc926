pkg_check_modules(zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)
rg_add_layer(world rg_asset PkgConfig::zlib)
