labrun_layer(judge USES workspace)
