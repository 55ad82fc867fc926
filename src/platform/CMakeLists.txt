find_package(SDL3 REQUIRED CONFIG)
rg_add_layer(platform rg_asset SDL3::SDL3)
