#include "native/program_runtime.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <utility>

#include "model/cards.h"
#include "native/device_program.h"
#include "ptx/joining.h"
#include "runtime/error_words.h"
#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/memory_order.h"
#include "sim/machine/kernel_heap.h"
#include "support/wording.h"

namespace labrun::native {
namespace {

using runtime::fail;

std::size_t machine_bytes() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

// The race detector's records can outgrow the data, as when thousands of threads share locks.
void require_room() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  if (static_cast<std::size_t>(usage.ru_maxrss) * 1024 > machine_bytes() / 4 * 3) {
    throw Unsupported(
        "Checking this launch has taken three quarters of this machine's memory, which is "
        "labrun's limit. Try a smaller size, or fewer blocks.");
  }
}

// The calls that return at once on a GPU, before a kernel that is about to fault has done so.
bool comes_before_fault(std::string_view name) {
  return name.starts_with("labrun_launch") || name == "cudaGetLastError" ||
         name == "cudaPeekAtLastError" || name == "cudaEventRecord";
}

// The calls that work, or that give no error at all, after a kernel has faulted.
bool survives_fault(std::string_view name) {
  return name.starts_with("cudaGetDevice") || name == "cudaDeviceGetAttribute" ||
         name == "labrun_device_name" || name.ends_with("_host_function") ||
         name == "labrun_report_bad_call" || name == "labrun_give_up";
}

bool reads_clock(const std::string& function) {
  constexpr std::array clocks{"cudaEventElapsedTime", "clock", "gettimeofday", "omp_get_wtime",
                              "_ZNSt6chrono"};
  return std::ranges::any_of(clocks,
                             [&](const char* start) { return function.starts_with(start); });
}

}  // namespace

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Fresh memory holds zeros, as it most often does on a GPU. So a program that counts on that prints
// what it prints there, and gets its finding all the same.
ProgramRuntime::ProgramRuntime(const SimulatedProgram& built, bool profiles, SourceFiles& files,
                               LineFinder& lines, RunLog& log)
    : built_(built),
      profiles_(profiles),
      files_(files),
      log_(log),
      resources_(resources_of(built)),
      program_(load_kernels(built, files)),
      device_(program_, sim::Mode::check, sim::no_budget,
              {.card = course_card(),
               .schedule = sim::Schedule::in_order,
               .leftover = std::byte{0},
               .memory_limit = machine_bytes() / 4,
               .whole_program = true,
               .on_progress = [this](const sim::Progress& progress) { on_progress(progress); }}),
      host_(program_, device_, lines),
      runtime_{{device_, host_, outcome_, runtime::Limits::none},
               {runtime_.recorder, resources_},
               runtime::Graphs(runtime_.recorder)},
      guards_(device_, runtime_.recorder) {
  if (profiles) {
    device_.count_too();
  }
  runtime_.graphs.call_host = [this](runtime::HostCall call) { run_host_node(call); };
}

std::uint64_t ProgramRuntime::call(sim::ExternalCall& call) {
  thread_local int last_error = cudaSuccess;
  const std::lock_guard lock(mutex_);
  runtime::Recorder& recorder = runtime_.recorder;
  const runtime::StreamOrder::Progress waited_for = recorder.order.host();
  const std::size_t steps = outcome_.plan.steps.size();
  recorder.last_error = last_error;
  guards_.lower();
  is_simulating_ = true;
  std::uint64_t result = cudaSuccess;
  try {
    result = answer(call);
    run_steps();
  } catch (const std::exception& limit) {
    report_findings();
    show_printed();
    log_.give_up(limit.what(), host_.where());
  }
  is_simulating_ = false;
  if (is_interrupted_) {
    die_of(SIGINT);
  }
  if (recorder.order.host() != waited_for || call.name == "labrun_begin_host_function") {
    show_printed();
  }
  guards_.raise(outcome_.plan.steps.size() != steps);
  if (!profiles_) {
    recorder.forget_finished_steps();
  }
  last_error = recorder.last_error;
  return result;
}

std::uint64_t ProgramRuntime::answer(sim::ExternalCall& call) {
  int& last_error = runtime_.recorder.last_error;
  try {
    if (const std::optional<std::uint64_t> result = answer_own(call)) {
      return *result;
    }
    if (sticky_error_ == cudaSuccess || survives_fault(call.name)) {
      call.result.resize(sizeof(std::uint64_t));
      runtime::dispatch(runtime_, call);
      return runtime::Arguments({.arguments = {call.result}})[0];
    }
    if (!has_seen_sticky_ && comes_before_fault(call.name)) {
      return cudaSuccess;
    }
  } catch (const runtime::Fault& fault) {
    // A program may well try a size to see whether it fits.
    const bool may_be_meant = fault.error == cudaErrorMemoryAllocation;
    log_.report({may_be_meant ? FindingKind::warning : fault.kind, fault.message, host_.where()});
    last_error = fault.error != cudaSuccess ? fault.error : last_error;
    return fault.error;
  } catch (const runtime::DeviceStopped&) {
    stick_error();
  }
  has_seen_sticky_ = true;
  show_printed();
  return static_cast<std::uint64_t>(sticky_error_);
}

// The calls that mean something else to a whole program than to `solve`, or that only it makes.
std::optional<std::uint64_t> ProgramRuntime::answer_own(const sim::ExternalCall& call) {
  const runtime::Arguments arguments(call);
  const auto device_name = [&] {
    return ptx::joined_name(arguments.as<const char*>(2), arguments[0]);
  };
  if (call.name == "cudaGetErrorString" || call.name == "cudaGetErrorName") {
    const runtime::ErrorWords& words = runtime::words_for(arguments.as<int>(0));
    return reinterpret_cast<std::uint64_t>(call.name.ends_with("Name") ? words.name : words.text);
  }
  if (call.name == "labrun_refuse") {
    throw Unsupported(
        "The program calls `{}`, which the simulator does not offer. That limit is labrun's, and "
        "no mistake in the program. With a GPU, use --backend gpu.",
        arguments.as<const char*>(0));
  }
  if (call.name == "labrun_get_heap_limit") {
    return device_.heap().limit;
  }
  if (call.name == "labrun_set_heap_limit") {
    set_heap_limit(arguments[0]);
  } else if (call.name == "labrun_register") {
    host_.register_name(arguments[1], device_name());
  } else if (call.name == "labrun_register_managed") {
    const Allocation variable = device_.symbol(device_name()).value();
    runtime_.recorder.memory.adopt(variable, runtime::Owner::module);
    runtime::host_store_value(runtime_.recorder, arguments[1], variable.address);
  } else if (call.name == "cudaDeviceReset") {
    runtime_.recorder.synchronise_all();
    device_.resume();
    sticky_error_ = runtime_.recorder.last_error = cudaSuccess;
    has_seen_sticky_ = false;
  } else if (call.name == "cudaHostRegister" && host_.owns(arguments[0])) {
    pin(arguments[0], arguments[1]);
  } else if (const auto home = device_.homes().find(arguments[0]);
             call.name == "cudaHostUnregister" && home != device_.homes().end() &&
             home->second.margin == 0) {
    unpin(arguments[0]);
  } else {
    // No other thread may make a call while a host function runs.
    if (call.name == "labrun_begin_host_function") {
      mutex_.lock();
    } else if (call.name == "labrun_end_host_function") {
      mutex_.unlock();
      // It may have told other threads to go on, by means that labrun cannot see.
      if (const auto& function = runtime_.recorder.host_function()) {
        runtime_.recorder.order.synchronise(function->done);
      }
    }
    return std::nullopt;
  }
  return cudaSuccess;
}

void ProgramRuntime::set_heap_limit(std::size_t bytes) {
  sim::KernelHeap& heap = device_.heap();
  if (heap.has_been_used && bytes != heap.limit) {
    fail(FindingKind::bad_launch,
         "The heap's size is fixed, since a kernel has already used malloc or new. Set it before "
         "the first launch.");
  }
  heap.limit = bytes;
}

// It runs in the middle of cudaGraphLaunch, and is guarded as any other host code is.
void ProgramRuntime::run_host_node(runtime::HostCall call) {
  report_findings();
  show_printed();
  guards_.raise(true);
  is_simulating_ = false;
  reinterpret_cast<cudaHostFn_t>(call.function)(reinterpret_cast<void*>(call.data));
  is_simulating_ = true;
  guards_.lower();
}

void ProgramRuntime::pin(Address first, std::size_t bytes) {
  if (device_.is_in_home(first, bytes)) {
    fail<cudaErrorHostMemoryAlreadyRegistered>(
        FindingKind::host_access, "A part of this memory is pinned already. Check the size.");
  }
  const SourceLine where = host_.where();
  const Buffer buffer{.name = "the memory pinned on " + sim::line_text(where),
                      .memory = MemoryKind::pinned,
                      .bytes = bytes};
  device_.pin(buffer, first);
  runtime_.recorder.memory.adopt({buffer, first}, runtime::Owner::solve).pinned_at = where;
}

void ProgramRuntime::unpin(Address first) {
  runtime::Recorder& recorder = runtime_.recorder;
  recorder.synchronise_all();
  device_.release(first);
  recorder.memory.forget(*recorder.memory.near(first));
}

// Work runs as soon as it is started, so the host never has to be stopped for it. Whether the host
// has waited for it is a separate matter, which the guards and the race detector go by.
void ProgramRuntime::run_steps() {
  runtime::Recorder& recorder = runtime_.recorder;
  try {
    recorder.run_pending();
  } catch (const runtime::DeviceStopped&) {
    stick_error();
  }
  report_findings();
  if (!outcome_.printed.empty() && first_unshown_launch_.line == 0) {
    first_unshown_launch_ = outcome_.plan.steps.back().where;
  }
  // A graph needs what it has captured for all its launches.
  const bool keeps_loans = recorder.keeps_loans();
  for (const Allocation& loan : host_.take_loans()) {
    if (keeps_loans) {
      recorder.memory.adopt(loan, runtime::Owner::solve);
    } else {
      device_.release(loan.address);
    }
  }
}

void ProgramRuntime::report_findings() {
  runtime_.recorder.collect_reports();
  for (const Finding& finding : std::exchange(outcome_.findings, {})) {
    log_.report(finding);
  }
  outcome_.failed_call.reset();
}

void ProgramRuntime::stick_error() {
  report_findings();
  const std::optional<FindingKind> fault = device_.fault();
  sticky_error_ = fault == FindingKind::misaligned      ? cudaErrorMisalignedAddress
                  : fault == FindingKind::out_of_bounds ? cudaErrorIllegalAddress
                  : fault == FindingKind::assertion     ? cudaErrorAssert
                                                        : cudaErrorLaunchFailure;
}

void ProgramRuntime::show_printed() {
  std::fwrite(outcome_.printed.data(), 1, outcome_.printed.size(), stdout);
  outcome_.printed.clear();
  first_unshown_launch_ = {};
}

bool ProgramRuntime::on_bad_access(Address address, bool reads,
                                   std::span<const Address> registers) {
  const std::lock_guard lock(mutex_);
  runtime::MemoryMap& memory = runtime_.recorder.memory;
  const bool goes_on = guards_.open_page_at(address);
  const auto is_on_device = [&](Address pointer) {
    const runtime::Region* const region = memory.near(pointer);
    return region != nullptr && region->memory() == MemoryKind::device;
  };
  try {
    if (goes_on) {
      runtime::require_no_transit(*memory.near(address), guards_.done(), address, 1, reads);
      return true;
    }
    if (device_.is_in_home(address)) {
      memory.holding(address, 1, reads ? "This line reads" : "This line writes");
    }
    const auto pointer = std::ranges::find_if(registers, is_on_device);
    if (is_on_device(address) || (address == 0 && pointer != registers.end())) {
      fail(FindingKind::host_access,
           "This line uses {} on the host, but that is device memory, which only kernels can "
           "touch. Copy it with cudaMemcpy first, or allocate it with cudaMallocManaged.",
           memory.near(address != 0 ? address : *pointer)->name());
    }
    fail(FindingKind::out_of_bounds,
         "The program crashes here, in host code: it reaches memory that is not its own. Check "
         "the pointers and sizes on this line. A local array of several megabytes does this too.");
  } catch (const runtime::Fault& fault) {
    log_.report({fault.kind, fault.message, host_.where()});
  }
  return goes_on;
}

bool ProgramRuntime::interrupt() {
  is_interrupted_ = true;
  return is_simulating_;
}

void ProgramRuntime::on_progress(const sim::Progress& progress) {
  require_room();
  const auto elapsed = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - started_);
  if (elapsed < next_word_ && !is_interrupted_) {
    return;
  }
  next_word_ = elapsed + std::min(elapsed, std::chrono::seconds(30));
  report_findings();
  const std::string state = fmt::format(
      "the launch on {} has done {} of its {}, and is at {}", sim::line_text(host_.where()),
      progress.blocks_done, counted(progress.blocks, "block"), sim::line_text(progress.where));
  if (!is_interrupted_) {
    say_aside(fmt::format("after {} s, {}. Ctrl-C stops it.", elapsed.count(), state));
    return;
  }
  show_printed();
  say_aside(fmt::format("interrupted: {}.", state));
  die_of(SIGINT);
}

void ProgramRuntime::finish() {
  const std::lock_guard lock(mutex_);
  guards_.lower();
  for (Finding suspect : device_.take_suspects()) {
    suspect.kind = FindingKind::warning;
    log_.report(suspect);
  }
  if (!outcome_.printed.empty()) {
    log_.report({FindingKind::warning,
                 "This kernel prints, but the program ends without waiting for it, so its text is "
                 "lost. Call cudaDeviceSynchronize() after the launch.",
                 first_unshown_launch_});
  }
  for (const auto& [file, text] : profiles_ ? files_.texts() : SourceTexts()) {
    const Profile profile = device_.profile(resources_, outcome_.plan, file);
    if (file.empty() || !profile.lines.empty()) {
      log_.show_profile(file, profile);
    }
  }
  if (std::ranges::any_of(built_.imports, reads_clock)) {
    say_aside(
        "any time or speed that this program has printed means nothing, since its kernels ran "
        "on the simulator. Any two CUDA events are 1 ms apart here.");
  }
}

}  // namespace labrun::native
