labrun_layer(workspace USES course)
