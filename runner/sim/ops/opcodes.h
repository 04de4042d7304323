// The opcode table, in one part for each family, and the few handlers that others need by name.
#pragma once

#include <span>
#include <string_view>

#include "sim/code/loaded_program.h"
#include "sim/machine/observer.h"

namespace labrun::sim {

struct Opcode {
  std::string_view name;
  void (*decode)(Decoder& decoder);
};

std::span<const Opcode> integer_opcodes();
std::span<const Opcode> bit_opcodes();
std::span<const Opcode> float_opcodes();  // Chosen over the others by a floating-point type.
std::span<const Opcode> comparison_opcodes();
std::span<const Opcode> conversion_opcodes();
std::span<const Opcode> move_opcodes();
std::span<const Opcode> memory_opcodes();
std::span<const Opcode> atomic_opcodes();
std::span<const Opcode> control_opcodes();
std::span<const Opcode> call_opcodes();
std::span<const Opcode> collective_opcodes();
std::span<const Opcode> matrix_opcodes();
std::span<const Opcode> async_copy_opcodes();
std::span<const Opcode> mbarrier_opcodes();
std::span<const Opcode> cluster_opcodes();
std::span<const Opcode> wgmma_opcodes();
std::span<const Opcode> texture_opcodes();
std::span<const Opcode> surface_opcodes();

const InstructionSet& instruction_set();
void add_shortcuts(std::span<Instruction> code);
extern std::int64_t (*const run_shortcuts)(Warp& warp, std::int64_t most);

void do_nothing(Warp& warp, const Instruction& instruction, LaneMask lanes);
void end_threads(Warp& warp, const Instruction& instruction, LaneMask lanes);
void negate_predicate(Warp& warp, const Instruction& instruction, LaneMask lanes);
void take_local_address(Warp& warp, const Instruction& instruction, LaneMask lanes);
void jump(Warp& warp, const Instruction& instruction, LaneMask lanes);
void return_to_caller(Warp& warp, const Instruction& instruction, LaneMask lanes);
void load(Warp& warp, const Instruction& instruction, LaneMask lanes);
void store(Warp& warp, const Instruction& instruction, LaneMask lanes);
// For functions that the PTX only declares. `offset` is the function's address.
void call_external(Warp& warp, const Instruction& instruction, LaneMask lanes);
// Null if the heap is full.
Address allocate_in_kernel(Warp& warp, const Instruction& instruction, unsigned lane,
                           std::uint64_t bytes);
void free_in_kernel(Warp& warp, const Instruction& instruction, unsigned lane, Address pointer);
// For calls of labrun_multiply_bits, which `labrun run` puts into curand_kernel.h.
void multiply_by_bit_matrix(Warp& warp, const Instruction& instruction, LaneMask lanes);

// Decodes ld.param or st.param of a call's parameter, which lives in rows. False if it is another.
bool decode_parameter_access(Decoder& decoder, bool is_store, std::size_t elements);

void decode_warp_barrier(Decoder& decoder);
void decode_matrix_product(Decoder& decoder);
void decode_double_product(Decoder& decoder);
void decode_cluster_barrier(Decoder& decoder);
void decode_bulk_copy(Decoder& decoder, bool reduces);
void decode_async_store(Decoder& decoder);
void decode_group_use(Decoder& decoder, GroupUse use);

// Holds lanes back for as long as the rest of their warp may yet join them. It orders no accesses.
Instruction meeting_of_warp(Decoder& decoder);

// Completes the shuffles and votes for which no live lane is missing any more.
void complete_collectives(Warp& warp);

}  // namespace labrun::sim
