labrun_layer(model JSON USES support LIBRARIES cuda_headers)
