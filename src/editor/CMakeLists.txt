rg_add_layer(editor rg_game)
