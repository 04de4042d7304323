labrun_layer(grading JSON USES class_db execute judge report
  LIBRARIES boost_spirit LibArchive::LibArchive LibXml2::LibXml2 LibXslt::LibXslt utf8proc
            yaml-cpp::yaml-cpp)
# g++ 12 sees impossible overflows inside std::string here.
target_compile_options(labrun_grading PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow -Wno-array-bounds -Wno-restrict>)
labrun_embed(grading assets)
# Two even groups, so that neither needs much over 1 GB of memory.
set_target_properties(labrun_grading PROPERTIES UNITY_BUILD_BATCH_SIZE 26)
