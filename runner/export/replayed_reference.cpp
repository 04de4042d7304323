#include "export/replayed_reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "execute/compiled_reference.h"
#include "execute/executable.h"
#include "export/template.h"
#include "model/cards.h"
#include "support/error.h"
#include "support/lists.h"

namespace labrun {
namespace {

// As templates/replay.cuh reads them. The interpreter takes this range for device memory.
constexpr Address first_address = Address{0x1a5a} << 48;
constexpr int offset_bits = 40;
constexpr Address most_allocations = 256;

std::string in_hex(std::uint64_t word) {
  return fmt::format("{:#x}", word);
}

std::string text_of(const Dim3& size) {
  return fmt::format("{{{}, {}, {}}}", size.x, size.y, size.z);
}

// Runs nothing, and writes down each step as a call of Replay.
class Transcriber : public Device {
 public:
  std::string take_code() { return std::exchange(code_, {}); }

  const DeviceProperties& properties() const override { return course_card(); }

  Address allocate(const Buffer& buffer) override {
    if (allocations_ == most_allocations) {
      refuse();
    }
    code_ += fmt::format("  replay.allocate({});\n", buffer.bytes);
    return first_address + (allocations_++ << offset_bits);
  }

  bool run(const Plan& plan, std::size_t first) override {
    for (const Step& step : std::span(plan.steps).subspan(first)) {
      if (const auto* launch = std::get_if<Launch>(&step.action)) {
        std::vector<std::uint64_t> words(launch->arguments.size() / sizeof(Address) + 1);
        std::ranges::copy(launch->arguments, reinterpret_cast<std::byte*>(words.data()));
        code_ += fmt::format("  replay.launch(\"{}\", {}, {}, {},\n      {{{}}}, {{{}}});\n",
                             launch->kernel, text_of(launch->grid), text_of(launch->block),
                             launch->dynamic_shared_bytes, joined(words, ", ", in_hex),
                             joined(launch->argument_offsets, ", "));
      } else if (const auto* copy = std::get_if<Copy>(&step.action)) {
        code_ +=
            fmt::format("  replay.copy({:#x}, {:#x}, {});\n", copy->to, copy->from, copy->bytes);
      } else if (const auto* fill = std::get_if<Fill>(&step.action)) {
        code_ += fmt::format("  replay.fill({:#x}, {}, {});\n", fill->to, fill->value, fill->bytes);
      }
    }
    return true;
  }

  void release(Address /*allocation*/) override {}
  void set_pinned(Address /*allocation*/, bool /*pinned*/) override {}
  std::optional<Allocation> symbol(const std::string& /*name*/) override { refuse(); }
  void write(Address /*to*/, std::span<const std::byte> /*bytes*/) override { refuse(); }
  void read(Address /*from*/, std::span<std::byte> /*bytes*/) override { refuse(); }
  std::vector<Finding> take_findings() override { return {}; }
  std::string take_printed() override { return ""; }

 private:
  [[noreturn]] static void refuse() {
    throw Error(
        "this exercise's reference does part of its work on the host, so it can be exported only "
        "from the instructor's copy of the course. `labrun check` is not affected.");
  }

  Address allocations_ = 0;
  std::string code_;
};

}  // namespace

Bundle replayed_reference(const Problem& problem, const Trial& trial) {
  const CompiledReference compiled = read_compiled_reference(read_source(problem.reference));
  const Executable reference(problem, {compiled.interpreted});
  std::vector<std::string> parameters;
  std::vector<std::string> pointers;
  for (const Argument& argument : problem.arguments) {
    if (argument.passed_in) {
      throw Error(
          "a reference that is handed out compiled cannot be exported with a struct argument.");
    }
    parameters.emplace_back("double");
    if (argument.is_buffer()) {
      parameters.back() =
          "void* " + pointers.emplace_back("buffer" + std::to_string(pointers.size()));
    }
  }
  // The oldest version of PTX that CUDA 12 has, so that an older driver takes it too.
  Bundle bundle{.code = fmt::format("const char* const ptx = R\"ptx(.version 8.0\n.target sm_{}\n"
                                    ".address_size 64\n{})ptx\";\n",
                                    compiled.architecture, compiled.kernels),
                .includes = fill_template("replay.cuh")};
  for (const std::string_view function : {"prepare", "solve"}) {
    Transcriber device;
    std::vector<Allocation> buffers;
    for (const Argument& argument : buffers_of(problem)) {
      const Buffer buffer = buffer_for(argument, trial);
      buffers.push_back({buffer, device.allocate(buffer)});
    }
    device.take_code();
    if (function == "solve") {
      reference.solve_as_reference(trial, buffers, device);
    } else if (reference.has_prepare()) {
      reference.prepare(trial, buffers, device);
    } else {
      continue;
    }
    bundle.code +=
        fmt::format("\nvoid {}({}) {{\n  labrun_export::Replay replay(ptx, {{{}}});\n{}}}\n",
                    function, joined(parameters, ", "), joined(pointers, ", "), device.take_code());
  }
  return bundle;
}

}  // namespace labrun
