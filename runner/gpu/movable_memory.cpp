#include "gpu/movable_memory.h"

#include <algorithm>
#include <utility>

#include "gpu/memory.h"

namespace labrun::gpu {
namespace {

constexpr std::size_t piece_bytes = std::size_t{16} << 20;
// After a move of 64 MiB, a time says nearly nothing about the last one.
constexpr std::size_t pieces_in_a_move = 4;
constexpr std::size_t most_spare_bytes = std::size_t{2} << 30;

constexpr CUmemLocation on_gpu{.type = CU_MEM_LOCATION_TYPE_DEVICE};
constexpr CUmemAllocationProp plain{.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = on_gpu};

std::size_t page_bytes() {
  std::size_t bytes = 0;
  check(driver().cuMemGetAllocationGranularity(&bytes, &plain, CU_MEM_ALLOC_GRANULARITY_MINIMUM),
        "ask for the size of the GPU's pages");
  return bytes;
}

}  // namespace

bool MovableMemory::suits(std::size_t bytes) {
  if (bytes < piece_bytes) {
    return false;
  }
  int can_map = 0;
  check(driver().cuDeviceGetAttribute(&can_map,
                                      CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0),
        "read the GPU's properties");
  return can_map != 0 && piece_bytes % page_bytes() == 0;
}

MovableMemory::MovableMemory(std::size_t bytes) : slots_(bytes / piece_bytes) {
  const std::size_t length = round_up(bytes, page_bytes());
  require_free_on_gpu(length);
  CUdeviceptr start = 0;
  check(driver().cuMemAddressReserve(&start, length, piece_bytes, 0, 0),
        "reserve addresses on the GPU");
  range_ = {reinterpret_cast<void*>(start), FreeRange{length}};
  std::size_t offset = 0;
  const auto fill = [&](Slot& slot, std::size_t slot_bytes) {
    slot.piece = make_piece(slot_bytes);
    slot.mapping = map(slot.piece, offset, slot_bytes);
    offset += slot_bytes;
  };
  for (Slot& slot : slots_) {
    fill(slot, piece_bytes);
  }
  if (offset < length) {
    fill(tail_, length - offset);
  }
}

// Pieces that are made one after another lie side by side. So the memory in use slides along, and
// stays in one stretch, as that of cudaMalloc is. Scattered pieces would make such kernels slower.
void MovableMemory::move() {
  const std::size_t free_bytes = free_bytes_on_gpu();
  if (!most_spares_) {
    most_spares_ = std::min(most_spare_bytes, free_bytes / 4) / piece_bytes;
  }
  const bool has_room = free_bytes / 2 > pieces_in_a_move * piece_bytes;
  for (std::size_t moved = 0; moved < std::min(pieces_in_a_move, slots_.size()); ++moved) {
    if (has_room && spares_.size() < *most_spares_) {
      spares_.push_front(make_piece(piece_bytes));
    }
    Slot& slot = slots_[next_slot_];
    slot.mapping.reset();
    spares_.push_back(std::move(slot.piece));
    slot.piece = std::move(spares_.front());
    spares_.pop_front();
    slot.mapping = map(slot.piece, next_slot_ * piece_bytes, piece_bytes);
    next_slot_ = (next_slot_ + 1) % slots_.size();
  }
}

MovableMemory::Piece MovableMemory::make_piece(std::size_t bytes) {
  CUmemGenericAllocationHandle handle = 0;
  check(driver().cuMemCreate(&handle, bytes, &plain, 0), "allocate memory on the GPU");
  return Piece(reinterpret_cast<void*>(handle));
}

MovableMemory::Mapping MovableMemory::map(const Piece& piece, std::size_t offset,
                                          std::size_t bytes) const {
  const Address start = address() + offset;
  check(driver().cuMemMap(start, bytes, 0,
                          reinterpret_cast<CUmemGenericAllocationHandle>(piece.get()), 0),
        "map memory on the GPU");
  Mapping mapping(reinterpret_cast<void*>(start), Unmap{bytes});
  const CUmemAccessDesc access{on_gpu, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  check(driver().cuMemSetAccess(start, bytes, &access, 1), "map memory on the GPU");
  return mapping;
}

void MovableMemory::FreeRange::operator()(void* start) const {
  if (!context_abandoned()) {
    driver().cuMemAddressFree(reinterpret_cast<CUdeviceptr>(start), bytes);
  }
}

// Unlike cuMemFree, cuMemUnmap may not wait for the work that uses the memory.
void MovableMemory::Unmap::operator()(void* start) const {
  if (!context_abandoned()) {
    driver().cuCtxSynchronize();
    driver().cuMemUnmap(reinterpret_cast<CUdeviceptr>(start), bytes);
  }
}

void MovableMemory::ReleasePiece::operator()(void* handle) const {
  Release<CUmemGenericAllocationHandle, &Driver::cuMemRelease>()(
      reinterpret_cast<CUmemGenericAllocationHandle>(handle));
}

}  // namespace labrun::gpu
