# Finds the libraries that labrun is built from. Only NVRTC is linked: the driver and cuBLAS are
# loaded at run time, so that the same binary starts on a machine with no GPU.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "labrun needs g++ 12 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

find_package(CUDAToolkit 12.4 REQUIRED)
find_file(LABRUN_CUBLAS_HEADER cublasLt.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH NO_CACHE)
if(NOT CUDA_nvrtc_LIBRARY OR NOT LABRUN_CUBLAS_HEADER)
  message(FATAL_ERROR "The CUDA toolkit at ${CUDAToolkit_BIN_DIR} lacks NVRTC or cuBLAS's headers.")
endif()
find_package(fmt 9 REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(LibArchive REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(LibXslt REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Iconv REQUIRED)

if(NOT TARGET yaml-cpp::yaml-cpp)  # The target had no namespace before 0.8.
  add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)
  target_link_libraries(yaml-cpp::yaml-cpp INTERFACE yaml-cpp)
endif()

add_library(cuda_headers INTERFACE)
target_include_directories(cuda_headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})

# labrun_find_library(TARGET HEADER [LIBRARY...]), for one that some packages give no CMake files.
function(labrun_find_library target header)
  find_path(${target}_HEADERS ${header} REQUIRED)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${${target}_HEADERS})
  foreach(library IN LISTS ARGN)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(${target} INTERFACE ${${library}_LIBRARY})
  endforeach()
endfunction()

labrun_find_library(boost_spirit boost/spirit/home/x3.hpp)
labrun_find_library(cmark-gfm cmark-gfm-extension_api.h cmark-gfm-extensions cmark-gfm)
labrun_find_library(utf8proc utf8proc.h utf8proc)

# conda-forge's cpp-httplib has CMake files. Debian's has only pkg-config's, whose flags must be
# used, since they change the layout of its classes. Both are built with TLS.
find_package(httplib CONFIG QUIET COMPONENTS OpenSSL)
if(NOT TARGET httplib::httplib)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  target_link_libraries(PkgConfig::httplib INTERFACE OpenSSL::SSL)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
else()
  target_link_libraries(httplib::httplib INTERFACE anl)  # For getaddrinfo_a, before glibc 2.34.
endif()
