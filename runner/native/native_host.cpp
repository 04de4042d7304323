#include "native/native_host.h"

#include <cstring>

#include "sim/code/address_map.h"

namespace labrun::native {

SourceLine NativeHost::where() const {
  return lines_.where([this](Address function) { return names_.contains(function); });
}

bool NativeHost::owns(Address address) const {
  return sim::is_native_address(address) && !device_.is_in_home(address);
}

// Nothing knows where the program's own objects end. A bad range crashes it, as it would with CUDA.
bool NativeHost::read(Address from, std::span<std::byte> bytes) const {
  std::memcpy(bytes.data(), reinterpret_cast<const void*>(from), bytes.size());
  return true;
}

bool NativeHost::write(Address to, std::span<const std::byte> bytes) {
  std::memcpy(reinterpret_cast<void*>(to), bytes.data(), bytes.size());
  return true;
}

Address NativeHost::lend(Address first, std::size_t bytes) {
  const Buffer buffer{
      .name = "the host's own memory", .memory = MemoryKind::pageable, .bytes = bytes};
  return loans_.emplace_back(buffer, device_.borrow(buffer, reinterpret_cast<std::byte*>(first), 0))
      .address;
}

std::optional<std::string> NativeHost::variable_at(Address address) const {
  const auto found = names_.find(address);
  return found != names_.end() && !kernel_at(address) ? std::optional(found->second) : std::nullopt;
}

std::optional<sim::KernelSignature> NativeHost::kernel_at(Address address) const {
  const auto found = names_.find(address);
  return found != names_.end() ? sim::kernel_named(*program_, found->second) : std::nullopt;
}

}  // namespace labrun::native
