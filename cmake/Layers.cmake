# Most of a build is the same standard headers and templates, again and again. So they are
# precompiled, and each layer's files are compiled in groups (a unity build). While you edit, turn
# the groups off with -DCMAKE_UNITY_BUILD=OFF, so that a change compiles only its own file.
option(CMAKE_UNITY_BUILD "Compile source files in groups" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

add_library(labrun_standard_headers OBJECT ${CMAKE_CURRENT_LIST_DIR}/standard_headers.cpp)
set(standard_headers
  <algorithm> <array> <chrono> <cmath> <filesystem> <fmt/core.h> <fstream> <functional> <map>
  <memory> <optional> <set> <span> <sstream> <string> <unordered_map> <variant> <vector>)
target_precompile_headers(labrun_standard_headers PRIVATE ${standard_headers})
target_link_libraries(labrun_standard_headers PRIVATE fmt::fmt)

# labrun_layer(NAME [HOT] [USES layer...] [LIBRARIES target...])
#
# Makes the current folder the library labrun_NAME. Its headers can be included, as "NAME/x.h",
# only by the layers that use it, so the build enforces the direction of includes. A HOT layer is
# one that a check spends its time in, and is fully optimised, a file at a time.
function(labrun_layer name)
  cmake_parse_arguments(layer "HOT" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(labrun_${name} STATIC ${sources})
  if(layer_HOT)
    target_compile_options(labrun_${name} PRIVATE $<$<CONFIG:Release>:-O3>)
    target_precompile_headers(labrun_${name} PRIVATE ${standard_headers})
    set_target_properties(labrun_${name} PROPERTIES UNITY_BUILD OFF)
  else()
    target_precompile_headers(labrun_${name} REUSE_FROM labrun_standard_headers)
  endif()

  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  target_include_directories(labrun_${name} PUBLIC ${headers})

  list(TRANSFORM layer_USES PREPEND labrun_)
  target_link_libraries(labrun_${name} PUBLIC ${layer_USES} fmt::fmt PRIVATE ${layer_LIBRARIES})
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
