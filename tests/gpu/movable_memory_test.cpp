// Memory that moves, on a real GPU.
#include "gpu/movable_memory.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "framework/catch.h"
#include "gpu/card.h"
#include "gpu/memory.h"

namespace labrun::gpu {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

std::size_t bytes_equal_to(std::byte value, Address from, std::size_t bytes) {
  std::vector<std::byte> contents(bytes);
  download(from, contents);
  return static_cast<std::size_t>(std::ranges::count(contents, value));
}

TEST_CASE("memory moves to other places, within a bound, and all comes back", "[gpu]") {
  std::optional<Context> context;
  try {
    context.emplace(find_card());
  } catch (const Error& error) {
    test::skip(error.what());
    return;
  }
  constexpr std::size_t bytes = 128 * mebibyte + 5;
  constexpr std::byte mark{0x5a};
  CHECK_FALSE(MovableMemory::suits(mebibyte));
  if (!MovableMemory::suits(bytes)) {
    test::skip("this GPU cannot map memory");
    return;
  }
  std::size_t free_in_use = 0;
  const std::size_t free_before = free_bytes_on_gpu();
  {
    MovableMemory memory(bytes);
    for (int move = 0; move < 3; ++move) {
      enqueue_fill(memory.address(), mark, bytes);
      memory.move();
      CHECK(bytes_equal_to(mark, memory.address(), bytes) < bytes);
    }
    for (int move = 0; move < 100; ++move) {
      memory.move();
    }
    enqueue_fill(memory.address(), mark, bytes);
    CHECK(bytes_equal_to(mark, memory.address(), bytes) == bytes);
    free_in_use = free_bytes_on_gpu();
  }
  CHECK(free_before - free_in_use < bytes + MovableMemory::most_slack_bytes + 64 * mebibyte);
  CHECK(free_bytes_on_gpu() + 64 * mebibyte > free_before);
}

}  // namespace
}  // namespace labrun::gpu
