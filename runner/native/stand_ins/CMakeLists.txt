# These files are compiled with each program that `labrun run` builds, against that toolkit's own
# headers. The target only gives editors and the linter a command for them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(labrun_stand_ins OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(labrun_stand_ins SYSTEM PRIVATE ../../compile/include)
target_link_libraries(labrun_stand_ins PRIVATE cuda_headers)
set_target_properties(labrun_stand_ins PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(labrun_stand_ins PRIVATE __CUDACC_VER_MAJOR__=${CUDAToolkit_VERSION_MAJOR})
