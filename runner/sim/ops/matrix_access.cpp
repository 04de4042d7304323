// Instructions that move a matrix between memory and a fragment: ldmatrix, stmatrix, wmma.load and
// wmma.store. Each is checked and counted as the requests that the hardware makes for it.
#include <fmt/core.h>

#include "sim/ops/fragment.h"
#include "sim/ops/lanewise.h"
#include "sim/ops/memory.h"
#include "sim/ops/request.h"

namespace labrun::sim {
namespace {

constexpr unsigned patch_side = 8;  // ldmatrix moves 8 by 8 elements of 16 bits at a time.
constexpr unsigned line_bytes = 16;
constexpr unsigned tile_alignment = 32;

// One request, and the elements of a Tile that each of its lanes moves.
struct Piece {
  Request request;
  Row first{};        // The index in the tile of each lane's first element,
  unsigned step = 1;  // and how far on the next one is.
};

void move_piece(Warp& warp, const Instruction& instruction, const Layout& layout, Piece& piece,
                Tile& tile) {
  warp.machine.notify<&Observer::on_tile_move>(warp, layout, piece.first, piece.step);
  Request& request = piece.request;
  const bool loads = !instruction.writes.empty();
  const unsigned bits = instruction.type.bits;
  const auto mask = static_cast<std::uint32_t>(low_bits(bits));
  if (loads) {
    load_request(warp, instruction, request);
  }
  for (unsigned element = 0; element < 8 * request.bytes / bits; ++element) {
    Row& words = request.words[element * bits / 32];
    BitMark& mark = request.marks[element * bits / 32];
    const unsigned shift = element * bits % 32;
    for (const unsigned lane : Lanes{request.lanes}) {
      const unsigned index = piece.first[lane] + element * piece.step;
      if (loads) {
        tile.bits[index] = words[lane] >> shift & mask;
        tile.mark(index,
                  (mark.unwritten_bits(lane) >> shift & mask) != 0 ? mark.origin : is_written);
      } else {
        words[lane] |= tile.bits[index] << shift;
        mark.add(lane, tile.origins[index] == is_written ? 0 : mask << shift, tile.origins[index]);
      }
    }
  }
  if (!loads) {
    store_request(warp, instruction, request);
  } else {
    warp.count(instruction, &Counters::matrix_load_bytes,
               std::uint64_t{request.bytes} * lane_count(request.lanes));
  }
}

// A store's fragment is the last of its reads.
template <class MovePieces>
void move_fragment(Warp& warp, const Instruction& instruction, const Layout& layout,
                   const MovePieces& move_pieces) {
  Tile tile =
      instruction.writes.empty()
          ? read_fragment(warp, std::span(instruction.reads).last(layout.registers()), layout)
          : Tile{};
  move_pieces(tile);
  write_fragment(warp, instruction.writes, layout, tile);
}

Address address_given(const Warp& warp, const Instruction& instruction, unsigned lane) {
  return address_in(&warp.rows[instruction.reads[0].row], instruction.offset, instruction.space,
                    lane);
}

// ldmatrix and stmatrix, where each lane names a row. `variant` says whether they transpose.
void move_patches(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (!is_whole_warp(warp, instruction, lanes)) {
    return;
  }
  const auto rows = static_cast<unsigned>(
      patch_side * (instruction.writes.size() + instruction.reads.size() - 1));
  Piece piece{{.lanes = lowest_lanes(rows), .bytes = line_bytes}};
  for (unsigned lane = 0; lane < rows; ++lane) {
    put(piece.request.addresses.data(), lane, address_given(warp, instruction, lane));
    piece.first[lane] = lane * patch_side;
  }
  const Layout layout{rows, patch_side, 16, 2, instruction.variant == 0};
  move_fragment(warp, instruction, layout,
                [&](Tile& tile) { move_piece(warp, instruction, layout, piece, tile); });
}

// What wmma.load and wmma.store keep in `variant`.
struct Form {
  std::uint16_t shape;
  Role role;
  bool row_major;
};

// A matrix in memory. Its lines are its rows if it is row-major, and else its columns.
struct Stored {
  Layout layout;
  bool row_major = true;
  Address start = 0;
  std::int64_t stride = 0;  // In bytes.

  unsigned lines() const { return row_major ? layout.rows : layout.columns; }
  unsigned length() const { return row_major ? layout.columns : layout.rows; }
  unsigned step() const { return row_major ? 1 : layout.columns; }

  void aim(Piece& piece, unsigned lane, unsigned line, unsigned place) const {
    piece.request.lanes |= lane_bit[lane];
    piece.first[lane] = row_major ? line * layout.columns + place : place * layout.columns + line;
    put(piece.request.addresses.data(), lane,
        start + static_cast<Address>(line * stride) + place * layout.element_bits / 8);
  }
};

// 16-bit elements move as patches in either order: four at once by ldmatrix, or else a word a lane.
void move_as_patches(Warp& warp, const Instruction& instruction, const Stored& matrix,
                     std::uint32_t bytes, Tile& tile) {
  const unsigned lanes_per_line = line_bytes / bytes;
  const unsigned patches_across = matrix.lines() / patch_side;
  const unsigned patches = patches_across * matrix.length() / patch_side;
  for (unsigned first = 0; first < patches; first += 4 / lanes_per_line) {
    Piece piece{.request = {.bytes = bytes}, .step = matrix.step()};
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      const unsigned line = lane / lanes_per_line;
      if (const unsigned patch = first + line / patch_side; patch < patches) {
        matrix.aim(piece, lane, patch % patches_across * patch_side + line % patch_side,
                   patch / patches_across * patch_side + lane % lanes_per_line * 2);
      }
    }
    move_piece(warp, instruction, matrix.layout, piece, tile);
  }
}

// Each lane moves its own elements, and those that are neighbours in memory at once.
void move_by_lane(Warp& warp, const Instruction& instruction, const Stored& matrix, Tile& tile) {
  const Layout& layout = matrix.layout;
  const unsigned together = layout.lines_are_rows == matrix.row_major ? layout.run : 1;
  for (unsigned element = 0; element < layout.elements_per_lane(); element += together) {
    Piece piece{.request = {.bytes = together * layout.element_bits / 8}, .step = matrix.step()};
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      const unsigned index = layout.index_of(lane, element);
      const unsigned row = index / layout.columns;
      const unsigned column = index % layout.columns;
      matrix.aim(piece, lane, matrix.row_major ? row : column, matrix.row_major ? column : row);
    }
    move_piece(warp, instruction, matrix.layout, piece, tile);
  }
}

bool is_well_placed(Warp& warp, const Instruction& instruction, const Stored& matrix) {
  const Row& strides = warp.rows[instruction.reads[1].row];
  for (const Slot& slot : std::span(instruction.reads).first(2)) {
    if (const Mark mark = warp.marks.of(slot, all_lanes); mark.lanes != 0) {
      warp.machine.unwritten.report_use(mark, warp.site(instruction), "is used in an address");
      return false;
    }
  }
  for (unsigned lane = 1; lane < warp_size; ++lane) {
    if (address_given(warp, instruction, lane) != matrix.start || strides[lane] != strides[0]) {
      warp.fail(FindingKind::bad_shuffle, instruction, lane,
                "names another tile here than lane 0 of its warp does. The 32 lanes move one tile "
                "together, so all must give the same pointer and leading dimension: compute them "
                "from the warp's index, not the thread's.");
      return false;
    }
  }
  if (matrix.stride % line_bytes != 0) {
    warp.fail(FindingKind::misaligned, instruction, 0,
              fmt::format("gives a leading dimension of {}, but for this type it must be a "
                          "multiple of {}, which is 16 bytes. Pass the tile through shared memory "
                          "whose rows have such a length.",
                          strides[0], 8 * line_bytes / matrix.layout.element_bits));
    return false;
  }
  if (matrix.start % tile_alignment != 0) {
    warp.fail(FindingKind::misaligned, instruction, 0,
              fmt::format("gives a tile that starts {} bytes past a multiple of 32. A fragment's "
                          "tile must start at such a multiple: check its first row and column.",
                          matrix.start % tile_alignment));
    return false;
  }
  return true;
}

// The reads begin with the address and the stride.
void move_matrix(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (!is_whole_warp(warp, instruction, lanes)) {
    return;
  }
  const auto form = std::bit_cast<Form>(instruction.variant);
  const Stored matrix{layout_of(shape_of(form.shape), form.role, instruction.type), form.row_major,
                      address_given(warp, instruction, 0),
                      std::int64_t{get<std::int32_t>(&warp.rows[instruction.reads[1].row], 0)} *
                          instruction.type.bytes()};
  if (!is_well_placed(warp, instruction, matrix)) {
    spoil_results(warp, instruction, lanes);
    return;
  }
  move_fragment(warp, instruction, matrix.layout, [&](Tile& tile) {
    if (instruction.type.bits != 16) {
      move_by_lane(warp, instruction, matrix, tile);
      return;
    }
    const bool by_ldmatrix =
        form.role != Role::accumulator && id_of(matrix.start) == shared_window_id;
    move_as_patches(warp, instruction, matrix, by_ldmatrix ? line_bytes : 4, tile);
  });
}

void decode_patches(Decoder& decoder) {
  Instruction& out = decoder.out;
  const bool loads = decoder.opcode() == "ldmatrix";
  take_whole_warp(decoder);
  const std::size_t patches = std::size_t{1} << decoder.take_one({"x1", "x2", "x4"});
  out.variant = decoder.take("trans") ? 1 : 0;
  out.space = decoder.take_space();
  out.type = decoder.take_type();
  decoder.read_address(loads ? 1 : 0);
  decoder.require(
      decoder.take("m8n8") && out.type == ptx::b16 &&
      patches == (loads ? decoder.write_members(0, ptx::b32) : decoder.read_members(1, ptx::b32)));
  out.handler = move_patches;
}

void transpose_patch(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (is_whole_warp(warp, instruction, lanes)) {
    const Tile tile = read_fragment(warp, instruction.reads, {patch_side, patch_side, 16, 2, true});
    write_fragment(warp, instruction.writes, {patch_side, patch_side, 16, 2, false}, tile);
  }
}

void decode_transposition(Decoder& decoder) {
  take_whole_warp(decoder);
  decoder.require(decoder.take("m8n8") && decoder.take("trans") && decoder.take_type() == ptx::b16);
  decoder.operands(ptx::b32, {ptx::b32});
  decoder.out.handler = transpose_patch;
}

void decode_wmma(Decoder& decoder) {
  if (decoder.take("mma")) {
    decode_matrix_product(decoder);
    return;
  }
  Instruction& out = decoder.out;
  const bool loads = decoder.take_one({"load", "store"}) == 0;
  take_whole_warp(decoder);
  const Form form{static_cast<std::uint16_t>(take_shape(decoder)),
                  static_cast<Role>(std::min(decoder.take_one({"a", "b", "c", "d"}), 2U)),
                  decoder.take_one({"row", "col"}) == 0};
  out.variant = std::bit_cast<std::uint32_t>(form);
  out.space = decoder.take_space();
  out.type = decoder.take_type();
  decoder.require(out.type.bytes() <= 4);
  const Stored packed{layout_of(shape_of(form.shape), form.role, out.type), form.row_major};
  decoder.read_address(loads ? 1 : 0);
  out.reads.push_back(decoder.operand_count() > 2
                          ? decoder.source_slot(decoder.operand(2), ptx::b32)
                          : decoder.symbols().linker().constant(packed.length(), false));
  decoder.require(loads ? decoder.write_members(0, ptx::b32) >= packed.layout.registers()
                        : decoder.read_members(1, ptx::b32) == packed.layout.registers());
  out.handler = move_matrix;
}

}  // namespace

std::span<const Opcode> matrix_opcodes() {
  static constexpr Opcode opcodes[] = {{"ldmatrix", decode_patches},
                                       {"stmatrix", decode_patches},
                                       {"movmatrix", decode_transposition},
                                       {"wmma", decode_wmma},
                                       {"mma", decode_matrix_product}};
  return opcodes;
}

}  // namespace labrun::sim
