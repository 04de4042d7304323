# The one layer that runs a user's code natively. Only `labrun run` may use it.
labrun_layer(native USES execute report LIBRARIES cuda_headers ${CMAKE_DL_LIBS})
labrun_embed(native stand_ins)
# A program that labrun has loaded calls back through this symbol.
target_link_options(labrun_native INTERFACE -Wl,--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exported.list)
