// Small changes to a kernel, each of which can be tried in a run. If every output then comes out
// right, the changed line is one at which the fault can be mended. That is tested, and not guessed.
#pragma once

#include <map>

#include "explain/trace.h"
#include "sim/machine/observer.h"

namespace labrun::explain {

using NamedSizes = std::map<std::string, double>;

struct Edit {
  enum class Change : std::uint8_t {
    negate,  // These five change an operand.
    add,
    set,
    use_size,
    use_special,
    other_extreme,  // And these the result.
    invert,
    load_beside,
  };

  const sim::Instruction* instruction = nullptr;
  std::uint32_t call = 0;  // For one in a library: the place of the student's call.
  SourceLine where;
  Change change = Change::negate;
  std::size_t operand = 0;
  std::int64_t amount = 0;  // For use_special, three times the register and then the axis.
  std::string words;        // "a - in place of a +".
  int rank = 0;             // Those with a lower one are likelier.
  ptx::Type type;
  std::string size;
  const sim::Instruction* partner = nullptr;  // Its predicate is inverted too.
};

// Those for the lines that ran, the likeliest first. `suspects` are lines to prefer.
std::vector<Edit> edits_for(const Trace& trace, const NamedSizes& sizes,
                            const std::vector<SourceLine>& suspects);

// Applies an edit while the kernel runs. The program must be the one that was traced.
class Editor : public sim::Observer {
 public:
  Editor(const Edit& edit, const NamedSizes& sizes) : edit_(edit), sizes_(sizes) {}

  void on_instruction(sim::Warp& warp, const sim::Instruction& instruction,
                      sim::LaneMask active) override;
  void on_result(sim::Warp& warp, const sim::Instruction& instruction,
                 sim::LaneMask active) override;
  void on_access(sim::Warp& warp, const sim::Instruction& instruction, const sim::Access& access,
                 sim::Touch touch, sim::LaneMask unchanged) override;

 private:
  std::uint64_t changed(const sim::Warp& warp, unsigned lane, std::uint64_t bits) const;

  const Edit& edit_;
  const NamedSizes& sizes_;
  bool applies_ = false;            // To the instruction that is running.
  std::array<sim::Row, 2> kept_{};  // The operands as they were.
};

}  // namespace labrun::explain
