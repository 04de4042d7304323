#include "native/native_device.h"

#include <sys/mman.h>

namespace labrun::native {
namespace {

constexpr std::size_t margin_bytes = 64 << 10;  // A multiple of any size of page.

std::size_t with_margins(std::size_t bytes) {
  return (bytes + margin_bytes - 1) / margin_bytes * margin_bytes + 2 * margin_bytes;
}

}  // namespace

std::byte* NativeDevice::make_home(std::size_t bytes) {
  void* const pages = mmap(nullptr, with_margins(bytes), PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) {
    throw Unsupported("This machine has no room for {} more bytes.", bytes);
  }
  const auto start = reinterpret_cast<Address>(pages);
  spans_[start] = start + with_margins(bytes);
  homes_[start + margin_bytes] = {bytes, margin_bytes};
  return static_cast<std::byte*>(pages) + margin_bytes;
}

Address NativeDevice::allocate(const Buffer& buffer) {
  return buffer.memory == MemoryKind::device
             ? Simulator::allocate(buffer)
             : borrow(buffer, make_home(buffer.bytes), margin_bytes);
}

void NativeDevice::pin(const Buffer& buffer, Address first) {
  borrow(buffer, reinterpret_cast<std::byte*>(first), 0);
  spans_[first] = first + buffer.bytes;
  homes_[first] = {buffer.bytes, 0};
}

// A freed home gives its memory back and keeps its addresses, so any later use of it is seen.
void NativeDevice::release(Address allocation) {
  Simulator::release(allocation);
  const auto home = homes_.extract(allocation);
  if (home && home.mapped().margin == 0) {
    spans_.erase(allocation);
  } else if (home) {
    void* const pages = reinterpret_cast<void*>(allocation - margin_bytes);
    madvise(pages, with_margins(home.mapped().bytes), MADV_DONTNEED);
    mprotect(pages, with_margins(home.mapped().bytes), PROT_NONE);
  }
}

std::optional<Allocation> NativeDevice::symbol(const std::string& name) {
  if (const auto known = managed_variables_.find(name); known != managed_variables_.end()) {
    return known->second;
  }
  std::optional<Allocation> variable = Simulator::symbol(name);
  if (variable && variable->buffer.memory == MemoryKind::managed) {
    variable->address =
        move_variable(variable->address, make_home(variable->buffer.bytes), margin_bytes);
    managed_variables_[name] = *variable;
  }
  return variable;
}

bool NativeDevice::is_in_home(Address first, std::size_t bytes) const {
  const auto above = spans_.lower_bound(first + bytes);
  return above != spans_.begin() && first < std::prev(above)->second;
}

}  // namespace labrun::native
