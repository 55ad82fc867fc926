rg_add_layer(world rg_asset)
