// The entry point of every test program. It exits with 77 if tests were skipped and none failed.
#define CATCH_CONFIG_RUNNER
#include <cstdio>

#include "framework/catch.h"
#include "support/worker_pool.h"

#if LABRUN_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#endif

namespace {
bool skipped = false;
}

void labrun::test::skip(const std::string& reason) {
  skipped = true;
  std::printf("Skipped: %s\n", reason.c_str());  // On one line, for run-tests to find.
}

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  labrun::work_if_a_worker(count, arguments);
  // Catch2's own status counts the failures, and so could be 77.
  if (Catch::Session().run(count, arguments) != 0) {
    return 1;
  }
  return skipped ? 77 : 0;
}
