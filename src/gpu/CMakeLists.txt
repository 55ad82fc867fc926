# epoxy opens the driver on the first call, so a run that draws nothing loads no graphics library.
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
rg_add_layer(gpu rg_base PkgConfig::epoxy)
