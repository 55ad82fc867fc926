pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)
find_package(ZLIB REQUIRED)
find_package(meshoptimizer REQUIRED)
rg_add_layer(asset rg_base PkgConfig::jansson PkgConfig::stb PkgConfig::webp PkgConfig::draco
             meshoptimizer::meshoptimizer ZLIB::ZLIB)
