labrun_layer(export USES execute)
labrun_embed(export templates)
