# What `cmake --install` and CPack lay out: bin/labrun, and the course in share/labrun, where the
# runner looks for it.
install(TARGETS labrun DESTINATION bin)
install(FILES course.yaml DESTINATION share/labrun)
install(FILES pass-marks.yaml recordings.json DESTINATION share/labrun OPTIONAL)
install(DIRECTORY graders labs DESTINATION share/labrun PATTERN ".*" EXCLUDE
        PATTERN notebook.txt EXCLUDE REGEX "/labs/pictures$" EXCLUDE)
install(DIRECTORY solutions DESTINATION share/labrun OPTIONAL PATTERN ".*" EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/labrun)
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md DESTINATION share/doc/labrun)

# A downloaded environment goes when the checkout does, so an install must not lean on it.
set(LABRUN_ENVIRONMENT "" CACHE PATH "The conda environment that the launcher made, if any")
string(COMPARE NOTEQUAL "${LABRUN_ENVIRONMENT}" "" has_environment)
option(LABRUN_BUNDLE "Install NVRTC, CUDA's headers and all linked libraries with labrun"
       ${has_environment})

# The build gets the install's RPATH. Otherwise CMake would leave room to rewrite it by adding empty
# entries, and the loader reads those as the current folder, which may be a student's.
set_target_properties(labrun PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

if(LABRUN_BUNDLE)
  set_property(TARGET labrun PROPERTY INSTALL_RPATH "$ORIGIN/../lib/labrun/lib")
  list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_headers)
  configure_file(cmake/Bundle.cmake.in Bundle.cmake @ONLY)
  install(SCRIPT ${PROJECT_BINARY_DIR}/Bundle.cmake)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_FILE_NAME labrun-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
