labrun_layer(grading USES execute judge report
  LIBRARIES LibArchive::LibArchive LibXml2::LibXml2 LibXslt::LibXslt labrun_csv labrun_utf8proc
            yaml-cpp::yaml-cpp)
# g++ 12 sees impossible overflows inside std::string here.
target_compile_options(labrun_grading PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
labrun_embed(grading assets)
set_source_files_properties(formats/csv.cpp PROPERTIES COMPILE_DEFINITIONS "${LABRUN_CSV_DEFINITIONS}")
