#include "sim/library_kernel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/checks/races.h"

namespace labrun::sim {
namespace {

// No name in PTX has a space.
constexpr std::string_view library_prefix = "library ";
// For telling whether a loop of such launches is worth a look: see RepeatedLaunches.
constexpr std::size_t operand_bytes_per_instruction = 4;

class LibraryRun {
 public:
  LibraryRun(Machine& machine, RaceDetector& races, std::string_view call, Site site)
      : machine_(machine), races_(races), call_(call), site_(site) {}

  void* find(LibraryOperand operand) {
    if (operand.length == 0 || operand.runs == 0) {
      return this;  // Anything but null, as nothing is read.
    }
    const auto [id, start] = machine_.memory.resolve(operand.first);
    Region* const region = machine_.memory.find(id);
    const Address offset = operand.first - start;
    if (const std::string mistake = mistake_in(operand, region, offset); !mistake.empty()) {
      machine_.report(FindingKind::out_of_bounds, site_,
                      fmt::format("{} {} `{}` {}", call_, operand.writes ? "writes" : "reads",
                                  operand.name, mistake));
      if (region == nullptr) {
        machine_.stop_for(FindingKind::out_of_bounds);
      }
      return nullptr;
    }
    if (operand.stride == operand.length || operand.stride == 0) {
      operand.length *= operand.stride == 0 ? 1 : operand.runs;
      operand.runs = 1;
    }
    std::vector<Range> runs;
    runs.reserve(operand.runs);
    for (std::size_t run = 0; run < operand.runs; ++run) {
      runs.push_back({*region, offset + run * operand.stride * operand.element_bytes,
                      operand.length * operand.element_bytes});
      note_access(runs.back(), operand.writes);
    }
    operand.writes ? mark_output(runs) : check_input(operand, runs);
    return region->data.data() + offset;
  }

 private:
  // Continues "cublasSgemm reads `A`". Empty if there is none.
  static std::string mistake_in(const LibraryOperand& operand, const Region* region,
                                Address offset) {
    if (region == nullptr) {
      return is_native_address(operand.first)
                 ? "from the GPU, but it is host memory. Allocate it with cudaMalloc, and copy "
                   "with cudaMemcpy."
                 : fmt::format("through a pointer that {}. Check where it gets its value.",
                               operand.first == 0 ? "is null" : "points at no memory");
    }
    const Object& object = region->object;
    if (region->freed) {
      return fmt::format("in {}, which has been freed. Free it after its last use.", object.name);
    }
    // A double cannot overflow here, and is exact for all that could fit.
    const double bytes =
        (double(operand.runs - 1) * double(operand.stride) + double(operand.length)) *
        double(operand.element_bytes);
    if (offset <= object.bytes && bytes <= double(object.bytes - offset)) {
      return "";
    }
    const bool is_matrix = operand.length > 1 && operand.runs > 1;
    return fmt::format(
        "as {}, which takes {:.0f} bytes from byte {} of {}, but that has only {}. {}",
        is_matrix ? fmt::format("{} columns of {} elements that start {} apart", operand.runs,
                                operand.length, operand.stride)
                  : fmt::format("{} elements", operand.length * operand.runs),
        bytes, static_cast<std::int64_t>(offset), object.name, object.bytes,
        is_matrix ? "cuBLAS stores a matrix column by column: check the sizes, their order, and "
                    "the leading dimension."
                  : "Check the count, which is of elements and not of bytes.");
  }

  void note_access(Range range, bool writes) {
    races_.transfer(range, writes ? Touch::write : Touch::read, site_);
    races_.footprints.note(
        {&range.region, &range.region.object, 1, static_cast<std::uint32_t>(range.bytes),
         filled(static_cast<std::uint32_t>(range.first))},
        writes);
    machine_.executed += range.bytes / operand_bytes_per_instruction;
  }

  // Which results an unwritten element reaches is not followed. So only an operand with no written
  // byte at all spoils them, and any other with such an element is a suspect.
  void check_input(const LibraryOperand& operand, std::span<const Range> runs) {
    const Region& region = runs.front().region;
    std::optional<std::size_t> first;
    bool has_written_byte = false;
    for (const Range& run : region.marks.empty() ? runs.first(0) : runs) {
      const auto marks = std::span(region.marks).subspan(run.first, run.bytes);
      const auto mark = std::ranges::find_if(marks, [](Origin each) { return each != is_written; });
      if (!first && mark != marks.end()) {
        first = run.first + static_cast<std::size_t>(mark - marks.begin());
      }
      has_written_byte = has_written_byte || std::ranges::find(marks, is_written) != marks.end();
    }
    if (!first) {
      return;
    }
    UnwrittenValues& unwritten = machine_.unwritten;
    Origin origin = region.marks[*first];
    if (origin == never_written) {
      origin = unwritten.known(FindingKind::uninitialized_read, site_, region.object.name);
    }
    if (origin == is_written) {
      origin = unwritten.add(
          {.site = site_,
           .region = region.object.name,
           .what = fmt::format("Nothing has written {} when {} reads it as a part of `{}`",
                               region.element(static_cast<std::uint32_t>(*first),
                                              static_cast<std::uint32_t>(operand.element_bytes)),
                               call_, operand.name),
           .advice = "Fresh memory is uninitialised, not zero: write it first, or clear it with "
                     "cudaMemset. Sizes are in bytes. An output is read too, unless beta is 0."});
    }
    if (has_written_byte) {
      unwritten.doubt_use({all_lanes, origin}, site_, "goes into a result");
    } else {
      unwritten.note_computed_with(origin);
      spoilt_by_ = origin;
    }
  }

  void mark_output(std::span<const Range> runs) {
    Region& region = runs.front().region;
    if (spoilt_by_ == is_written && runs.front().bytes == region.data.size()) {
      region.marks = std::vector<Origin>();  // This gives their memory back.
    } else if (spoilt_by_ != is_written || !region.marks.empty()) {
      for (const Range& run : runs) {
        machine_.unwritten.spoil(run, spoilt_by_, site_);
      }
    }
    spoilt_by_ = is_written;
  }

  Machine& machine_;
  RaceDetector& races_;
  std::string_view call_;
  Site site_;
  Origin spoilt_by_ = is_written;
};

}  // namespace

Launch library_launch(std::string_view name, LibraryKernel kernel,
                      std::span<const std::byte> arguments) {
  Launch launch{.kernel = fmt::format("{}{}", library_prefix, name),
                .arguments = std::vector<std::byte>(sizeof kernel + arguments.size())};
  std::memcpy(launch.arguments.data(), static_cast<const void*>(&kernel), sizeof kernel);
  std::ranges::copy(arguments, launch.arguments.begin() + sizeof kernel);
  return launch;
}

bool is_library_launch(const Launch& launch) {
  return launch.kernel.starts_with(library_prefix);
}

void run_library_kernel(Machine& machine, RaceDetector& races, const Launch& launch,
                        const SourceLine& where) {
  LibraryKernel kernel = nullptr;
  std::memcpy(static_cast<void*>(&kernel), launch.arguments.data(), sizeof kernel);
  LibraryRun run(machine, races, std::string_view(launch.kernel).substr(library_prefix.size()),
                 machine.site_for(where));
  kernel(
      launch.arguments.data() + sizeof kernel,
      [](void* finder, const LibraryOperand* operand) {
        return static_cast<LibraryRun*>(finder)->find(*operand);
      },
      &run);
}

}  // namespace labrun::sim
