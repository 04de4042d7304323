labrun_layer(workspace JSON USES course)
