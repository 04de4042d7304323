labrun_layer(explain USES sim)
