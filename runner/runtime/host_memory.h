// What host code's own loads and stores do, and the runtime's on its behalf.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/recorder.h"

namespace labrun::runtime {

// Both take any address that host code may use, the thread's own included. Others are a Fault.
void host_load(Recorder& recorder, Address from, std::span<std::byte> bytes);
void host_store(Recorder& recorder, Address to, std::span<const std::byte> bytes);

// The same as host_load, for a count that may be absurd.
std::vector<std::byte> host_bytes(Recorder& recorder, Address from, std::size_t count);

// Takes a struct that a runtime call is pointed at.
template <typename Value>
Value host_load_value(Recorder& recorder, Address from) {
  Value value{};
  host_load(recorder, from, std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

// Gives a runtime call's result to `solve`.
template <typename Value>
void host_store_value(Recorder& recorder, Address to, const Value& value) {
  host_store(recorder, to, std::as_bytes(std::span(&value, 1)));
}

}  // namespace labrun::runtime
