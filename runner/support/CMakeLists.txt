find_package(Threads REQUIRED)
labrun_layer(support JSON
  LIBRARIES cmark-gfm Iconv::Iconv OpenSSL::Crypto PNG::PNG spdlog::spdlog Threads::Threads utf8proc)
target_link_libraries(labrun_support PUBLIC nlohmann_json::nlohmann_json)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS LABRUN_VERSION="${PROJECT_VERSION}")
