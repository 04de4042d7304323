# Most of a build is the same standard headers and templates, again and again. So they are
# precompiled, and each layer's files are compiled in groups (a unity build). While you edit, turn
# the groups off with -DCMAKE_UNITY_BUILD=OFF, so that a change compiles only its own file.
option(CMAKE_UNITY_BUILD "Compile source files in groups" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
# g++ otherwise stops to collect garbage from 128 MB on, and finds little.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)

set(standard_headers
  <algorithm> <array> <chrono> <cmath> <filesystem> <fmt/core.h> <fstream> <functional> <map>
  <memory> <optional> <set> <span> <sstream> <string> <unordered_map> <variant> <vector>)
foreach(target labrun_standard_headers labrun_hot_headers labrun_json_headers)
  add_library(${target} OBJECT ${CMAKE_CURRENT_LIST_DIR}/standard_headers.cpp)
  target_precompile_headers(${target} PRIVATE ${standard_headers})
  target_link_libraries(${target} PRIVATE fmt::fmt)
endforeach()
target_precompile_headers(labrun_json_headers PRIVATE
  <condition_variable> <mutex> <nlohmann/json.hpp> <random> <thread>)
target_link_libraries(labrun_json_headers PRIVATE nlohmann_json::nlohmann_json)
# a * b + c must round twice, as PTX says. The last two let loops over a warp's lanes be vectorised.
set(hot_options $<$<CONFIG:Release>:-O3> -ffp-contract=off -fno-math-errno -fno-trapping-math)
target_compile_options(labrun_hot_headers PRIVATE ${hot_options})

# labrun_layer(PATH [JSON] [USES layer...] [LIBRARIES target...] [HOT file...])
#
# Makes the current folder, runner/PATH, a library: labrun_ptx, or labrun_sim_ops for sim/ops. Its
# headers can be included, as "PATH/x.h", only by the layers that use it, so the build enforces the
# direction of includes. A subfolder with a CMakeLists.txt is a layer of its own. The HOT files are
# those that a check spends its time in, and are fully optimised. JSON has that library's header
# precompiled too.
function(labrun_layer path)
  cmake_parse_arguments(layer "JSON" "" "USES;LIBRARIES;HOT" ${ARGN})
  string(REPLACE "/" "_" name ${path})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  file(GLOB inner_layers */CMakeLists.txt)
  foreach(folder IN LISTS inner_layers)
    cmake_path(GET folder PARENT_PATH folder)
    add_subdirectory(${folder})
    file(GLOB_RECURSE inner_sources ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${inner_sources})
  endforeach()
  list(TRANSFORM layer_HOT PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  list(REMOVE_ITEM sources ${layer_HOT})
  add_library(labrun_${name} STATIC ${sources})
  if(layer_JSON)
    target_precompile_headers(labrun_${name} REUSE_FROM labrun_json_headers)
  else()
    target_precompile_headers(labrun_${name} REUSE_FROM labrun_standard_headers)
  endif()

  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${headers}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${path} SYMBOLIC)
  target_include_directories(labrun_${name} PUBLIC ${headers})

  list(TRANSFORM layer_USES REPLACE "/" "_")
  list(TRANSFORM layer_USES PREPEND labrun_)
  target_link_libraries(labrun_${name} PUBLIC ${layer_USES} fmt::fmt PRIVATE ${layer_LIBRARIES})

  if(layer_HOT)
    add_library(labrun_${name}_hot OBJECT ${layer_HOT})
    target_compile_options(labrun_${name}_hot PRIVATE ${hot_options})
    # What the compiler inlines depends on the size of the group.
    set_target_properties(labrun_${name}_hot PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
    target_precompile_headers(labrun_${name}_hot REUSE_FROM labrun_hot_headers)
    target_include_directories(labrun_${name}_hot PRIVATE ${headers})
    target_link_libraries(labrun_${name}_hot PRIVATE ${layer_USES} fmt::fmt ${layer_LIBRARIES})
    target_sources(labrun_${name} PRIVATE $<TARGET_OBJECTS:labrun_${name}_hot>)
  endif()
endfunction()

# labrun_embed(NAME FOLDER)
#
# Builds the files under FOLDER into the layer NAME, which reads them through a function that it
# declares: std::span<const EmbeddedFile> labrun::NAME_files().
function(labrun_embed name folder)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/*)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DROOT=${root} -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Embedding ${name}/${folder}"
    VERBATIM)
  target_sources(labrun_${name} PRIVATE ${output})
endfunction()
