// TMA: bulk and tensor copies, which one thread starts. Their bytes move at once, and observers
// keep threads off them until the wait.
#include <fmt/core.h>

#include <cstring>

#include "sim/machine/pages.h"
#include "sim/ops/float_format.h"
#include "sim/ops/lanewise.h"
#include "sim/ops/mbarrier.h"
#include "sim/ops/memory.h"
#include "sim/ops/tensor_box.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t tile_start_multiple = 128;

// The reads begin with three addresses, two reads each. One side is a tensor map in a tensor copy,
// and the barrier is unused if the copy joins a group. The size, or the coordinates, come last.
enum BulkOperand : std::size_t {
  to_address = 0,
  from_address = 2,
  barrier_address = 4,
  block_mask = 6,
  bulk_size = 7
};

// In `variant`.
struct BulkForm {
  bool to_global;
  bool is_tensor;
  bool is_multicast;
  std::uint8_t reduction;  // 1 more than the atomic operation, or 0.
};

void append(std::vector<Extent>& extents, std::uint32_t first, std::uint32_t bytes) {
  if (!extents.empty() && extents.back().first + extents.back().bytes == first) {
    extents.back().bytes += bytes;
  } else if (bytes != 0) {
    extents.push_back({first, bytes});
  }
}

// One lane's copy. Its tile is the side in the block's shared memory that a box is laid out in.
class BulkCopy {
 public:
  BulkCopy(Warp& warp, const Instruction& instruction, unsigned lane)
      : warp_(warp),
        instruction_(instruction),
        lane_(lane),
        form_(std::bit_cast<BulkForm>(instruction.variant)),
        tile_(address(form_.to_global ? from_address : to_address)),
        outer_(address(form_.to_global ? to_address : from_address)),
        type_(instruction.type) {}

  void run() {
    if (!(form_.is_tensor ? cut_box() : cut_range())) {
      return;
    }
    const Place outer = checked(outer_, outer_bytes_, !form_.to_global);
    if (outer.region == nullptr) {
      return;
    }
    if (!form_.is_multicast) {
      const Place tile = checked(tile_, box_.span_bytes, form_.to_global);
      Mbarrier* const barrier =
          form_.to_global || tile.region == nullptr
              ? nullptr
              : mbarrier_at(warp_, instruction_, lane_, address(barrier_address));
      if (barrier != nullptr && barrier->block != tile.owner) {
        fail(FindingKind::out_of_bounds,
             "starts a copy whose mbarrier is in another block than its destination. Map both "
             "addresses to the same rank.");
      } else if (!warp_.machine.stopped) {
        move(tile, outer, barrier, true);
      }
      return;
    }
    multicast(outer);
  }

 private:
  Address address(std::size_t operand) const {
    return whole_address(warp_, instruction_, operand, lane_);
  }
  std::uint32_t number(std::size_t operand) const {
    return warp_.rows[instruction_.reads[operand].row][lane_];
  }
  bool fail(FindingKind kind, const std::string& what) {
    abort_lane(warp_, kind, instruction_, lane_, what);
    return false;
  }

  bool cut_range() {
    constexpr std::uint32_t most_bytes = 1 << 20;
    outer_bytes_ = box_.span_bytes = number(bulk_size);
    if ((tile_ | outer_ | outer_bytes_) % bulk_granule != 0) {
      return fail(
          FindingKind::misaligned,
          fmt::format("starts a bulk copy of {} bytes, from {} and to {} bytes past a multiple of "
                      "16. The size and both addresses must be multiples of 16 bytes.",
                      outer_bytes_, address(from_address) % bulk_granule,
                      address(to_address) % bulk_granule));
    }
    for (std::uint32_t at = 0; at < std::min(box_.span_bytes, most_bytes); at += bulk_granule) {
      box_.granules.push_back({at, at});
    }
    return true;
  }

  bool cut_box() {
    const Place map = place_of(warp_, outer_);
    if (map.region != nullptr && (map.region->space == ptx::Space::local || map.owner != nullptr)) {
      return fail(FindingKind::out_of_bounds,
                  "gives TMA a copy of a tensor map in local or shared memory, which it cannot "
                  "read. Declare the kernel's parameter `const __grid_constant__ CUtensorMap`, and "
                  "hand it on by reference.");
    }
    if (map.region != nullptr && map.region->pages) {
      warp_.machine.give_up_block();
      warp_.interrupt();
      return false;
    }
    const bool is_reachable = map.region != nullptr && map.region->memory != MemoryKind::pageable;
    const std::optional<TiledTensor> tensor =
        is_reachable ? decode_tensor_map(bytes_from(warp_, lane_, outer_)) : std::nullopt;
    if (!tensor) {
      return fail(FindingKind::out_of_bounds,
                  "gives TMA an address that holds no tensor map. Fill one in with "
                  "cuTensorMapEncodeTiled, pass it by value as a `const __grid_constant__ "
                  "CUtensorMap`, and give its address here.");
    }
    std::vector<std::int32_t> corner;
    for (std::size_t operand = bulk_size; operand < instruction_.reads.size(); ++operand) {
      corner.push_back(static_cast<std::int32_t>(number(operand)));
    }
    type_ = element_type_of(*tensor);
    if (!is_legal(*tensor, corner)) {
      return false;
    }
    box_ = box_at(*tensor, corner, static_cast<std::uint32_t>(tile_));
    outer_ = tensor->address;
    fills_with_nan_ = tensor->fill != 0;
    for (const Granule& granule : box_.granules) {
      outer_bytes_ = std::max(outer_bytes_, granule.bytes == 0 ? 0 : granule.outer + granule.bytes);
    }
    return true;
  }

  bool is_legal(const TiledTensor& tensor, const std::vector<std::int32_t>& corner) {
    if (corner.size() != tensor.rank) {
      return fail(
          FindingKind::out_of_bounds,
          fmt::format(
              "starts a .{}d copy, but its tensor map has {} dimensions. The two must agree.",
              corner.size(), tensor.rank));
    }
    if (tile_ % tile_start_multiple != 0) {
      return fail(
          FindingKind::misaligned,
          fmt::format("gives TMA a tile that starts {} bytes past a multiple of 128. Declare it "
                      "with alignas(128), or with alignas(1024) if it is swizzled.",
                      tile_ % tile_start_multiple));
    }
    if (std::int64_t{corner[0]} * type_.bytes() % bulk_granule != 0) {
      return fail(FindingKind::misaligned,
                  fmt::format("asks for a box whose first coordinate is {}, but that must be a "
                              "multiple of {} elements, which is 16 bytes. The first coordinate is "
                              "the column: the one along which elements are neighbours.",
                              corner[0], bulk_granule / type_.bytes()));
    }
    return !form_.to_global || std::ranges::min(corner) >= 0 ||
           fail(FindingKind::out_of_bounds, fmt::format("stores a box at the coordinate {}. Only a "
                                                        "load may begin before the tensor's edge.",
                                                        std::ranges::min(corner)));
  }

  // Its region is null after a finding.
  Place checked(Address start, std::uint64_t bytes, bool is_source) {
    const Place place = place_of(warp_, start);
    const char* const side = is_source ? "from" : "to";
    const bool must_be_shared = start == tile_ || instruction_.space == ptx::Space::shared;
    if (place.region == nullptr || place.region->freed ||
        place.region->memory == MemoryKind::pageable ||
        (must_be_shared ? place.owner == nullptr : place.region->space != ptx::Space::global)) {
      fail(FindingKind::out_of_bounds,
           fmt::format("starts a bulk copy {} an address that is not in {}.", side,
                       must_be_shared ? "the shared memory of its cluster. Give inline PTX the "
                                        "address from __cvta_generic_to_shared"
                                      : "global memory. Check where the pointer gets its value"));
    } else if (const Object& object = place.region->object;
               place.offset < 0 ||
               static_cast<std::uint64_t>(place.offset) + bytes > object.bytes) {
      fail(FindingKind::out_of_bounds,
           fmt::format("starts a copy of {} bytes {} byte {} of {}, which has {} bytes. {}", bytes,
                       side, place.offset, object.name, object.bytes,
                       form_.is_tensor
                           ? "A tensor copy always moves the whole box of its tensor map: check "
                             "the box against the tile, and the launch's bytes of shared memory."
                           : "A bulk copy has no guard: make the last one shorter, and count its "
                             "size in bytes."));
    } else {
      return place;
    }
    return {};
  }

  void multicast(const Place& outer) {
    std::deque<Block>& blocks = warp_.block.cluster.blocks;
    const LaneMask ranks = number(block_mask) & 0xffffU;
    if (ranks >> blocks.size() != 0) {
      fail(FindingKind::out_of_bounds,
           fmt::format("multicasts with the mask {:#x}, but the size of its cluster is {}. Bit n "
                       "of the mask names the block of rank n.",
                       ranks, blocks.size()));
      return;
    }
    const Place own = checked(tile_, box_.span_bytes, false);
    const unsigned reader =
        has_lane(ranks, warp_.block.rank) ? warp_.block.rank : first_lane(ranks);
    is_shared_load_ = lane_count(ranks) > 1;
    for (const unsigned rank : Lanes{own.region != nullptr ? ranks : 0}) {
      Mbarrier* const barrier =
          mbarrier_in(blocks[rank], warp_, instruction_, lane_, address(barrier_address));
      if (barrier == nullptr) {
        return;
      }
      const auto slot = static_cast<std::size_t>(own.region - own.owner->shared.data());
      move({&blocks[rank].shared[slot], &blocks[rank], own.offset}, outer, barrier, rank == reader);
    }
  }

  void move(const Place& tile, const Place& outer, Mbarrier* barrier, bool shows_source) {
    std::vector<Extent> outer_extents;
    std::vector<Extent> tile_extents;
    for (Granule granule : box_.granules) {
      if (form_.to_global && granule.bytes % bulk_granule != 0) {
        // An H100 stores all 16 bytes in which a row ends, also those past the tensor's edge.
        granule.bytes = static_cast<std::uint32_t>(std::min<std::uint64_t>(
            bulk_granule,
            outer.region->object.bytes - static_cast<std::uint64_t>(outer.offset) - granule.outer));
      }
      const auto inner = static_cast<std::uint32_t>(tile.offset) + granule.inner;
      auto position =
          static_cast<std::uint32_t>(static_cast<std::uint64_t>(outer.offset) + granule.outer);
      position = outer.region->pages && granule.bytes != 0 ? bring_in_page(*outer.region, position)
                                                           : position;
      append(outer_extents, position, granule.bytes);
      if (form_.to_global) {
        move_granule({*outer.region, position, granule.bytes}, *tile.region, inner);
      } else {
        move_granule({*tile.region, inner, granule.bytes}, *outer.region, position);
        fill_edge({*tile.region, inner + granule.bytes, bulk_granule - granule.bytes});
      }
    }
    const auto bytes = static_cast<std::uint32_t>(box_.granules.size()) * bulk_granule;
    if (bytes == box_.span_bytes) {
      append(tile_extents, static_cast<std::uint32_t>(tile.offset), bytes);
    }
    for (const Granule& granule :
         std::span(box_.granules).first(bytes == box_.span_bytes ? 0 : box_.granules.size())) {
      append(tile_extents, static_cast<std::uint32_t>(tile.offset) + granule.inner, bulk_granule);
    }
    const std::uint32_t operation = ++warp_.machine.async_operations;
    const auto show = [&](bool is_tile, Touch touch) {
      const Place& place = is_tile ? tile : outer;
      warp_.machine.notify<&Observer::on_async_access>(
          warp_, instruction_,
          AsyncAccess{operation, AsyncAccess::Engine::tma, lane_bit[lane_], touch, place.region,
                      place.owner, is_tile ? tile_extents : outer_extents, barrier,
                      is_tile && form_.is_tensor ? &box_.form : nullptr, is_shared_load_});
    };
    if (shows_source) {
      show(form_.to_global, Touch::read);
    }
    show(!form_.to_global, form_.reduction != 0 ? Touch::accumulate : Touch::write);
    if (barrier != nullptr) {
      barrier->start({operation, bytes, 0, warp_.site(instruction_)});
    } else if (changed_at_) {
      note_change(warp_, instruction_,
                  {outer.region, &outer.region->object, lane_bit[lane_], 1, filled(*changed_at_)},
                  lane_bit[lane_]);
    }
  }

  void move_granule(Range to, Region& from, std::uint32_t first) {
    if (to.bytes == 0) {
      return;
    }
    std::byte* const target = to.region.data.data() + to.first;
    LaneBytes value;
    std::memcpy(value.data(), from.data.data() + first, to.bytes);
    UnwrittenValues& unwritten = warp_.machine.unwritten;
    const bool rounds = type_.kind == ptx::Type::Kind::tf32 && !form_.to_global;
    for (std::uint32_t at = 0; at < (form_.reduction != 0 || rounds ? to.bytes : 0);
         at += type_.bytes()) {
      std::array<std::uint64_t, 2> operands{};
      std::memcpy(operands.data(), target + at, type_.bytes());
      std::memcpy(&operands[1], &value.at(at), type_.bytes());
      const std::uint64_t result =
          rounds ? encode_float(type_, decode_float(ptx::f32, operands[1]))
                 : atomic_result(form_.reduction - 1U, type_, false, operands[0], operands[1]);
      std::memcpy(&value.at(at), &result, type_.bytes());
    }
    if (form_.to_global && !changed_at_ && std::memcmp(target, value.data(), to.bytes) != 0) {
      changed_at_ = to.first;
    }
    std::memcpy(target, value.data(), to.bytes);
    const auto bytes = static_cast<std::uint32_t>(to.bytes);
    const Origin old = form_.reduction == 0
                           ? is_written
                           : unwritten.origin_in(warp_, instruction_, to.region,
                                                 static_cast<std::uint32_t>(to.first), bytes);
    unwritten.copied(from, first, to.region, to.first, bytes, warp_.site(instruction_));
    if (old != is_written) {
      unwritten.spoil(to, old, warp_.site(instruction_));
    }
  }

  void fill_edge(Range range) const {
    constexpr std::array nan{std::byte{0xf7}, std::byte{0x7f}};
    for (std::size_t at = range.first; at < range.first + range.bytes; ++at) {
      range.region.data[at] = fills_with_nan_ ? nan.at(at % 2) : std::byte{};
      if (!range.region.marks.empty()) {
        range.region.marks[at] = is_written;
      }
    }
  }

  Warp& warp_;
  const Instruction& instruction_;
  unsigned lane_;
  BulkForm form_;
  Address tile_;
  Address outer_;
  ptx::Type type_;
  Box box_;
  std::uint64_t outer_bytes_ = 0;
  bool fills_with_nan_ = false;
  bool is_shared_load_ = false;
  std::optional<std::uint32_t> changed_at_;
};

void start_bulk_copies(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const unsigned lane :
       Lanes{has_known_operands(warp, instruction, lanes, instruction.reads.size()) ? lanes : 0}) {
    if (!warp.machine.stopped) {
      BulkCopy(warp, instruction, lane).run();
    }
  }
}

std::uint8_t take_reduction(Decoder& decoder) {
  const auto operation = static_cast<std::uint8_t>(take_atomic_operation(decoder) + 1);
  decoder.take("noftz");
  return operation;
}

}  // namespace

void decode_group_use(Decoder& decoder, GroupUse use) {
  Instruction& out = decoder.out;
  out.spread = Spread::handler;
  out.variant = decoder.operand_count() > 0 ? decoder.constant(0) : 0;
  out.offset = static_cast<std::uint64_t>(use);
  out.handler = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    warp.machine.notify<&Observer::on_group>(warp, instruction, lanes,
                                             static_cast<GroupUse>(instruction.offset));
  };
}

// `space` is that of the side which is not the tile.
void decode_bulk_copy(Decoder& decoder, bool reduces) {
  Instruction& out = decoder.out;
  if (const auto use = decoder.take_any({"commit_group", "wait_group"})) {
    decode_group_use(decoder, *use == 0              ? GroupUse::bulk_commit
                              : decoder.take("read") ? GroupUse::bulk_wait_for_reads
                                                     : GroupUse::bulk_wait);
    return;
  }
  if (decoder.take("prefetch")) {
    decoder.ignore({""});
    out.handler = do_nothing;
    return;
  }
  BulkForm form{.is_tensor = decoder.take("tensor"),
                .is_multicast = decoder.take("multicast::cluster")};
  const ptx::Space to = decoder.take_space();
  const ptx::Space from = decoder.take_space();
  form.to_global = to == ptx::Space::global;
  out.space = form.to_global ? to : from;
  decoder.require(decoder.take(form.to_global ? "bulk_group" : "mbarrier::complete_tx::bytes"));
  decoder.ignore({"L2::", "tile"});
  form.reduction = reduces ? take_reduction(decoder) : 0;
  out.type = reduces && !form.is_tensor ? decoder.take_type() : ptx::b32;
  decoder.read_whole_address(0, to);
  decoder.read_whole_address(1, from);
  const std::size_t barrier = form.is_tensor ? 2 : 3;
  decoder.read_whole_address(form.to_global ? 1 : barrier, ptx::Space::shared);
  out.reads.push_back(form.is_multicast
                          ? decoder.source_slot(decoder.operand(barrier + 1), ptx::b16)
                          : decoder.symbols().linker().constant(0, false));
  if (form.is_tensor) {
    const std::vector<ptx::Operand>& rest = decoder.operand(form.to_global ? 0 : 1).parts;
    decoder.require(rest.size() == 1 &&
                    rest[0].parts.size() == decoder.take_one({"1d", "2d", "3d", "4d", "5d"}) + 1);
    for (const ptx::Operand& coordinate : rest[0].parts) {
      out.reads.push_back(decoder.source_slot(coordinate, ptx::b32));
    }
  } else {
    decoder.read(2, ptx::b32);
  }
  out.variant = std::bit_cast<std::uint32_t>(form);
  out.handler = start_bulk_copies;
}

}  // namespace labrun::sim
