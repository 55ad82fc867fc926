pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
rg_add_layer(asset rg_base PkgConfig::jansson PkgConfig::stb)
