// wgmma: D = A * B + D for a warpgroup, with B in shared memory. It runs when the last of the four
// warps gets to it, and observers keep threads off its tiles and its sums until the wait.
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "sim/ops/fragment.h"
#include "sim/ops/lanewise.h"
#include "sim/ops/mbarrier.h"
#include "sim/ops/tensor_sum.h"

namespace labrun::sim {
namespace {

constexpr unsigned warps_in_group = 4;
constexpr unsigned rows_of_warp = 16;
constexpr unsigned depth_bytes = 32;
constexpr unsigned core_row_bytes = 16;

// The reads. A is a descriptor or four registers, and the sums come last.
enum WgmmaOperand : std::size_t { b_descriptor, keeps_sums, a_operand };

// In `offset`. The instruction's `type` is that of D, `source_type` that of A, and `variant` is n.
struct WgmmaForm {
  ptx::Type b_type;
  bool a_in_registers;
  bool negates;
  bool a_transposed;
  bool b_transposed;
  bool unused;
};

struct Descriptor {
  explicit Descriptor(std::uint64_t bits)
      : start(field(bits, 0)),
        leading(field(bits, 16)),
        stride(field(bits, 32)),
        base_offset(bits >> 49 & 7),
        swizzle(bits >> 62 == 0 ? 0 : 256U >> (bits >> 62)) {}

  static std::uint32_t field(std::uint64_t bits, unsigned shift) {
    return static_cast<std::uint32_t>(bits >> shift & 0x3fff) * core_row_bytes;
  }

  // Memory holds lines of neighbouring elements: along k, or else along m or n if it is transposed.
  // This is where a line's 16-byte piece lies. Lines come in groups of eight.
  std::uint32_t address(std::uint32_t line, std::uint32_t piece, bool transposed) const {
    const std::uint32_t pieces = std::max(swizzle / core_row_bytes, 1U);
    const bool swaps = transposed && swizzle == 0;
    const std::uint32_t plain =
        start + line % 8 * pieces * core_row_bytes + line / 8 * (swaps ? leading : stride) +
        (transposed || swizzle == 0
             ? piece % pieces * core_row_bytes + piece / pieces * (swaps ? stride : leading)
             : piece * core_row_bytes);
    return swizzled(plain, swizzle, base_offset);
  }

  std::uint32_t start;
  std::uint32_t leading;
  std::uint32_t stride;
  std::uint32_t base_offset;
  std::uint32_t swizzle;
};

// One warp's part of A, or all of B. Its `lines` are rows of A or columns of B.
struct Factor {
  std::vector<std::uint32_t> bits;  // Row after row.
  std::vector<Origin> origins;      // For each line.
  std::vector<std::pair<Region*, std::vector<Extent>>> extents;
  TileForm form;
  std::optional<std::uint64_t> descriptor;
};

void report_stray_descriptor(Warp& warp, const Instruction& instruction, bool is_a,
                             const Descriptor& descriptor, const Place& place) {
  const Place start = place_of(warp, address_of(shared_window_id) | descriptor.start);
  const bool starts_inside = start.region != nullptr &&
                             start.region != &warp.block.shared[reserved_shared_slot] &&
                             start.offset >= 0 && start.offset < start.region->object.bytes;
  abort_lane(
      warp, FindingKind::out_of_bounds, instruction, 0,
      !starts_inside
          ? fmt::format(
                "gives wgmma a descriptor of {} that points at no shared variable. Its lowest 14 "
                "bits are the tile's address from __cvta_generic_to_shared, divided by 16.",
                is_a ? 'A' : 'B')
          : fmt::format("gives wgmma a descriptor of {} that starts at byte {} of {}, which has {} "
                        "bytes, and reaches byte {}. Its stride offset is {} bytes and its leading "
                        "offset {}: check them against the tile, and mind that a descriptor counts "
                        "in units of 16 bytes.",
                        is_a ? 'A' : 'B', start.offset, start.region->object.name,
                        start.region->object.bytes,
                        place.offset +
                            warp.grid.image.shared_starts[static_cast<std::size_t>(
                                place.region - warp.block.shared.data())] -
                            (descriptor.start - start.offset),
                        descriptor.stride, descriptor.leading));
}

template <class Element>
void unpack_piece(const std::byte* from, std::uint32_t* to, std::size_t step) {
  std::array<Element, core_row_bytes / sizeof(Element)> elements;
  std::memcpy(elements.data(), from, core_row_bytes);
  for (std::size_t index = 0; index < elements.size(); ++index) {
    to[index * step] = elements[index];
  }
}

// Reads `count` rows of A or columns of B, from `first` on. Returns false after a finding.
bool read_factor(Warp& warp, const Instruction& instruction, bool is_a, unsigned first,
                 unsigned count, Factor& factor) {
  const auto form = std::bit_cast<WgmmaForm>(instruction.offset);
  const Descriptor descriptor(factor.descriptor.value_or(0));
  const bool transposed = is_a ? form.a_transposed : form.b_transposed;
  const unsigned size = instruction.source_type.bytes();
  const unsigned depth = depth_bytes / size;
  const unsigned per_piece = core_row_bytes / size;
  const std::size_t k_step = is_a ? 1 : count;
  const std::size_t line_step = is_a ? depth : 1;
  factor.bits.resize(std::size_t{count} * depth);
  factor.origins.assign(count, is_written);
  factor.extents.clear();
  factor.form = {
      descriptor.start,  descriptor.swizzle, size, transposed ? depth : is_a ? 64 : count, 0,
      descriptor.stride, transposed};
  Region* region = nullptr;
  std::uint32_t region_start = 0;
  for (unsigned index = 0; index < count * depth / per_piece; ++index) {
    const unsigned line = transposed ? index / depth * per_piece : index / 2;
    const unsigned k = transposed ? index % depth : index % 2 * per_piece;
    const std::uint32_t address = transposed
                                      ? descriptor.address(k, (first + line) / per_piece, true)
                                      : descriptor.address(first + line, k / per_piece, false);
    if (region == nullptr || address - region_start > region->object.bytes - core_row_bytes) {
      const Place place = place_of(warp, address_of(shared_window_id) | address);
      region = place.region;
      if (region == &warp.block.shared[reserved_shared_slot] || place.offset < 0 ||
          place.offset + core_row_bytes > region->object.bytes) {
        report_stray_descriptor(warp, instruction, is_a, descriptor, place);
        return false;
      }
      region_start = address - static_cast<std::uint32_t>(place.offset);
      factor.extents.emplace_back(region, std::vector<Extent>());
    }
    const std::uint32_t position = address - region_start;
    factor.extents.back().second.push_back({position, core_row_bytes});
    (size == 2   ? unpack_piece<std::uint16_t>
     : size == 1 ? unpack_piece<std::uint8_t>
                 : unpack_piece<std::uint32_t>)(&region->data[position],
                                                &factor.bits[line * line_step + k * k_step],
                                                transposed ? line_step : k_step);
    static constexpr std::array<Origin, core_row_bytes> all_written{};
    if (!region->marks.empty() &&
        std::memcmp(&region->marks[position], all_written.data(), core_row_bytes) != 0) {
      for (unsigned element = 0; element < per_piece; ++element) {
        Origin& origin = factor.origins[line + (transposed ? element : 0)];
        origin = origin != is_written
                     ? origin
                     : warp.machine.unwritten.origin_in(warp, instruction, *region,
                                                        position + element * size, size);
      }
    }
  }
  return true;
}

bool read_a(Warp& warp, const Instruction& instruction, Factor& a) {
  if (!std::bit_cast<WgmmaForm>(instruction.offset).a_in_registers) {
    a.descriptor = read_lane(warp, instruction.reads[a_operand], 0);
    return read_factor(warp, instruction, true, warp.index % warps_in_group * rows_of_warp,
                       rows_of_warp, a);
  }
  const unsigned depth = depth_bytes / instruction.source_type.bytes();
  const Tile tile =
      read_fragment(warp, std::span(instruction.reads).subspan(a_operand),
                    layout_of({rows_of_warp, 8, depth}, Role::a, instruction.source_type));
  a.bits.assign(tile.bits.begin(), tile.bits.begin() + std::ptrdiff_t{rows_of_warp} * depth);
  a.origins.assign(rows_of_warp, is_written);
  a.extents.clear();
  for (unsigned index = 0; index < (tile.any_unwritten ? rows_of_warp * depth : 0); ++index) {
    a.origins[index / depth] = std::max(a.origins[index / depth], tile.origins[index]);
  }
  return true;
}

// A lane's sums are those of an m16n8 fragment for each eight columns. Calls visit(register, shift
// within it, first row, first column) for each of them.
template <class Visit>
void for_each_sum(const Instruction& instruction, const Visit& visit) {
  const unsigned parts = 32U / instruction.type.bits;
  for (unsigned element = 0; element < instruction.variant / 2; ++element) {
    visit(instruction.writes[element / parts].row, element % parts * 16, element % 4 / 2 * 8,
          element / 4 * 8 + element % 2);
  }
}

void mark_sums(Warp& warp, const Instruction& instruction, bool keeps, const Factor& a,
               const Factor& b) {
  for (const Slot& slot :
       std::span(instruction.writes).first(keeps ? 0 : instruction.writes.size())) {
    warp.marks.set(slot, all_lanes, {});
  }
  if (std::max(std::ranges::max(a.origins), std::ranges::max(b.origins)) == is_written) {
    return;
  }
  for_each_sum(
      instruction, [&](RowIndex row, unsigned shift, unsigned first_row, unsigned first_column) {
        BitMark mark = warp.marks.bits_of(row, all_lanes);
        for (unsigned lane = 0; lane < warp_size; ++lane) {
          const Origin origin =
              std::max(a.origins[first_row + lane / 4], b.origins[first_column + lane % 4 * 2]);
          mark.add(lane, origin == is_written ? 0 : lowest_lanes(instruction.type.bits) << shift,
                   origin);
        }
        warp.marks.set_bits(row, all_lanes, mark);
      });
}

void multiply_in_warp(Warp& warp, const Instruction& instruction, Factor& a, const Factor& b) {
  const auto form = std::bit_cast<WgmmaForm>(instruction.offset);
  const std::size_t n = instruction.variant;
  const bool keeps = read_lane(warp, instruction.reads[keeps_sums], 0) != 0;
  const std::uint32_t mask = lowest_lanes(instruction.type.bits);
  std::array<std::uint32_t, std::size_t{rows_of_warp} * 256> sums;
  for_each_sum(instruction,
               [&](RowIndex row, unsigned shift, unsigned first_row, unsigned first_column) {
                 for (std::size_t lane = 0; lane < warp_size; ++lane) {
                   sums[(first_row + lane / 4) * n + first_column + lane % 4 * 2] =
                       keeps ? warp.rows[row][lane] >> shift & mask : 0;
                 }
               });
  for (std::uint32_t& element : std::span(a.bits).first(form.negates ? a.bits.size() : 0)) {
    element ^= 1U << (instruction.source_type.bits - 1);
  }
  const unsigned depth = depth_bytes / instruction.source_type.bytes();
  TensorSum{{rows_of_warp, instruction.variant, depth},
            instruction.source_type,
            form.b_type,
            instruction.type,
            instruction.type,
            depth,
            instruction.source_type.is_fp8() ? 13U : 25U,
            instruction.saturate}
      .add_products(a.bits, b.bits, std::span(sums).first(rows_of_warp * n));
  for_each_sum(instruction,
               [&](RowIndex row, unsigned shift, unsigned first_row, unsigned first_column) {
                 for (std::size_t lane = 0; lane < warp_size; ++lane) {
                   warp.rows[row][lane] =
                       (shift == 0 ? 0 : warp.rows[row][lane]) |
                       sums[(first_row + lane / 4) * n + first_column + lane % 4 * 2] << shift;
                 }
               });
  mark_sums(warp, instruction, keeps, a, b);
}

void multiply_in_warpgroup(const std::array<Warp*, warps_in_group>& group,
                           const Instruction& instruction) {
  Machine& machine = group[0]->machine;
  const std::uint32_t operation = ++machine.async_operations;
  Factor a;
  Factor b;
  for (Warp* warp : group) {
    const std::uint64_t descriptor = read_lane(*warp, instruction.reads[b_descriptor], 0);
    const bool has_b = std::exchange(b.descriptor, descriptor) == descriptor;
    if (!(has_b || read_factor(*warp, instruction, false, 0, instruction.variant, b)) ||
        !read_a(*warp, instruction, a)) {
      return;
    }
    for (const Factor* factor : {&a, &b}) {
      for (const auto& [region, extents] : factor->extents) {
        machine.notify<&Observer::on_async_access>(
            *warp, instruction,
            AsyncAccess{operation, AsyncAccess::Engine::wgmma, all_lanes, Touch::read, region,
                        &warp->block, extents, nullptr, &factor->form});
      }
    }
    multiply_in_warp(*warp, instruction, a, b);
    machine.notify<&Observer::on_wgmma>(*warp, instruction);
    warp->count(instruction, &Counters::tensor_instructions);
    for (const auto counter : {&Counters::tensor_flops, &Counters::wgmma_flops}) {
      warp->count(instruction, counter, std::uint64_t{instruction.flops} * warp_size);
    }
  }
}

void start_wgmma(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool a_in_registers = std::bit_cast<WgmmaForm>(instruction.offset).a_in_registers;
  if (!is_whole_warp(warp, instruction, lanes) ||
      !has_known_operands(warp, instruction, lanes, a_in_registers ? 2 : 3)) {
    warp.machine.stopped = true;
    warp.interrupt();
    return;
  }
  const unsigned first = warp.index / warps_in_group * warps_in_group;
  const std::uint32_t after = warp.pc();
  warp.wait(lanes, Wait::warpgroup, first);
  std::array<Warp*, warps_in_group> group{};
  bool is_complete = first + warps_in_group <= warp.block.warps.size();
  for (unsigned member = 0; member < warps_in_group && is_complete; ++member) {
    group[member] = &warp.block.warps[first + member];
    const std::vector<Path>& paths = group[member]->paths;
    is_complete = paths.size() == 1 && paths[0].wait == Wait::warpgroup && paths[0].pc == after;
  }
  if (is_complete) {
    warp.block.wake(Wait::warpgroup, first);
    multiply_in_warpgroup(group, instruction);
  }
  warp.switch_path();
}

void decode_wgmma_product(Decoder& decoder) {
  Instruction& out = decoder.out;
  take_whole_warp(decoder);
  const std::string& text = decoder.source().opcode;
  const std::size_t shape = text.find(".m64n");
  decoder.require(shape != std::string::npos);
  out.variant = static_cast<std::uint32_t>(std::strtoul(&text[shape + 5], nullptr, 10));
  out.saturate = decoder.take("satfinite");
  out.type = decoder.take_type();
  out.source_type = decoder.take_type();
  WgmmaForm form{decoder.take_type(), decoder.operand(1).kind == ptx::Operand::Kind::vector};
  const unsigned depth = depth_bytes / out.source_type.bytes();
  decoder.require(decoder.take(fmt::format("m64n{}k{}", out.variant, depth)) &&
                  out.variant % 8 == 0 && out.variant - 1 < 256);
  decoder.read(2, ptx::b64);
  decoder.read(3, ptx::pred);
  if (form.a_in_registers) {
    decoder.require(decoder.read_members(1, ptx::b32) == 4);
  } else {
    decoder.read(1, ptx::b64);
  }
  decoder.read_members(0, ptx::b32);
  decoder.require(decoder.write_members(0, ptx::b32) * 64 ==
                  std::size_t{out.variant} * out.type.bits);
  form.negates = out.type.is_float() && decoder.constant(4) != decoder.constant(5);
  if (out.source_type.bits == 16) {
    form.a_transposed = !form.a_in_registers && decoder.constant(6) != 0;
    form.b_transposed = decoder.constant(form.a_in_registers ? 6 : 7) != 0;
  }
  out.offset = std::bit_cast<std::uint64_t>(form);
  out.flops = static_cast<std::uint16_t>(2 * rows_of_warp * out.variant * depth / warp_size);
  out.handler = start_wgmma;
}

void decode_wgmma(Decoder& decoder) {
  if (decoder.take("mma_async")) {
    decode_wgmma_product(decoder);
    return;
  }
  static constexpr std::array uses{GroupUse::wgmma_fence, GroupUse::wgmma_commit,
                                   GroupUse::wgmma_wait};
  take_whole_warp(decoder);
  decode_group_use(decoder, uses.at(decoder.take_one({"fence", "commit_group", "wait_group"})));
}

// The simulator has registers enough. On a GPU, warps that ask for more wait until others give
// theirs up. ptxas drops the instruction from a kernel with no launch bounds.
void set_register_count(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.registers_asked = instruction.variant;
  std::uint32_t total = 0;
  for (const Warp& each : warp.block.warps) {
    total += each.live != 0 ? each.registers_asked * warp_size : 0;
  }
  const auto most =
      static_cast<std::uint32_t>(warp.machine.conditions.card.registers_per_multiprocessor);
  if (warp.grid.image.routines[0].function->max_threads == 0) {
    return;
  }
  if (!warp.grid.image.gives_registers &&
      instruction.variant * warp_size * warp.block.warps.size() > most) {
    abort_lane(warp, FindingKind::barrier_divergence, instruction, first_lane(lanes),
               fmt::format("asks for {} registers, which is more than it starts with. No warpgroup "
                           "gives any up, so this setmaxnreg.inc waits for ever. Let the one that "
                           "needs fewest run setmaxnreg.dec.",
                           instruction.variant));
  } else if (total > most) {
    abort_lane(
        warp, FindingKind::barrier_divergence, instruction, first_lane(lanes),
        fmt::format(
            "asks for {} registers, which takes its block to {} in all. An SM has {}, so a "
            "setmaxnreg.inc waits for ever. The counts of all warpgroups may add up to {} at most.",
            instruction.variant, total, most, most / (warps_in_group * warp_size)));
  }
}

void decode_register_count(Decoder& decoder) {
  decoder.take_one({"inc", "dec"});
  decoder.ignore({"sync", "aligned", "u32"});
  decoder.out.variant = decoder.constant(0);
  decoder.out.handler = set_register_count;
}

}  // namespace

std::span<const Opcode> wgmma_opcodes() {
  static constexpr Opcode opcodes[] = {{"wgmma", decode_wgmma},
                                       {"setmaxnreg", decode_register_count}};
  return opcodes;
}

}  // namespace labrun::sim
