#include "compile/precompiled_headers.h"

#include <cstdlib>

#include "compile/compiler.h"
#include "compile/toolkit.h"
#include "framework/catch.h"
#include "framework/scratch_folder.h"

namespace labrun::test {
namespace {

TEST_CASE("only the includes that a file begins with are precompiled") {
  const std::string slow = "#include <cooperative_groups.h>\n";
  const auto includes = [](const std::string& text) {
    return slow_opening_includes({.text = text});
  };
  CHECK(includes("// Title\n#include <cstdio>\n" + slow + "int x;\n#include <cuda/barrier>\n") ==
        "#include <cstdio>\n" + slow);
  CHECK(includes("#include <cstdio>\n").empty());
  CHECK(includes("#define NDEBUG\n" + slow).empty());
  CHECK(includes("#include \"own.cuh\"\n" + slow).empty());
  CHECK(includes("int x;\n" + slow).empty());
}

TEST_CASE("a precompiled header changes no code and no line") {
  if (nvrtc_version() < 1208) {
    skip("this NVRTC has no precompiled headers");
    return;
  }
  const ScratchFolder folder;
  const char* const variable = std::getenv("XDG_CACHE_HOME");
  const std::string usual = variable != nullptr ? variable : "";
  const std::string start =
      "#include <cooperative_groups.h>\n__global__ void k(int* p) {\n  *p = "
      "cooperative_groups::this_thread_block().size();\n";
  const auto with_cache = [&](const std::string& cache, const std::string& rest) {
    setenv("XDG_CACHE_HOME", cache.c_str(), 1);
    Compilation compilation = compile({{.text = start + rest}, Build::optimised});
    setenv("XDG_CACHE_HOME", usual.c_str(), 1);
    return compilation;
  };
  const Compilation plain = with_cache("/dev/null", "}\n");
  REQUIRE(plain.ok());
  CHECK(with_cache(folder.path().string(), "}\n").cubin == plain.cubin);
  const Compilation broken = with_cache(folder.path().string(), "  unknown = 1;\n}\n");
  REQUIRE(!broken.ok());
  CHECK(broken.findings[0].where.line == 4);
}

}  // namespace
}  // namespace labrun::test
