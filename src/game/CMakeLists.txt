rg_add_layer(game rg_script rg_render)
