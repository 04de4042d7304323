labrun_layer(cli USES classroom execute export grading judge native practice project report serve verify
  LIBRARIES CLI11::CLI11)
labrun_embed(cli completion)
# Files are compiled in groups, so each subcommand keeps its `run` and its `registration` in a
# namespace of its own, such as check_command.
set_source_files_properties(context.cpp PROPERTIES
  COMPILE_DEFINITIONS LABRUN_SOURCE_TREE="${PROJECT_SOURCE_DIR}")
# CLI11 takes half as long to compile without optimisation, and runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(labrun main.cpp)
target_precompile_headers(labrun REUSE_FROM labrun_standard_headers)
# Subcommands register themselves, so nothing refers to their files.
target_link_libraries(labrun PRIVATE -Wl,--whole-archive labrun_cli -Wl,--no-whole-archive)
