#include "doubling.h"

#include <cstdlib>

#include "framework/catch.h"

namespace labrun::test {
namespace {

std::vector<Finding> errors_of(const Observation& observation) {
  INFO(observation.not_judged);
  REQUIRE(observation.not_judged.empty());
  std::vector<Finding> errors = observation.findings;
  std::erase_if(errors, [](const Finding& finding) { return !is_error(finding.kind); });
  for (const Finding& error : errors) {
    UNSCOPED_INFO(name_of(error.kind) << ": " << error.message);
  }
  return errors;
}

}  // namespace

Case case_of(double rows, double cols) {
  return {{{"rows", rows}, {"cols", cols}}};
}

Source fixture(const std::string& name) {
  return read_source(LABRUN_SOURCE_DIR "/tests/execute/fixtures/" + name);
}

CheckRequest doubling(const Source& source) {
  private_cache();
  const std::vector<Formula> shape{Formula("rows"), Formula("cols")};
  const Problem problem{.name = "doubling",
                        .reference = fixture("doubling.cu").path,
                        .arguments = {{"in", ElementType::float32, shape},
                                      {"out", ElementType::float32, shape, BufferRole::output},
                                      {"rows", ElementType::int32},
                                      {"cols", ElementType::int32}},
                        .cases = {case_of(1, 1), case_of(3, 101)},
                        .round = case_of(32, 32),
                        .timed = case_of(4096, 4096),
                        .baseline = Baseline::memcpy,
                        .flops = Formula("rows * cols"),
                        .bytes = Formula("8 * rows * cols")};
  return {source, problem, 7};
}

CheckRequest doubling_with(const std::string& kernel_body) {
  Source source = fixture("with_body.cu");
  source.text.replace(source.text.find("BODY;"), 4, kernel_body);
  return doubling(source);
}

const ScratchFolder& private_cache() {
  static const ScratchFolder folder;
  setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
  return folder;
}

Finding only_error(const Observation& observation) {
  const std::vector<Finding> errors = errors_of(observation);
  REQUIRE(errors.size() == 1);
  return errors.front();
}

void require_correct(const Observation& observation) {
  const std::vector<Finding> errors = errors_of(observation);
  REQUIRE(errors.empty());
}

}  // namespace labrun::test
