// malloc and free in a kernel. new and delete come to the same calls.
#include <fmt/core.h>

#include "sim/machine/access_groups.h"
#include "sim/ops/opcodes.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::size_t heap_alignment = 16;
// The race detector keeps several kilobytes for each.
constexpr std::size_t most_heap_blocks = 1 << 18;

}  // namespace

Address allocate_in_kernel(Warp& warp, const Instruction& instruction, unsigned lane,
                           std::uint64_t bytes) {
  Machine& machine = warp.machine;
  KernelHeap& heap = machine.heap;
  const Site site = warp.site(instruction);
  heap.has_been_used = true;
  const std::size_t taken =
      (std::max<std::size_t>(bytes, 1) + heap_alignment - 1) / heap_alignment * heap_alignment;
  if (bytes > heap.limit || taken > heap.limit - heap.taken) {
    if (machine.is_new(FindingKind::warning, site)) {
      warp.fail(FindingKind::warning, instruction, lane,
                fmt::format("gets a null pointer here: its request for {} bytes "
                            "does not fit in the heap, where {} of {} are taken. Free what is no "
                            "longer needed, or call cudaDeviceSetLimit(cudaLimitMallocHeapSize, "
                            "bytes) before the first launch.",
                            bytes, heap.taken, heap.limit));
    }
    return 0;
  }
  if (heap.blocks.size() == most_heap_blocks) {
    throw Unsupported(
        "Kernels hold {} blocks from malloc or new at once, and the simulator has room "
        "for no more.",
        most_heap_blocks);
  }
  const Address block = machine.memory.allocate(
      {.name = "the memory allocated on " + machine.line_text(site), .bytes = bytes});
  heap.taken += taken;
  heap.blocks[block] = taken;
  heap.freed_at.erase(block);
  return block;
}

void free_in_kernel(Warp& warp, const Instruction& instruction, unsigned lane, Address pointer) {
  Machine& machine = warp.machine;
  KernelHeap& heap = machine.heap;
  if (pointer == 0) {
    return;
  }
  Region* const region = place_of(warp, pointer).region;
  if (const auto block = heap.blocks.extract(pointer)) {
    machine.notify<&Observer::on_free>(warp, instruction, lane, *region);
    machine.memory.release(pointer);
    heap.taken -= block.mapped();
    heap.freed_at[pointer] = warp.site(instruction);
    warp.note_progress();
    return;
  }
  const auto freed = heap.freed_at.find(pointer);
  warp.fail(FindingKind::out_of_bounds, instruction, lane,
            freed != heap.freed_at.end() && region->freed
                ? fmt::format("frees {} again: {} has already freed it. If threads share a "
                              "pointer, let only one of them free it.",
                              region->object.name, machine.line_text(freed->second))
                : "frees a pointer that no malloc or new in a kernel has given. Pass the very "
                  "pointer that you got. Memory from cudaMalloc needs cudaFree, on the host.");
}

}  // namespace labrun::sim
