// Calls of functions that the PTX only declares: printf, assert, malloc, and the host's CUDA
// runtime.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "sim/machine/access_groups.h"
#include "sim/ops/opcodes.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::size_t max_field_characters = 512;

// One thread's view of the arguments of a call, and of the memory that they point at.
struct Caller {
  Warp& warp;
  unsigned lane;
  ExternalCall call;

  template <class T>
  T argument(std::size_t index) const {
    T value{};
    const std::vector<std::byte>& bytes = call.arguments.at(index);
    std::memcpy(&value, bytes.data(), std::min(sizeof value, bytes.size()));
    return value;
  }

  std::string text_at(Address address) const {
    std::string text;
    const bool is_foreign = warp.grid.image.host && address != 0 && !is_host_address(address);
    const std::span<std::byte> own = bytes_from(warp, lane, address);
    while (text.size() < max_printed_bytes && !warp.machine.stopped &&
           (is_foreign || text.size() < own.size())) {
      std::byte character = is_foreign ? std::byte{} : own[text.size()];
      if (is_foreign) {
        warp.machine.environment->load(address + text.size(), {&character, 1});
      }
      if (character == std::byte{}) {
        break;
      }
      text += static_cast<char>(character);
    }
    return text;
  }
};

// printf's arguments lie one after another, each aligned to its size.
class PrintArguments {
 public:
  explicit PrintArguments(std::span<const std::byte> bytes) : bytes_(bytes) {}

  template <class T>
  T next() {
    offset_ = (offset_ + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
    T value{};
    if (offset_ <= bytes_.size()) {
      std::memcpy(&value, &bytes_[offset_ - sizeof(T)], sizeof(T));
    }
    return value;
  }

 private:
  std::span<const std::byte> bytes_;
  std::size_t offset_ = 0;
};

// `field` runs from the percent sign to the conversion's letter.
std::string format_field(const Caller& caller, std::string_view field, PrintArguments& arguments) {
  const char conversion = field.back();
  const bool is_long = field.find_first_of("lzjt") != std::string_view::npos;
  std::string pattern;
  for (const char character : field.substr(0, field.size() - 1)) {
    if (character == '*') {
      pattern += std::to_string(arguments.next<int>());
    } else if (std::strchr("lzjtL", character) == nullptr && !(is_long && character == 'h')) {
      pattern += character;
    }
  }
  const auto is_digit = [](char character, int) { return character >= '0' && character <= '9'; };
  if (std::search_n(pattern.begin(), pattern.end(), 4, 0, is_digit) != pattern.end()) {
    pattern = "%";  // A field of a thousand characters would only flood the output.
  }
  std::array<char, max_field_characters> text{};
  const auto print = [&](const char* length, auto value) {
    std::snprintf(text.data(), text.size(), (pattern + length + conversion).c_str(), value);
    return std::string(text.data());
  };
  if (std::strchr("diouxXc", conversion) != nullptr) {
    return is_long && conversion != 'c' ? print("ll", arguments.next<long long>())
                                        : print("", arguments.next<int>());
  }
  if (std::strchr("fFeEgGaA", conversion) != nullptr) {
    return print("", arguments.next<double>());
  }
  if (conversion == 's') {
    return print("", caller.text_at(arguments.next<Address>()).c_str());
  }
  return conversion == 'p'   ? fmt::format("{:#x}", arguments.next<Address>())
         : conversion == '%' ? "%"
                             : std::string(field);
}

void print(const Caller& caller) {
  Machine& machine = caller.warp.machine;
  const std::string format = caller.text_at(caller.argument<Address>(0));
  PrintArguments arguments(bytes_from(caller.warp, caller.lane, caller.argument<Address>(1)));
  for (std::string_view rest = format; !rest.empty();) {
    const std::size_t start = rest.find('%');
    const std::size_t end = start == std::string_view::npos
                                ? start
                                : rest.find_first_not_of("-+ #0123456789.*hlzjtL", start + 1);
    if (end == std::string_view::npos) {
      machine.print(rest);
      return;
    }
    machine.print(rest.substr(0, start));
    machine.print(format_field(caller, rest.substr(start, end + 1 - start), arguments));
    rest.remove_prefix(end + 1);
  }
}

Caller gather_call(Warp& warp, const Instruction& instruction, unsigned lane,
                   const ptx::Function& function) {
  Caller caller{warp, lane, {function.name}};
  std::size_t row = 0;
  for (const ptx::Variable& parameter : function.parameters) {
    std::vector<std::byte>& bytes =
        caller.call.arguments.emplace_back(4 * rows_for(parameter.bytes));
    for (std::size_t offset = 0; offset < bytes.size() && row < instruction.reads.size();
         offset += 4) {
      std::memcpy(&bytes[offset], &warp.rows[instruction.reads[row++].row][lane], 4);
    }
    bytes.resize(parameter.bytes);
  }
  caller.call.result.resize(function.results.empty() ? 0 : function.results[0].bytes);
  return caller;
}

}  // namespace

void call_external(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Machine& machine = warp.machine;
  const ptx::Function& function = *machine.program->function_at(instruction.offset);
  const bool prints = function.name == "vprintf";
  const bool has_heap = machine.conditions.whole_program;
  for (const unsigned lane : Lanes{prints && !machine.can_print() ? 0 : lanes}) {
    Caller caller = gather_call(warp, instruction, lane, function);
    if (prints) {
      print(caller);
    } else if (function.name == "__assertfail") {
      warp.fail(FindingKind::assertion, instruction, lane,
                fmt::format("fails assert({}).", caller.text_at(caller.argument<Address>(0))));
      machine.stop_for(FindingKind::assertion);
      warp.interrupt();
      return;
    } else if (machine.environment != nullptr) {
      machine.environment->call(caller.call);
    } else if (has_heap &&
               (function.name == "malloc" || function.name == "__cuda_syscall_aligned_malloc")) {
      const Address block =
          allocate_in_kernel(warp, instruction, lane, caller.argument<std::uint64_t>(0));
      caller.call.result.resize(sizeof block);
      std::memcpy(caller.call.result.data(), &block, sizeof block);
    } else if (has_heap && function.name == "free") {
      free_in_kernel(warp, instruction, lane, caller.argument<Address>(0));
    } else {
      const bool launches = function.name.starts_with("__cudaCDP");
      throw Unsupported("The simulator cannot run {} inside a kernel, which {} does.",
                        launches ? "a launch" : "a call of " + source_name(function.name),
                        machine.line_text(warp.site(instruction)));
    }
    caller.call.result.resize(4 * instruction.writes.size());
    for (std::size_t index = 0; index < instruction.writes.size(); ++index) {
      std::memcpy(&warp.rows[instruction.writes[index].row][lane], &caller.call.result[4 * index],
                  4);
    }
  }
  for (const Slot& slot : instruction.writes) {
    warp.marks.set(slot, lanes, {});
  }
}

}  // namespace labrun::sim
