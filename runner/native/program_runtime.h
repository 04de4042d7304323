// The CUDA runtime of a program that runs natively. It passes calls on to runner/runtime, which
// `solve` uses too, and adds what only a whole program needs: errors that are returned and stick,
// output that appears when the host waits, and memory that the host shares.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "native/native_host.h"
#include "native/page_guards.h"
#include "native/program_build.h"
#include "native/run_log.h"
#include "runtime/runtime_calls.h"

namespace labrun::native {

// Ends the process as if it had no handler for this signal.
void die_of(int signal);

class ProgramRuntime {
 public:
  ProgramRuntime(const SimulatedProgram& built, bool profiles, SourceFiles& files,
                 LineFinder& lines, RunLog& log);

  // Any thread may call these. It returns what the CUDA function does.
  std::uint64_t call(sim::ExternalCall& call);

  // A load or a store of host code has raised a signal. Returns true if the program can go on.
  // `registers` are where to look for a pointer that the processor has not named.
  bool on_bad_access(Address address, bool reads, std::span<const Address> registers);

  // Returns true if a kernel is running, which will then say where it was and end the process.
  bool interrupt();

  // When the program ends.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t answer(sim::ExternalCall& call);
  std::optional<std::uint64_t> answer_own(const sim::ExternalCall& call);
  void set_heap_limit(std::size_t bytes);
  void run_host_node(runtime::HostCall call);
  void pin(Address first, std::size_t bytes);
  void unpin(Address first);
  void run_steps();
  void report_findings();
  void stick_error();
  void show_printed();
  void on_progress(const sim::Progress& progress);

  const SimulatedProgram& built_;
  const bool profiles_;
  SourceFiles& files_;
  RunLog& log_;
  std::vector<KernelResources> resources_;
  std::shared_ptr<const sim::Program> program_;
  NativeDevice device_;
  NativeHost host_;
  SolveOutcome outcome_;
  runtime::Runtime runtime_;
  PageGuards guards_;

  std::recursive_mutex mutex_;
  int sticky_error_ = 0;             // A kernel has faulted, and every call returns this,
  bool has_seen_sticky_ = false;     // once one that could have waited for it has been made.
  SourceLine first_unshown_launch_;  // Of those whose printed text still waits.
  std::atomic<bool> is_simulating_ = false;
  std::atomic<bool> is_interrupted_ = false;
  Clock::time_point started_ = Clock::now();
  std::chrono::seconds next_word_{5};
};

}  // namespace labrun::native
