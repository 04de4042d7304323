labrun_layer(report USES workspace)
labrun_embed(report page)
