#include "gpu/block.h"

#include <cstring>

#include "model/device.h"

namespace labrun::gpu {
namespace {

std::variant<Memory, MovableMemory> memory_for(const Buffer& buffer) {
  const std::size_t bytes = buffer.bytes + 2 * Block::guard_bytes;
  if (buffer.role != BufferRole::scratch && buffer.memory == MemoryKind::device &&
      MovableMemory::suits(bytes)) {
    return MovableMemory(bytes);
  }
  return Memory(bytes, buffer.memory);
}

}  // namespace

Block::Block(const Buffer& buffer) : buffer_(buffer), memory_(memory_for(buffer)) {
  fill_guards();
  poison();
}

Address Block::start() const {
  return std::visit([](const auto& memory) { return memory.address(); }, memory_);
}

void Block::fill_guards() const {
  fill(start(), guard_byte(), guard_bytes);
  fill(address() + buffer_.bytes, guard_byte(), guard_bytes);
}

void Block::move(std::size_t room, double fraction) {
  auto& memory = std::get<MovableMemory>(memory_);
  if (buffer_.role != BufferRole::input) {
    poison();  // A kernel could otherwise find the last result beside its output.
    memory.move(room, fraction);
  } else if (room > 2 * buffer_.bytes) {
    if (!moved_input_) {
      enqueue_copy(moved_input_.emplace(buffer_.bytes).address(), address(), buffer_.bytes);
    }
    memory.move(room - buffer_.bytes, fraction);
    enqueue_copy(address(), moved_input_->address(), buffer_.bytes);
  }
  fill_guards();
}

// A read past an input gives NaN. The others differ, so that a copy from guard to guard shows.
std::byte Block::guard_byte() const {
  if (buffer_.role == BufferRole::input) {
    return poison_byte;
  }
  return buffer_.role == BufferRole::scratch ? std::byte{0x7e} : std::byte{0x7f};
}

void Block::poison() {
  fill(address(), poison_byte, buffer_.bytes);
}

void Block::send_home() const {
  if (buffer_.memory == MemoryKind::managed && buffer_.bytes > 0) {
    enqueue_prefetch({address(), buffer_.bytes, true}, nullptr);
  }
}

void Block::pin() {
  if (!pinning_) {
    void* const first = reinterpret_cast<void*>(start());
    check(driver().cuMemHostRegister(first, buffer_.bytes + 2 * guard_bytes, 0), "pin memory");
    pinning_.reset(first);
  }
}

Address Block::view() {
  if (buffer_.memory != MemoryKind::pageable) {
    return address();
  }
  const std::size_t bytes = buffer_.bytes + sizeof(std::uint64_t);  // Kernels read whole words.
  if (!copy_) {
    copy_.emplace(bytes);
  }
  upload(copy_->address(), {reinterpret_cast<const std::byte*>(address()), bytes});
  return copy_->address();
}

void Block::keep_view() {
  if (copy_) {
    download(copy_->address(), {reinterpret_cast<std::byte*>(address()), buffer_.bytes});
  }
}

void Block::fill(Address to, std::byte value, std::size_t bytes) const {
  if (buffer_.memory == MemoryKind::device || buffer_.memory == MemoryKind::managed) {
    enqueue_fill(to, value, bytes);
  }
  if (buffer_.memory != MemoryKind::device) {
    // The host touches these kinds directly, which is safe only while the GPU is idle.
    check(driver().cuCtxSynchronize(), "fill memory");
  }
  if (buffer_.memory == MemoryKind::pinned || buffer_.memory == MemoryKind::pageable) {
    std::memset(reinterpret_cast<void*>(to), static_cast<int>(value), bytes);
  }
}

}  // namespace labrun::gpu
