labrun_layer(practice USES execute judge remote)
labrun_embed(practice editor)
