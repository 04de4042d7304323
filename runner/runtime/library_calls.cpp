// The runtime calls about the device and about errors, and those of the C library.
#include <cuda_runtime_api.h>

#include <utility>

#include "runtime/device_attributes.h"
#include "runtime/error_words.h"
#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

// Anything but printable ASCII becomes "?", since the text goes into a message.
std::string text_at(Recorder& recorder, Address address) {
  constexpr std::size_t longest = 1000;
  std::string text;
  while (text.size() < longest) {
    const auto character = static_cast<char>(host_bytes(recorder, address + text.size(), 1)[0]);
    if (character == 0) {
      break;
    }
    text += character >= ' ' && character <= '~' ? character : '?';
  }
  return text;
}

template <int value>
void store_constant(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[0], value);
}

void get_attribute(Runtime& runtime, const Arguments& arguments) {
  const int attribute = arguments.as<int>(1);
  const std::optional<int> value =
      device_attribute(runtime.recorder.device.properties(), attribute);
  if (!value) {
    throw Unsupported(
        "Line {} asks cudaDeviceGetAttribute for an attribute (number {}) that labrun does not "
        "know. That limit is labrun's, and no mistake in the file.",
        runtime.recorder.host.where().line, attribute);
  }
  host_store_value(runtime.recorder, arguments[0], *value);
}

void get_device_name(Runtime& runtime, const Arguments& arguments) {
  const std::string name = runtime.recorder.device.properties().name.substr(0, arguments[1] - 1);
  host_store(runtime.recorder, arguments[0],
             std::as_bytes(std::span(name.c_str(), name.size() + 1)));
}

Address address_of(Runtime& runtime, std::string_view text) {
  Address& address = runtime.texts[text];
  if (address == 0) {
    std::string terminated(text);
    terminated += '\0';
    MemoryMap& memory = runtime.recorder.memory;
    address = memory.allocate(MemoryKind::pageable, terminated.size(), "the text of an error")
                  .allocation.address;
    memory.write(address, std::as_bytes(std::span(terminated)));
  }
  return address;
}

template <const char* ErrorWords::*words>
std::uint64_t get_error_words(Runtime& runtime, const Arguments& arguments) {
  return address_of(runtime, words_for(arguments.as<int>(0)).*words);
}

std::uint64_t get_last_error(Runtime& runtime, const Arguments&) {
  return static_cast<std::uint64_t>(std::exchange(runtime.recorder.last_error, cudaSuccess));
}

std::uint64_t peek_at_last_error(Runtime& runtime, const Arguments&) {
  return static_cast<std::uint64_t>(runtime.recorder.last_error);
}

// Each look at the clock shows a little more than the last, so that no duration is 0 and a loop
// which waits for a time comes to an end.
std::uint64_t read_clock(Runtime& runtime, const Arguments&) {
  return ++runtime.milliseconds;
}

void reset_device(Runtime&, const Arguments&) {
  fail(FindingKind::assertion,
       "cudaDeviceReset destroys every buffer on the GPU, the outputs of `solve` included. Remove "
       "it.");
}

void c_exit(Runtime&, const Arguments& arguments) {
  fail(FindingKind::assertion,
       "This line calls exit({}), which ends the program before the caller of `solve` gets its "
       "results. Check the condition that leads here; to finish early, use return.",
       arguments.as<int>(0));
}

void c_abort(Runtime&, const Arguments&) {
  fail(FindingKind::assertion,
       "This line calls abort, which ends the program. Check the condition that leads here.");
}

void throw_exception(Runtime& runtime, const Arguments& arguments) {
  // What a refused call leads to is put down to that call, caught or not.
  runtime.open_tries = runtime.recorder.has_failed_call() ? 0 : runtime.open_tries;
  const std::string what = text_at(runtime.recorder, arguments[0]);
  const std::string quoted = what.empty() ? "" : fmt::format(": \"{}\"", what);
  if (runtime.open_tries > 0) {
    throw Unsupported(
        "Line {} throws an exception inside a try block{}. labrun cannot run a catch block, which "
        "is a limit of its own. If that throw is a surprise, check the condition that leads there.",
        runtime.recorder.host.where().line, quoted);
  }
  fail(FindingKind::assertion,
       "This line throws an exception that nothing catches{}. Check the condition that leads here.",
       quoted);
}

void count_tries(Runtime& runtime, const Arguments& arguments) {
  runtime.open_tries += arguments.as<int>(0);
}

void refuse(Runtime& runtime, const Arguments& arguments) {
  throw Unsupported(text_at(runtime.recorder, arguments[0]));
}

std::uint64_t c_rand(Runtime& runtime, const Arguments&) {
  return runtime.random.next();
}

void c_srand(Runtime& runtime, const Arguments& arguments) {
  runtime.random.seed(arguments.as<std::uint32_t>(0));
}

}  // namespace

std::vector<RuntimeCall> library_calls() {
  return {
      {"cudaGetDevice", store_constant<0>},
      {"cudaGetDeviceCount", store_constant<1>},
      {"cudaRuntimeGetVersion", store_constant<CUDART_VERSION>},
      {"cudaDeviceGetAttribute", get_attribute},
      {"labrun_device_name", get_device_name},
      {"cudaDeviceReset", reset_device},
      {"cudaGetLastError", nullptr, get_last_error},
      {"cudaPeekAtLastError", nullptr, peek_at_last_error},
      {"cudaGetErrorString", nullptr, get_error_words<&ErrorWords::text>},
      {"cudaGetErrorName", nullptr, get_error_words<&ErrorWords::name>},
      {"exit", c_exit},
      {"abort", c_abort},
      {"rand", nullptr, c_rand},
      {"srand", c_srand},
      {"labrun_milliseconds", nullptr, read_clock},
      {"labrun_count_tries", count_tries},
      {"labrun_throw", throw_exception},
      {"labrun_not_offered", refuse},
  };
}

}  // namespace labrun::runtime
