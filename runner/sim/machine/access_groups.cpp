#include "sim/machine/access_groups.h"

#include <fmt/core.h>

#include <utility>

#include "sim/machine/cluster.h"
#include "sim/machine/pages.h"

namespace labrun::sim {
namespace {

// Finds the object that an address points at or near, and returns where that object starts.
[[gnu::always_inline]] inline std::optional<Address> locate(Warp& warp, Address address,
                                                            Access& access) {
  const Image& image = warp.grid.image;
  const ObjectId id = id_of(address);
  const ObjectId local = (id ^ (image.host ? host_bit : 0)) - first_local_id;
  Address start = address_of(id);
  access.owner = nullptr;
  access.start = 0;
  access.lane_stride = 0;
  if (id == shared_window_id) {
    auto own = static_cast<std::uint32_t>(address);
    access.owner = &warp.block;
    if (const std::uint32_t step = image.maps_blocks ? own / block_address_step : 0; step != 0) {
      if (step > warp.block.cluster.blocks.size()) {
        return std::nullopt;
      }
      access.owner = &warp.block.cluster.blocks[step - 1];
      own -= step * block_address_step;
      start += Address{step} * block_address_step;
    }
    const std::uint32_t slot = image.slot_at(own);
    if (slot >= image.shared.size()) {
      return std::nullopt;
    }
    access.region = &access.owner->shared[slot];
    start += image.shared_starts[slot];
  } else if (local < first_local_id && !image.locals.empty()) {
    const LocalObject& variable = image.locals[local % image.locals.size()];
    const std::size_t level_bytes = std::size_t{image.frame_bytes} * lane_count(warp.existing);
    const std::size_t level = local / image.locals.size();
    access.region = &warp.stack;
    access.object = &variable.object;
    access.start = static_cast<std::uint32_t>(level * level_bytes + variable.offset);
    access.lane_stride = image.frame_bytes;
    return (level + 1) * level_bytes <= warp.stack.data.size() ? std::optional(start)
                                                               : std::nullopt;
  } else {
    Memory& memory = warp.machine.memory;
    access.region = memory.find(id);
    if (access.region == nullptr) {
      const auto [mapped, home] = memory.resolve(address);
      access.region = memory.find(mapped);
      start = home;
    }
  }
  if (access.region == nullptr) {
    return std::nullopt;
  }
  access.object = &access.region->object;
  return start;
}

bool is_usable(const Access& access) {
  return !access.region->freed && access.region->memory != MemoryKind::pageable &&
         access.object->bytes >= access.bytes;
}

// A local array that is only ever indexed by constants ends up in registers, where any cast is
// legal. So only the optimised build, in which the others are left, can tell.
bool may_be_in_registers(const Warp& warp, const Access& access) {
  return access.lane_stride != 0 && (warp.grid.image.host || !warp.machine.program->optimised);
}

bool is_misaligned(const Access& access) {
  std::uint32_t offsets = 0;
  for (const unsigned lane : Lanes{access.lanes}) {
    offsets |= access.offset(lane);
  }
  return access.object->element_bytes != 0 && offsets % access.bytes != 0;
}

// Sets access.lanes to those of `lanes` whose address lies, aligned, inside the object at `start`.
// `high` is null for 32-bit addresses.
LABRUN_VECTORISED void select_lanes(const Row& low, const Row* high, Address distance,
                                    LaneMask lanes, std::uint32_t alignment, Access& access) {
  const auto distance_low = static_cast<std::uint32_t>(distance);
  const auto distance_high = static_cast<std::uint32_t>(distance >> 32);
  const std::uint32_t last = access.object->bytes - access.bytes;
  const std::uint32_t high_matters = high != nullptr ? ~0U : 0;
  const Row& upper = high != nullptr ? *high : low;
  Row offsets;
  LaneMask inside = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uint32_t offset = low[lane] + distance_low;
    // Comparing the sum with a term would be taken for an overflow test, which does not vectorise.
    const std::uint32_t carry =
        ((low[lane] & distance_low) | ((low[lane] | distance_low) & ~offset)) >> 31;
    const std::uint32_t beyond = (upper[lane] + distance_high + carry) & high_matters;
    const std::uint32_t wrong = beyond | (offset & alignment) | (std::max(offset, last) - last);
    inside |= lane_bit[lane] & (wrong == 0 ? ~0U : 0U);
    offsets[lane] = offset;
  }
  inside &= lanes;
  access.lanes = inside;
  if (inside == 0) {
    return;
  }
  const std::uint32_t start = access.start;
  const std::uint32_t stride = access.lane_stride;
  const std::uint32_t stand_in = offsets[first_lane(inside)] + start + first_lane(inside) * stride;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uint32_t keep = (inside & lane_bit[lane]) != 0 ? ~0U : 0U;
    offsets[lane] = merge(stand_in, offsets[lane] + start + lane * stride, keep);
  }
  commit(access.positions, offsets, all_lanes);
}

// The same, quickly, for a whole warp whose lane 0 is in the object's terabyte. Returns false, with
// nothing chosen, unless all lanes are inside.
LABRUN_VECTORISED bool select_all(const Row* base, bool is_wide, Address distance,
                                  std::uint32_t alignment, Access& access) {
  constexpr std::uint32_t top_bit = 1U << 31;
  const std::uint32_t last = access.object->bytes - access.bytes;
  const std::uint32_t low = base[0][0];
  const std::uint32_t high = is_wide ? base[1][0] : 0;
  if (last >= top_bit || (is_wide && (Address{high} << 32 | low) + distance > last)) {
    return false;
  }
  Octet wrong{};
  Octet spread{};
  Octet highest{};
  Octet gaps{};
  for (unsigned index = 0; index < octets; ++index) {
    const Octet lows = octets_of(base[0])[index];
    const Octet offsets = lows + static_cast<std::uint32_t>(distance);
    wrong |= (offsets & alignment) | ((lows ^ low) & top_bit);
    if (is_wide) {
      wrong |= octets_of(base[1])[index] ^ high;
    }
    spread |= lows - base[0][index * octet_lanes];
    gaps |= lows - low - 4 * (Octet{0, 1, 2, 3, 4, 5, 6, 7} + index * octet_lanes);
    highest = highest > offsets ? highest : offsets;
    octets_of(access.positions)[index] = offsets;
  }
  wrong |= reinterpret_cast<Octet>(highest > last);
  access.is_compact = access.bytes == 4 && access.lane_stride == 0 && last >= 28 &&
                      is_zero(wrong | (spread & ~28U));
  access.is_contiguous = access.is_compact && is_zero(gaps);
  if (!access.is_compact && !is_zero(wrong)) {
    return false;
  }
  for (unsigned index = 0; index < octets && access.lane_stride != 0; ++index) {
    octets_of(access.positions)[index] +=
        (Octet{0, 1, 2, 3, 4, 5, 6, 7} + index * octet_lanes) * access.lane_stride + access.start;
  }
  access.lanes = all_lanes;
  return true;
}

std::string advice_for(const Access& access, std::int64_t offset) {
  if (access.owner != nullptr && access.region == &access.owner->shared[dynamic_shared_slot] &&
      offset >= 0) {
    return "The launch gives the size of an extern __shared__ array, in bytes: <<<grid, block, "
           "bytes>>>.";
  }
  if (offset < 0 || offset >= std::int64_t{1} << 32) {
    return "The index has gone below zero: guard the first elements, and mind that threadIdx and "
           "blockIdx are unsigned.";
  }
  if (access.region->space == ptx::Space::global) {
    return "Check the index, and that threads past the end of the data skip this access.";
  }
  return "Check the index against the array's size.";
}

}  // namespace

Address local_address(const Image& image, std::uint32_t object, std::uint32_t recursion) {
  const auto id = static_cast<ObjectId>(first_local_id + recursion * image.locals.size() + object);
  return address_of(id | (image.host ? host_bit : 0));
}

std::span<std::byte> bytes_from(Warp& warp, unsigned lane, Address address) {
  Access access;
  const std::optional<Address> start = locate(warp, address, access);
  if (!start || address - *start > access.object->bytes || access.region->pages ||
      (access.region->freed && access.region->data.empty())) {
    return {};
  }
  return std::span(access.region->data)
      .subspan(access.start + lane * access.lane_stride, access.object->bytes)
      .subspan(address - *start);
}

Place place_of(Warp& warp, Address address) {
  Access access;
  const std::optional<Address> start = locate(warp, address, access);
  return start ? Place{access.region, access.owner, static_cast<std::int64_t>(address - *start)}
               : Place{};
}

const Object* object_at(Warp& warp, Address address) {
  Access access;
  const std::optional<Address> start = locate(warp, address, access);
  return start && address - *start < access.object->bytes ? access.object : nullptr;
}

void AccessGroups::check_address_marks(bool is_operand) {
  const Mark mark = warp_.marks.of(instruction_.reads[0], remaining_);
  if (mark.lanes == 0) {
    return;
  }
  UnwrittenValues& unwritten = warp_.machine.unwritten;
  const Site site = warp_.site(instruction_);
  if (intent_ == Intent::load && is_operand && mark.origin != after_error) {
    unsure = {mark.lanes, unwritten.settle(mark.origin, site)};
    unwritten.doubt_use(mark, site, "is used in an address");
  } else {
    unwritten.report_use(mark, site, "is used in an address");
    refused = mark.lanes;
    remaining_ &= ~refused;
  }
}

Address address_in(const Row* base, std::uint64_t offset, ptx::Space space, unsigned lane) {
  return space == ptx::Space::shared
             ? address_of(shared_window_id) | static_cast<std::uint32_t>((*base)[lane] + offset)
             : get<Address>(base, lane) + offset;
}

// Host code reaches all memory but its own through a small buffer.
bool AccessGroups::reach_environment(Address address) {
  Region& buffer = warp_.machine.memory.arguments;
  buffer.data.resize(access.bytes);
  if (intent_ != Intent::store) {
    warp_.machine.environment->load(address, buffer.data);
  }
  if (intent_ != Intent::load) {
    unsent_store_ = address;
  }
  access = {&buffer, &buffer.object, std::exchange(remaining_, 0), access.bytes, filled(0)};
  return true;
}

bool AccessGroups::find_next() {
  if (unsent_store_) [[unlikely]] {
    warp_.machine.environment->store(*std::exchange(unsent_store_, std::nullopt),
                                     access.region->data);
  }
  while (remaining_ != 0) {
    const unsigned lane = first_lane(remaining_);
    const Address address = address_in(base_, offset_, space_, lane);
    if (warp_.grid.image.host && !is_host_address(address)) {
      return reach_environment(address);
    }
    const std::optional<Address> start = locate(warp_, address, access);
    access.lanes = 0;
    access.is_compact = access.is_contiguous = false;
    if (start && is_usable(access)) {
      const bool is_lax = may_be_in_registers(warp_, access);
      const bool is_wide = space_ != ptx::Space::shared;
      const std::uint32_t alignment = is_lax ? 0 : access.bytes - 1;
      if (remaining_ != all_lanes ||
          !select_all(base_, is_wide, offset_ - *start, alignment, access)) {
        select_lanes(base_[0], is_wide ? &base_[1] : nullptr, offset_ - *start, remaining_,
                     alignment, access);
      }
      if (is_lax && access.bytes > access.object->element_bytes && is_misaligned(access)) {
        warp_.machine.doubts.alignment = true;
      }
    }
    if (!has_lane(access.lanes, lane)) [[unlikely]] {
      refuse(lane, start);
    }
    remaining_ &= ~(access.lanes | refused);
    if (access.lanes != 0) {
      if (access.region->pages) [[unlikely]] {
        access.is_compact = access.is_contiguous = false;
        for (std::uint32_t& position : access.positions) {
          position = bring_in_page(*access.region, position);
        }
      }
      return true;
    }
  }
  return false;
}

void AccessGroups::refuse(unsigned lane, std::optional<Address> start) {
  refused |= lane_bit[lane];
  if (has_lane(unsure.lanes, lane)) {
    warp_.machine.unwritten.report_use(unsure, warp_.site(instruction_), "is used in an address");
    return;
  }
  const Address address = address_in(base_, offset_, space_, lane);
  const auto offset = static_cast<std::int64_t>(address - start.value_or(0));
  const bool inside =
      start && is_usable(access) && offset >= 0 && offset <= access.object->bytes - access.bytes;
  const FindingKind kind = inside ? FindingKind::misaligned : FindingKind::out_of_bounds;
  // A GPU lets a small overrun pass unnoticed, and a whole program then goes on here too.
  constexpr std::int64_t gpu_page_bytes = 2 << 20;
  const bool is_whole = warp_.machine.conditions.whole_program;
  if (is_whole && (!start || inside || offset < -gpu_page_bytes ||
                   offset > access.object->bytes + gpu_page_bytes)) {
    warp_.machine.stop_for(kind);
    warp_.interrupt();
  }
  if (!warp_.machine.is_new(kind, warp_.site(instruction_))) {
    return;
  }
  const char* const verb = intent_ == Intent::load     ? "reads"
                           : intent_ == Intent::update ? "updates"
                                                       : "writes";
  const bool is_host_memory = start ? access.region->memory == MemoryKind::pageable
                              : is_whole
                                  ? is_native_address(address) && id_of(address) != shared_window_id
                                  : is_host_address(address);
  std::string what;
  const std::vector<const ptx::Variable*>& variables = warp_.machine.program->variables;
  const ObjectId hosts_variable = (id_of(address) ^ host_bit) - first_variable_id;
  if (!warp_.grid.image.host && hosts_variable < variables.size()) {
    what = fmt::format(
        "{} `{}` through a pointer that host code took, and that leads to the host's memory. Use a "
        "__constant__ or __device__ variable by its name in the kernel, and do not pass it. "
        "Anything else needs cudaMalloc and cudaMemcpy.",
        verb, source_name(variables[hosts_variable]->name));
  } else if (is_host_memory && !warp_.grid.image.host) {
    what = fmt::format(
        "{} {}, which is host memory. A kernel can reach only device memory: allocate it with "
        "cudaMalloc, and copy with cudaMemcpy.",
        verb,
        start      ? access.object->element(offset, access.bytes)
        : is_whole ? "an array from malloc, new or the stack"
                   : "a variable of solve");
  } else if (!start && id_of(address) == shared_window_id && warp_.grid.image.maps_blocks) {
    what = fmt::format(
        "{} the shared memory of a block that its cluster does not have. The ranks go from 0 to "
        "{}.",
        verb, warp_.block.cluster.blocks.size() - 1);
  } else if (!start) {
    what = fmt::format("{} through a pointer that {}. Check where the pointer gets its value.",
                       verb, address < address_of(1) / 2 ? "is null" : "points at no memory");
  } else if (access.region->freed) {
    what = fmt::format(
        "{} {} after it was freed. Free memory only after the last launch that uses it.", verb,
        access.object->element(offset, access.bytes));
  } else if (inside) {
    what = fmt::format(
        "{} {} bytes at once from {}, which is {} bytes into it. Such an access must start at a "
        "multiple of {} bytes: "
        "use it only where the index and the row's length allow, and single elements elsewhere.",
        verb, access.bytes, access.object->element(offset, access.bytes), offset, access.bytes);
  } else {
    // A wide access that only ends outside is named by its first element that does.
    const std::int64_t outside =
        offset >= 0 ? std::max<std::int64_t>(offset, access.object->bytes) : offset;
    const bool wrapped = offset >= std::int64_t{1} << 32 && access.object->element_bytes != 0;
    const std::int64_t shown =
        wrapped ? outside - (std::int64_t{access.object->element_bytes} << 32) : outside;
    what = fmt::format(
        "{} {}, but {}. {}", verb,
        access.object->element(std::abs(shown) < outside ? shown : outside, access.bytes),
        access.object->extent(access.bytes), advice_for(access, offset));
  }
  warp_.fail(kind, instruction_, lane, what);
}

}  // namespace labrun::sim
