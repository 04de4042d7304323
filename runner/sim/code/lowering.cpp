// Lowers one PTX function into its Image.
#include <algorithm>

#include "sim/code/basic_block.h"
#include "sim/code/call_sites.h"
#include "sim/code/decoder.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

// One PTX instruction as one or more Instructions. Branches still target PTX instructions.
std::vector<Instruction> decode(Symbols& symbols, const ptx::Instruction& source) {
  std::vector<Instruction> code;
  Decoder decoder(symbols, source, code);
  RowIndex guard = Instruction::unguarded;
  try {
    if (!source.guard.empty()) {
      guard = decoder.source_slot({.name = source.guard}, ptx::pred).row;
    }
    symbols.instructions().decode(decoder);
    decoder.finish();
  } catch (const Unsupported& refusal) {
    std::vector<std::string>& reasons = symbols.linker().image().refusals;
    decoder.out = {.handler = symbols.instructions().refuse,
                   .spread = Spread::handler,
                   .variant = static_cast<std::uint32_t>(reasons.size())};
    reasons.emplace_back(refusal.what());
  }
  decoder.out.guard = guard;
  decoder.out.guard_flip = source.guard_negated ? all_lanes : 0;
  code.push_back(std::move(decoder.out));
  const Program& program = symbols.linker().program();
  for (Instruction& instruction : code) {
    instruction.source = &source;
    instruction.site = source.location == ptx::Location::none
                           ? Site{0}
                           : program.site_of_location[source.location];
  }
  return code;
}

std::vector<BasicBlock> split_into_blocks(Symbols& symbols) {
  const ptx::Function& function = symbols.function();
  std::vector<std::vector<Instruction>> decoded;
  std::vector<bool> starts_block(function.instructions.size() + 2);
  const auto call_sites = call_sites_in(symbols.linker().program(), function);
  for (const ptx::Instruction& source : function.instructions) {
    Instruction& last = decoded.emplace_back(decode(symbols, source)).back();
    if (const auto call = call_sites.find(&source); call != call_sites.end()) {
      std::ranges::for_each(decoded.back(), [&](Instruction& each) { each.site = call->second; });
    }
    const auto following = static_cast<std::uint32_t>(decoded.size());
    if (last.flow == Flow::leave && last.guard != Instruction::unguarded) {
      last.flow = Flow::next;
    } else if (last.flow == Flow::branch && last.guard != Instruction::unguarded) {
      last.targets.push_back(following);  // The lanes that do not branch go to the last target.
    }
    starts_block[following] = starts_block[following] || last.flow != Flow::next;
    for (const std::uint32_t target : last.targets) {
      starts_block[target] = true;
    }
  }
  decoded.push_back({{.handler = symbols.instructions().leave_routine, .flow = Flow::leave}});

  // Block 0 is never a target, so it is the one way in.
  std::vector<BasicBlock> blocks(1);
  std::vector<std::uint32_t> block_at(decoded.size());
  for (std::uint32_t index = 0; index < decoded.size(); ++index) {
    if (starts_block[index]) {
      if (blocks.back().empty() || blocks.back().back().flow == Flow::next) {
        const Site site = decoded[index].front().site;
        blocks.back().emplace_back(jump_to(symbols.instructions(), index)).site = site;
      }
      block_at[index] = static_cast<std::uint32_t>(blocks.size());
      blocks.emplace_back();
    }
    std::ranges::move(decoded[index], std::back_inserter(blocks.back()));
  }
  for (BasicBlock& block : blocks) {
    for (std::uint32_t& target : block.back().targets) {
      target = block_at[target];
    }
  }
  return blocks;
}

// Jumps stay wherever paths meet, because that is where a warp looks for lanes to reconverge with.
void emit(std::vector<BasicBlock>& blocks, const std::vector<std::uint32_t>& order,
          std::vector<Instruction>& code) {
  std::vector<int> ways_in(blocks.size());
  for (const std::uint32_t block : order) {
    for (const std::uint32_t target : blocks[block].back().targets) {
      ++ways_in[target];
    }
  }
  const std::size_t first = code.size();
  std::vector<std::uint32_t> position(blocks.size());
  for (const std::uint32_t block : order) {
    if (code.size() > first && code.back().reads.empty() &&
        code.back().targets == std::vector{block} && ways_in[block] == 1) {
      code.pop_back();
    }
    position[block] = static_cast<std::uint32_t>(code.size());
    std::ranges::move(blocks[block], std::back_inserter(code));
  }
  for (std::size_t index = first; index < code.size(); ++index) {
    for (std::uint32_t& target : code[index].targets) {
      target = position[target];
    }
  }
}

std::uint32_t total_rows(const std::vector<ptx::Variable>& variables) {
  std::uint32_t rows = 0;
  for (const ptx::Variable& variable : variables) {
    rows += rows_for(variable.bytes);
  }
  return rows;
}

}  // namespace

void lower(Linker& linker, std::uint32_t routine_index) {
  Image& image = linker.image();
  const ptx::Function& function = *image.routines[routine_index].function;
  const std::uint32_t frame_offset = image.frame_bytes;
  Symbols symbols(linker, function);
  std::vector<BasicBlock> blocks = split_into_blocks(symbols);
  const std::vector<std::uint32_t> order = order_blocks(symbols.instructions(), blocks);

  Routine& routine = image.routines[routine_index];  // Decoding calls has made the list grow.
  routine.entry = static_cast<std::uint32_t>(image.code.size());
  routine.parameter_rows = total_rows(function.parameters);
  routine.result_rows = total_rows(function.results);
  routine.frame_offset = frame_offset;
  routine.frame_bytes = image.frame_bytes - frame_offset;
  allocate_rows(symbols, blocks, order, routine);
  emit(blocks, order, image.code);
}

}  // namespace labrun::sim
