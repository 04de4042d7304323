// Memory that moves, on a real GPU.
#include "gpu/movable_memory.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "framework/catch.h"
#include "gpu/block.h"
#include "gpu/card.h"
#include "gpu/memory.h"

namespace labrun::gpu {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t bytes = 128 * mebibyte + 5;
constexpr std::size_t room = 1024 * mebibyte;
constexpr std::byte mark{0x5a};

std::size_t bytes_equal_to(std::byte value, Address from, std::size_t length) {
  std::vector<std::byte> contents(length);
  download(from, contents);
  return static_cast<std::size_t>(std::ranges::count(contents, value));
}

// Skips the test if it returns false.
bool open_gpu_that_maps(std::optional<Context>& context) {
  try {
    context.emplace(find_card());
  } catch (const Error& error) {
    test::skip(error.what());
    return false;
  }
  if (!MovableMemory::suits(bytes)) {
    test::skip("this GPU cannot map memory");
    return false;
  }
  return true;
}

TEST_CASE("memory moves to other places, within a bound, and all comes back", "[gpu]") {
  std::optional<Context> context;
  if (!open_gpu_that_maps(context)) {
    return;
  }
  CHECK_FALSE(MovableMemory::suits(mebibyte));
  std::size_t free_in_use = 0;
  const std::size_t free_before = free_bytes_on_gpu();
  // On a large card, a quarter is more than a slab may take.
  const std::size_t allowed = GENERATE(false, true) ? free_before / 4 : room;
  {
    MovableMemory memory(bytes);
    for (const double fraction : {0.0, 1.0, 0.5}) {
      enqueue_fill(memory.address(), mark, bytes);
      memory.move(allowed, fraction);
      CHECK(bytes_equal_to(mark, memory.address(), bytes) < bytes);
    }
    for (int move = 0; move < 100; ++move) {
      memory.move(allowed, move / 100.0);
    }
    enqueue_fill(memory.address(), mark, bytes);
    CHECK(bytes_equal_to(mark, memory.address(), bytes) == bytes);
    free_in_use = free_bytes_on_gpu();
  }
  CHECK(free_before - free_in_use < allowed + 64 * mebibyte);
  CHECK(free_before - free_in_use < bytes + MovableMemory::most_slack_bytes + 64 * mebibyte);
  CHECK(free_bytes_on_gpu() + 64 * mebibyte > free_before);
}

TEST_CASE("an input keeps its contents and guards as it moves, or stays for want of room",
          "[gpu]") {
  std::optional<Context> context;
  if (!open_gpu_that_maps(context)) {
    return;
  }
  const std::size_t allowed = GENERATE(room, bytes);
  const std::size_t free_before = free_bytes_on_gpu();
  Block input({.role = BufferRole::input, .bytes = bytes});
  REQUIRE(input.movable());
  enqueue_fill(input.address(), mark, bytes);
  for (const double fraction : {0.3, 1.0, 0.0, 0.05}) {
    input.move(allowed, fraction);
    CHECK(bytes_equal_to(mark, input.address(), bytes) == bytes);
    CHECK(bytes_equal_to(input.guard_byte(), input.address() - Block::guard_bytes,
                         bytes + 2 * Block::guard_bytes) == 2 * Block::guard_bytes);
  }
  CHECK(free_before - free_bytes_on_gpu() < allowed + 64 * mebibyte);
}

}  // namespace
}  // namespace labrun::gpu
