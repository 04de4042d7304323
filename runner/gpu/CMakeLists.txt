labrun_layer(gpu USES model LIBRARIES ${CMAKE_DL_LIBS})
target_link_libraries(labrun_gpu PUBLIC cuda_headers)
labrun_embed(gpu kernels)
