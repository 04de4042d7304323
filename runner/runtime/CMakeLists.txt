labrun_layer(runtime USES sim LIBRARIES cuda_headers)
