labrun_layer(practice JSON USES execute judge remote)
labrun_embed(practice editor)
