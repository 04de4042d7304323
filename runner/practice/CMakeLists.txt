labrun_layer(practice USES execute judge remote)
