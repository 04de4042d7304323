labrun_layer(grading USES class_db execute judge report
  LIBRARIES boost_spirit LibArchive::LibArchive LibXml2::LibXml2 LibXslt::LibXslt utf8proc
            yaml-cpp::yaml-cpp)
# g++ 12 sees impossible overflows inside std::string here.
target_compile_options(labrun_grading PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow -Wno-array-bounds -Wno-restrict>)
labrun_embed(grading assets)
