rg_add_layer(audio rg_world PkgConfig::stb)
