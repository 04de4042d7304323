#include "execute/tool.h"

#include <cstdlib>

#include "framework/catch.h"
#include "support/files.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

void write_script(const fs::path& file, const std::string& body) {
  write_file(file, "#!/bin/sh\n" + body + "\n");
  fs::permissions(file, fs::perms::owner_all);
}

TEST_CASE("a tool runs in its folder, and one that cannot start says why") {
  const TemporaryFolder scratch;
  write_script(scratch.folder() / "tool", "echo \"$1\" >made; echo out; echo error >&2; exit 3");
  const ToolRun run = scratch.run(scratch.folder() / "tool", {"a b"});
  CHECK_FALSE(run.succeeded);
  CHECK(run.output == "out\nerror\n");
  CHECK(read_file(scratch.folder() / "made") == "a b\n");
  CHECK_THROWS_WITH(scratch.run(scratch.folder() / "made", {}),
                    "cannot start " + (scratch.folder() / "made").string() + ": Permission denied");
}

TEST_CASE("an nvcc with no cicc is passed over") {
  const TemporaryFolder scratch;
  const fs::path partial = scratch.folder() / "partial";
  const fs::path whole = scratch.folder() / "whole";
  write_script(partial / "nvcc", "echo 'cicc: not found'; exit 127");
  write_script(whole / "nvcc", "exit 0");
  const char* const path = std::getenv("PATH");
  const std::string before = path == nullptr ? "" : path;
  setenv("PATH", (partial.string() + ":" + whole.string()).c_str(), 1);
  const std::optional<fs::path> found = find_tool("nvcc");
  setenv("PATH", before.c_str(), 1);
  CHECK(found == whole / "nvcc");
}

}  // namespace
}  // namespace labrun
