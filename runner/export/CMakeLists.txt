labrun_layer(export JSON USES execute)
labrun_embed(export templates)
