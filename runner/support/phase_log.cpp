#include "support/phase_log.h"

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <chrono>

namespace labrun {
namespace {
const std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
}

// spdlog's own default is standard output, which belongs to results.
void start_log(bool verbose) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("labrun"));
  spdlog::set_level(verbose ? spdlog::level::debug : spdlog::level::warn);
  spdlog::cfg::load_env_levels();
}

void log_phase(std::string_view what) {
  const std::chrono::duration<double, std::milli> since =
      std::chrono::steady_clock::now() - started;
  spdlog::debug("{:7.1f} ms  {}", since.count(), what);
}

bool logs_phases() {
  return spdlog::should_log(spdlog::level::debug);
}

}  // namespace labrun
