#include "runtime/host_memory.h"

#include <algorithm>

#include "runtime/fault.h"
#include "runtime/memory_order.h"

namespace labrun::runtime {
namespace {

// More than the thread's stack or any variable of a module holds.
constexpr std::size_t max_own_object_bytes = std::size_t{256} << 20;

[[noreturn]] void fail_outside_variable(std::size_t bytes) {
  fail(FindingKind::out_of_bounds,
       "This call needs {} bytes of a variable or array on the host that is smaller than that. "
       "Check the size, and whether an & belongs before the name.",
       bytes);
}

// `solve` may not touch what a host function does until it has waited for that.
void note_host_function(Region& region, const Recorder::HostFunction& function, Address address,
                        std::size_t bytes, bool reads) {
  constexpr std::size_t latest = 2;  // A loop that reads and writes has one of each.
  std::vector<PendingAccess>& transits = region.transits;
  for (PendingAccess& transit : std::span(transits).last(std::min(transits.size(), latest))) {
    AddressRange& range = transit.ranges.back();
    if (transit.point.stream == function.point.stream &&
        transit.point.step == function.point.step && transit.writes != reads &&
        range.first <= address && address <= range.end) {
      range.end = std::max(range.end, address + bytes);
      return;
    }
  }
  transits.push_back(
      {function.point, "host function", function.where, !reads, {{address, address + bytes}}});
}

void require_order(Recorder& recorder, Region& region, Address address, std::size_t bytes,
                   bool reads) {
  const StreamOrder::Progress& waited_for = recorder.order.host();
  std::erase_if(region.transits, [&](const PendingAccess& transit) {
    return has_passed(waited_for, transit.point);
  });
  const std::optional<Recorder::HostFunction>& function = recorder.host_function();
  require_no_transit(region, function ? function->done : waited_for, address, bytes, reads);
  if (function) {
    note_host_function(region, *function, address, bytes, reads);
  }
}

Region& host_region(Recorder& recorder, Address address, std::size_t bytes, bool reads) {
  const Region* region = recorder.memory.near(address);
  if (region != nullptr && region->memory() == MemoryKind::device) {
    fail(FindingKind::host_access,
         "This line {} {} on the host, but that is device memory, which only kernels can touch. Do "
         "the work in a kernel, or move the data with cudaMemcpy or cudaMemset.",
         reads ? "reads" : "writes", region->name());
  }
  return recorder.memory.holding(address, bytes, reads ? "This line reads" : "This line writes");
}

bool may_hold_problem_data(const Region& region) {
  return region.owner == Owner::caller || region.used_by_steps;
}

}  // namespace

void host_load(Recorder& recorder, Address from, std::span<std::byte> bytes) {
  if (recorder.host.owns(from)) {
    if (!recorder.host.read(from, bytes)) {
      fail_outside_variable(bytes.size());
    }
    return;
  }
  Region& region = host_region(recorder, from, bytes.size(), true);
  recorder.count_touch(region, bytes.size());
  recorder.memory.read(from, bytes);
  std::vector<std::byte> afterwards;
  if (may_hold_problem_data(region)) {
    recorder.note_read_back();
    if (recorder.has_pending()) {
      recorder.run_pending();
      afterwards.resize(bytes.size());
      recorder.memory.read(from, afterwards);
    }
  }
  require_order(recorder, region, from, bytes.size(), true);
  // A GPU does not say what its kernels touch, but a value that they change gives them away.
  if (!afterwards.empty() && !std::ranges::equal(bytes, afterwards)) {
    fail(FindingKind::race,
         "This line reads {} while a kernel or copy that writes it may still be running. Wait "
         "for it first, with cudaDeviceSynchronize or cudaStreamSynchronize.",
         region.name());
  }
}

void host_store(Recorder& recorder, Address to, std::span<const std::byte> bytes) {
  if (recorder.host.owns(to)) {
    if (!recorder.host.write(to, bytes)) {
      fail_outside_variable(bytes.size());
    }
    return;
  }
  Region& region = host_region(recorder, to, bytes.size(), false);
  if (may_hold_problem_data(region)) {
    recorder.run_pending();
    recorder.note_host_write(region);
  }
  require_order(recorder, region, to, bytes.size(), false);
  recorder.count_touch(region, bytes.size());
  recorder.memory.write(to, bytes);
}

std::vector<std::byte> host_bytes(Recorder& recorder, Address from, std::size_t count) {
  if (!recorder.host.owns(from)) {
    host_region(recorder, from, count, true);
  } else if (recorder.limits == Limits::of_solve && count > max_own_object_bytes) {
    fail_outside_variable(count);
  }
  std::vector<std::byte> bytes(count);
  host_load(recorder, from, bytes);
  return bytes;
}

}  // namespace labrun::runtime
