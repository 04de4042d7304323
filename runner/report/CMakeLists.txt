labrun_layer(report JSON USES workspace)
labrun_embed(report page)
