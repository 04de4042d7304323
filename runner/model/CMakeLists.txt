labrun_layer(model USES support LIBRARIES cuda_headers)
