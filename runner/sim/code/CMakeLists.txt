labrun_layer(sim/code USES ptx)
