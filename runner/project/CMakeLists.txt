labrun_layer(project USES execute workspace)
labrun_embed(project templates)
