#include "runtime/transfers.h"

#include <driver_types.h>

#include <array>

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

// In the order of cudaMemcpyKind: bit 0 says that it goes to the device, bit 1 that it comes from
// it.
constexpr std::array kind_names{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

// One end of a copy. It has no region if it lies in the thread's own stack or variables.
struct End {
  Region* region = nullptr;

  bool is(MemoryKind kind) const {
    return (region == nullptr ? MemoryKind::pageable : region->memory()) == kind;
  }
  bool can_be(bool on_device) const {
    return !is(on_device ? MemoryKind::pageable : MemoryKind::device);
  }

  // Its contents come from host code alone, which replaying the Plan does not run.
  bool is_private() const {
    return region == nullptr ||
           (is(MemoryKind::pageable) && region->owner == Owner::solve && !region->used_by_steps);
  }

  std::string description() const {
    return region == nullptr
               ? "the host's own memory"
               : fmt::format("{} on the {}", region->name(), can_be(true) ? "device" : "host");
  }
};

End end_at(Recorder& recorder, Address address, std::size_t bytes, std::string_view action) {
  return {recorder.host.owns(address) ? nullptr : &recorder.memory.holding(address, bytes, action)};
}

void check_direction(Recorder& recorder, const Copy& step, std::size_t kind, End to, End from) {
  const bool to_device = (kind & 1U) != 0;
  const bool from_device = (kind & 2U) != 0;
  if (kind == cudaMemcpyDefault ||
      (kind < kind_names.size() && to.can_be(to_device) && from.can_be(from_device))) {
    return;
  }
  const char* fitting = kind_names.at((to.can_be(true) ? 1U : 0U) + (from.can_be(true) ? 2U : 0U));
  std::string remedy = fmt::format("Use {}.", fitting);
  if (to.can_be(from_device) && from.can_be(to_device)) {
    remedy = fmt::format("The destination comes first: swap the two pointers, or use {}.", fitting);
  } else if ((to_device && recorder.host.variable_at(step.to)) ||
             (from_device && recorder.host.variable_at(step.from))) {
    remedy =
        "For a __device__ or __constant__ variable, use cudaMemcpyToSymbol or "
        "cudaMemcpyFromSymbol.";
  }
  fail(FindingKind::host_access, "This copy says {}, but it goes from {} to {}. {}",
       kind < kind_names.size() ? kind_names.at(kind) : "no known direction", from.description(),
       to.description(), remedy);
}

// Between two places that only host code knows, so no step is needed.
void copy_privately(Recorder& recorder, const Copy& copy) {
  for (std::size_t row = 0; row < copy.rows; ++row) {
    host_store(recorder, copy.to + row * copy.to_pitch,
               host_bytes(recorder, copy.from + row * copy.from_pitch, copy.bytes));
  }
}

// Puts these bytes, or a copy of them, where a step can reach them.
Address stage(Recorder& recorder, Address first, std::size_t bytes) {
  if (recorder.host.lends()) {
    return recorder.host.lend(first, bytes);
  }
  const std::vector<std::byte> staged = host_bytes(recorder, first, bytes);
  const std::string name =
      "the host's side of the copy on " + sim::line_text(recorder.host.where());
  const Address address =
      recorder.memory.allocate(MemoryKind::pageable, bytes, name).allocation.address;
  recorder.memory.write(address, staged);
  return address;
}

// CUDA has read a pageable source by the time the call returns, though its step may still be
// under way. So whatever overwrites that source later cannot disturb it.
void follow_readers(Recorder& recorder, const Region& pageable, StreamOrder::Handle stream) {
  for (const auto& [number, use] : pageable.last_uses) {
    recorder.order.follow({{number, use.point.step}}, stream);
  }
}

void record_copy(Recorder& recorder, Copy step, End to, End from, StreamOrder::Handle stream) {
  const Address destination = step.to;
  const std::size_t to_bytes = extent_of(step.bytes, step.rows, step.to_pitch);
  if (from.is_private()) {
    step.from = stage(recorder, step.from, extent_of(step.bytes, step.rows, step.from_pitch));
  } else {
    from.region->used_by_steps = true;
  }
  if (to.region == nullptr) {
    step.to = stage(recorder, step.to, to_bytes);
  } else {
    to.region->used_by_steps = true;
    if (to.is(MemoryKind::pageable)) {
      follow_readers(recorder, *to.region, stream);
    }
  }
  recorder.add(step, stream);

  if (to.region == nullptr && !recorder.host.lends()) {
    recorder.synchronise_stream(stream);
    std::vector<std::byte> staged(to_bytes);
    recorder.memory.read(step.to, staged);
    host_store(recorder, destination, staged);
    recorder.note_read_back();
  }
}

// When the host waits for the copy's stream, by NVIDIA's "API synchronization behavior".
enum class Wait { never, before, after };

Wait wait_for(End to, End from, bool asynchronous) {
  const auto on_host = [](End end) {
    return end.is(MemoryKind::pageable) || end.is(MemoryKind::pinned);
  };
  if (to.is(MemoryKind::pageable) || (on_host(to) && on_host(from))) {
    return Wait::after;
  }
  if (asynchronous || (to.is(MemoryKind::device) && from.is(MemoryKind::device))) {
    return Wait::never;
  }
  // An upload of pageable memory returns once its bytes are staged, and maybe before they land.
  return from.is(MemoryKind::pageable) && to.is(MemoryKind::device) ? Wait::before : Wait::after;
}

// Rows with no gaps between them become one.
void join_rows(std::size_t& bytes, std::size_t& rows, std::size_t narrowest_pitch,
               std::size_t widest_pitch) {
  if (rows <= 1) {
    return;
  }
  if (bytes > narrowest_pitch) {
    fail<cudaErrorInvalidPitchValue>(
        FindingKind::out_of_bounds,
        "A row of {} bytes does not fit in a pitch of {}. The width and the pitches all count "
        "bytes.",
        bytes, narrowest_pitch);
  }
  std::size_t total = 0;
  if (bytes == widest_pitch && !__builtin_mul_overflow(bytes, rows, &total)) {
    bytes = total;
    rows = 1;
  }
}

}  // namespace

void copy(Recorder& recorder, Copy step, int kind, StreamOrder::Handle stream, bool asynchronous) {
  if (step.bytes == 0 || step.rows == 0) {
    return;
  }
  join_rows(step.bytes, step.rows, std::min(step.to_pitch, step.from_pitch),
            std::max(step.to_pitch, step.from_pitch));
  if (step.rows == 1) {
    step.to_pitch = step.from_pitch = 0;
  }
  const End to = end_at(recorder, step.to, extent_of(step.bytes, step.rows, step.to_pitch),
                        "This copy writes");
  const End from = end_at(recorder, step.from, extent_of(step.bytes, step.rows, step.from_pitch),
                          "This copy reads");
  check_direction(recorder, step, static_cast<std::size_t>(kind), to, from);
  const bool is_captured = recorder.captures(stream);
  if (is_captured && !recorder.host.lends() &&
      (from.is(MemoryKind::pageable) || to.is(MemoryKind::pageable))) {
    throw Unsupported(
        "Line {} captures a copy of pageable memory, which labrun cannot follow. Use pinned "
        "memory, from cudaMallocHost, or copy outside the graph.",
        recorder.host.where().line);
  }

  const Wait wait = is_captured ? Wait::never : wait_for(to, from, asynchronous);
  if (wait == Wait::before) {
    recorder.synchronise_stream(stream);
  }
  if (from.is_private() && to.is_private() && !is_captured) {
    copy_privately(recorder, step);
  } else {
    record_copy(recorder, step, to, from, stream);
  }
  if (wait == Wait::after) {
    recorder.synchronise_stream(stream);
  }
}

void fill(Recorder& recorder, Fill step, StreamOrder::Handle stream, bool asynchronous) {
  if (step.bytes == 0 || step.rows == 0) {
    return;
  }
  join_rows(step.bytes, step.rows, step.pitch, step.pitch);
  step.pitch = step.rows > 1 ? step.pitch : 0;
  const End to =
      end_at(recorder, step.to, extent_of(step.bytes, step.rows, step.pitch), "This memset writes");
  if (!to.can_be(true)) {
    fail(FindingKind::host_access,
         "cudaMemset fills device memory, but this points at {}. Pass a device pointer itself, "
         "with no & before it; for a __device__ variable, cudaGetSymbolAddress gives one.",
         to.description());
  }
  to.region->used_by_steps = true;
  recorder.add(step, stream);
  if (to.region->is_shared() && !asynchronous) {
    recorder.synchronise_stream(stream);
  }
}

void prefetch(Recorder& recorder, const Prefetch& request, StreamOrder::Handle stream) {
  if (request.bytes == 0) {
    return;
  }
  const End range = end_at(recorder, request.from, request.bytes, "This prefetch moves");
  if (!range.is(MemoryKind::managed)) {
    fail(FindingKind::host_access,
         "Only managed memory can be prefetched, but this points at {}. Allocate it with "
         "cudaMallocManaged, or move it with cudaMemcpy.",
         range.description());
  }
  if (!recorder.captures(stream)) {
    recorder.add(request, stream);
  }
}

}  // namespace labrun::runtime
