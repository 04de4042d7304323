find_package(Threads REQUIRED)
labrun_layer(compile USES model LIBRARIES CUDA::nvrtc Threads::Threads ${CMAKE_DL_LIBS})
labrun_embed(compile include)

list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_headers)
set_source_files_properties(
  toolkit.cpp PROPERTIES COMPILE_DEFINITIONS LABRUN_TOOLKIT_HEADERS="${toolkit_headers}")
