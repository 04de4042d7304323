#include "explain/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "sim/machine/block.h"

namespace labrun::explain {
namespace {

using Change = Edit::Change;

constexpr std::uint32_t minus_infinity = 0xff80'0000;
constexpr std::int64_t largest_tried_constant = 1024;
constexpr std::array special_names{"threadIdx", "blockIdx", "blockDim", "gridDim"};

std::uint32_t students_call(const sim::Image& image, const std::vector<sim::Context>& contexts,
                            std::uint32_t context, const sim::Instruction& instruction) {
  for (; instruction.site == 0 && context != 0; context = contexts[context].parent) {
    if (image.code[contexts[context].call].site != 0) {
      return contexts[context].call;
    }
  }
  return 0;
}

// The edits of one instruction, judged by the first time that it ran.
class EditLister {
 public:
  EditLister(const Trace& trace, const Event& event, std::uint32_t call, const NamedSizes& sizes,
             std::vector<Edit>& edits)
      : trace_(trace),
        event_(event),
        operation_(*event.operation),
        instruction_(*operation_.instruction),
        line_(trace.program->text_of(event.site)),
        lane_(sim::first_lane(event.lanes)),
        call_(call),
        sizes_(sizes),
        edits_(edits) {
    line_ = line_.substr(0, line_.find("//"));
  }

  void list() {
    const bool is_extreme = operation_.name == "min" || operation_.name == "max";
    if (operation_.kind == Kind::compute && is_extreme && operation_.operand_type.bits == 32) {
      add(0, Change::other_extreme, 0, 0,
          operation_.name == "min" ? "max in place of min" : "min in place of max");
      if (operation_.operand_type.is_integer()) {
        add_steps(2, 0, "a limit that is 1 {}");
        add_steps(2, 1, "a limit that is 1 {}");
      }
    } else if (instruction_.site == 0) {
      return;
    } else if (operation_.kind == Kind::copy && instruction_.reads.size() == 1) {
      list_for_copy();
    } else if (operation_.kind == Kind::load) {
      list_for_load();
    } else if (operation_.kind == Kind::compute && instruction_.reads.size() >= 2 &&
               instruction_.reads[0].row != instruction_.reads[1].row) {
      list_for_arithmetic();
    }
  }

 private:
  Edit& add(int rank, Change change, std::size_t operand, std::int64_t amount, std::string words) {
    return edits_.emplace_back(Edit{&instruction_, call_, trace_.line_of(event_), change, operand,
                                    amount, std::move(words), rank, operation_.operand_type});
  }

  void add_steps(int rank, std::size_t operand, std::string_view words) {
    add(rank, Change::add, operand, 1, fmt::format(fmt::runtime(words), "larger"));
    add(rank, Change::add, operand, -1, fmt::format(fmt::runtime(words), "smaller"));
  }

  bool shows(std::string_view text) const { return line_.find(text) != std::string_view::npos; }

  std::optional<std::int64_t> constant(std::size_t operand) const {
    const Result& result =
        trace_.results[trace_.reads[event_.first_read + operation_.first_row_of[operand]]];
    return instruction_.reads[operand].constant || (result.event == 0 && result.earlier == 0)
               ? std::optional<std::int64_t>(static_cast<std::int32_t>(result.values.first))
               : std::nullopt;
  }

  // In `a && b`, a constant stands for b where a branch on a jumps over it.
  void list_for_short_circuit(bool is_or) {
    const sim::Instruction* branch = &instruction_;
    while (branch->flow == sim::Flow::next && branch - &instruction_ < 5) {
      ++branch;
    }
    if (branch->flow != sim::Flow::branch || branch->guard == sim::Instruction::unguarded) {
      return;
    }
    const sim::Instruction* const start = trace_.launch_of(event_).image->code.data();
    for (const sim::Instruction* maker = branch; maker != start && branch - maker < 8;) {
      if (--maker != &instruction_ && maker->writes.size() == 1 &&
          maker->writes[0].row == branch->guard) {
        add(0, Change::invert, 0, 0, is_or ? "&& in place of ||" : "|| in place of &&").partner =
            maker;
        return;
      }
    }
  }

  void list_for_copy() {
    const Result& source = trace_.results[trace_.reads[event_.first_read]];
    if (instruction_.writes[0].predicate) {
      if (source.event == 0 && (shows("&&") || shows("||"))) {
        list_for_short_circuit(source.values.first != 0);
      }
    } else if (source.event == 0 && source.earlier != 0) {
      const sim::SpecialRow& special = trace_.launch_of(event_).image->specials[source.earlier - 1];
      const auto own = static_cast<std::size_t>(special.special);
      for (std::size_t which = 0; own < special_names.size() && which < special_names.size();
           ++which) {
        for (unsigned axis = 0; axis < 3; ++axis) {
          if ((which == own) != (axis == special.axis)) {
            const bool is_likely =
                which == own ? axis < 2 : which + own == 5;  // blockDim and gridDim.
            add(is_likely ? 0 : 1, Change::use_special, 0,
                static_cast<std::int64_t>(3 * which + axis),
                fmt::format("{}.{} in place of {}.{}", special_names.at(which), "xyz"[axis],
                            special_names.at(own), "xyz"[special.axis]));
          }
        }
      }
    } else if (const std::optional<std::int64_t> value = constant(0);
               value && operation_.name == "mov") {
      list_for_constant(0, *value);
    }
  }

  void list_for_constant(std::size_t operand, std::int64_t value) {
    if (operation_.operand_type == ptx::f32) {
      if (value == 0 && shows("0")) {
        add(1, Change::set, operand, minus_infinity, "-INFINITY in place of 0");
      } else if (value != 0 && operation_.kind == Kind::copy) {
        add(1, Change::set, operand, 0,
            "0 in place of " +
                short_number(number_in(static_cast<std::uint32_t>(value), ptx::f32)));
      }
      return;
    }
    if (!operation_.operand_type.is_integer() || std::abs(value) > largest_tried_constant) {
      return;
    }
    const std::int64_t sign = value < 0 ? -1 : 1;
    for (const std::int64_t other : std::set{value - 1, value + 1, value * 2, value / 2}) {
      if (other != value && (other != 0 || operation_.kind == Kind::copy || std::abs(value) != 1)) {
        add(other == value - sign || value == 0 ? 0 : 1, Change::set, operand, other,
            shows(std::to_string(std::abs(value))) && other * sign >= 0
                ? fmt::format("{} in place of {}", other * sign, value * sign)
                : fmt::format("{} in place of a constant that comes to {}", other, value));
      }
    }
  }

  void list_for_load() {
    if (instruction_.variant == 4 && event_.accesses == 1 &&
        (shows(".x") || shows(".y") || shows(".z") || shows(".w")) &&
        !trace_.memories[trace_.accesses[event_.first_access].memory].is_arguments) {
      for (const std::int64_t bytes : {4, 8, 12, -4, -8}) {
        add(bytes == 4 || bytes == 8 ? 1 : 2, Change::load_beside, 0, bytes,
            "another member or a neighbour in place of one value that it reads");
      }
    }
  }

  void list_for_sizes(std::size_t operand) {
    const Event& origin = trace_.event_of(trace_.origin_of(trace_.operand(event_, operand, lane_)));
    const bool is_widened = origin.operation != nullptr && origin.operation->name == "cvt";
    const Event& load =
        is_widened ? trace_.event_of(trace_.origin_of(trace_.operand(origin, 0, lane_))) : origin;
    if (load.operation == nullptr || load.operation->kind != Kind::load ||
        load.operation->result_type.bits != 32 ||
        !trace_.memories[trace_.accesses[load.first_access].memory].is_arguments) {
      return;
    }
    for (const auto& [name, value] : sizes_) {
      if (sizes_.size() > 1 && value == static_cast<int>(value)) {
        add(operation_.name == "mul" ? 0 : 1, Change::use_size, operand, 0,
            name + " in place of another size")
            .size = name;
      }
    }
  }

  void list_for_comparison() {
    static const std::map<std::string, std::pair<int, const char*>> neighbours{
        {"lt", {1, "<= in place of <"}},
        {"le", {-1, "< in place of <="}},
        {"gt", {-1, ">= in place of >"}},
        {"ge", {1, "> in place of >="}}};
    if (const auto found = neighbours.find(operation_.modifier);
        found != neighbours.end() && operation_.operand_type.is_integer()) {
      const auto [step, words] = found->second;
      add(0, Change::add, 1, step, words);
      add(2, Change::add, 1, -step,
          step > 0 ? "a limit that is 1 smaller" : "a limit that is 1 larger");
    }
    add(1, Change::invert, 0, 0, "the opposite comparison");
  }

  void list_for_arithmetic() {
    const std::string& name = operation_.name;
    const ptx::Type type = operation_.operand_type;
    // The sums that make a pointer from an index are the compiler's.
    const bool is_pointer = type.is_integer() && type.bits == 64 && instruction_.reads[0].wide &&
                            trace_.operand_bits(event_, 0, lane_) >> 40 != 0;
    if (type.is_predicate() || is_pointer || name == "selp" || name == "mov" || name == "cvt" ||
        (name == "shl" && type.bits == 64)) {
      return;
    }
    const bool is_sum = name == "add" || name == "sub";
    const std::int64_t second = type.bits == 64 && type.is_float() ? 0 : constant(1).value_or(0);
    if (is_sum) {
      const bool subtracts = (name == "sub") != (second < 0);
      if (type.is_integer() && std::abs(second) == 1) {
        add(0, Change::set, 1, 0, subtracts ? "leaving out the - 1" : "leaving out the + 1");
      }
      add(0, Change::negate, 1, 0, subtracts ? "a + in place of a -" : "a - in place of a +");
    } else if (name == "setp") {
      list_for_comparison();
    }
    if (!type.is_integer()) {
      return;
    }
    if (second != 0 && name != "setp") {
      list_for_constant(1, second);
    } else if (is_sum || name == "mul") {
      add_steps(2, 0, is_sum ? "a sum that is 1 {}" : "a factor that is 1 {}");
    }
    list_for_sizes(0);
    list_for_sizes(1);
  }

  const Trace& trace_;
  const Event& event_;
  const Operation& operation_;
  const sim::Instruction& instruction_;
  std::string_view line_;
  const unsigned lane_;
  const std::uint32_t call_;
  const NamedSizes& sizes_;
  std::vector<Edit>& edits_;
};

bool changes_operand(const Edit& edit) {
  return edit.change < Change::other_extreme;
}

}  // namespace

std::vector<Edit> edits_for(const Trace& trace, const NamedSizes& sizes,
                            const std::vector<SourceLine>& suspects) {
  std::vector<Edit> edits;
  std::set<std::pair<const Operation*, std::uint32_t>> seen;
  for (const Event& event : trace.events) {
    if (event.operation == nullptr || !event.known || event.site == 0 ||
        event.operation->kind > Kind::load) {
      continue;
    }
    const LaunchRecord& launch = trace.launch_of(event);
    const std::uint32_t call =
        students_call(*launch.image, launch.contexts, event.context, *event.operation->instruction);
    if (seen.emplace(event.operation, call).second) {
      EditLister(trace, event, call, sizes, edits).list();
    }
  }
  // A header is more often the course's than the student's.
  std::ranges::stable_sort(edits, {}, [&](const Edit& edit) {
    return std::pair(edit.rank + (edit.where.file.empty() ? 0 : 2),
                     std::ranges::count(suspects, edit.where) == 0);
  });
  return edits;
}

std::uint64_t Editor::changed(const sim::Warp& warp, unsigned lane, std::uint64_t bits) const {
  const auto amount = static_cast<std::uint64_t>(edit_.amount);
  switch (edit_.change) {
    case Change::negate:
      return edit_.type.is_float()
                 ? bits ^ (edit_.type.packed == 2 ? 0x8000'8000
                                                  : std::uint64_t{1} << (edit_.type.bits - 1))
                 : -bits;
    case Change::add:
      return bits + amount;
    case Change::use_size:
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(sizes_.at(edit_.size)));
    case Change::use_special: {
      const Launch& launch = warp.grid.launch;
      const Dim3 value =
          std::array{sim::coordinates_in(launch.block, warp.index * sim::warp_size + lane),
                     sim::coordinates_in(launch.grid, warp.block.index), launch.block, launch.grid}
              .at(amount / 3);
      return std::array{value.x, value.y, value.z}.at(amount % 3);
    }
    default:
      return amount;
  }
}

void Editor::on_instruction(sim::Warp& warp, const sim::Instruction& instruction,
                            sim::LaneMask active) {
  applies_ =
      &instruction == edit_.instruction &&
      students_call(warp.grid.image, warp.grid.contexts, warp.context, instruction) == edit_.call;
  if (applies_ && edit_.change == Change::other_extreme) {
    kept_ = {warp.rows[instruction.reads[0].row], warp.rows[instruction.reads[1].row]};
  } else if (applies_ && changes_operand(edit_)) {
    const sim::Slot& slot = instruction.reads[edit_.operand];
    std::copy_n(&warp.rows[slot.row], slot.wide ? 2 : 1, kept_.begin());
    for (const unsigned lane : sim::Lanes{active}) {
      sim::write_lane(warp, slot, lane, changed(warp, lane, sim::read_lane(warp, slot, lane)));
    }
  }
}

void Editor::on_result(sim::Warp& warp, const sim::Instruction& instruction, sim::LaneMask active) {
  if (&instruction == edit_.partner || (applies_ && edit_.change == Change::invert)) {
    warp.rows[instruction.writes[0].row][0] ^= active;
  } else if (applies_ && edit_.change == Change::other_extreme) {
    for (const unsigned lane : sim::Lanes{active}) {
      warp.rows[instruction.writes[0].row][lane] ^= kept_[0][lane] ^ kept_[1][lane];
    }
  } else if (applies_ && changes_operand(edit_)) {
    const sim::Slot& slot = instruction.reads[edit_.operand];
    const sim::Slot& result = instruction.writes[0];
    for (sim::RowIndex half = 0; half < (slot.wide ? 2U : 1U); ++half) {
      const bool holds_result = slot.row + half - result.row < (result.wide ? 2U : 1U);
      if (!holds_result) {
        warp.rows[slot.row + half] = kept_.at(half);
      }
    }
  }
}

void Editor::on_access(sim::Warp& warp, const sim::Instruction& instruction,
                       const sim::Access& access, sim::Touch /*touch*/,
                       sim::LaneMask /*unchanged*/) {
  for (const unsigned lane :
       sim::Lanes{applies_ && edit_.change == Change::load_beside ? access.lanes : 0}) {
    const std::int64_t position = access.positions[lane] + edit_.amount;
    if (position >= 0 && position + 4 <= std::ssize(access.region->data)) {
      std::memcpy(&warp.rows[instruction.writes[0].row][lane],
                  access.region->data.data() + position, 4);
    }
  }
}

}  // namespace labrun::explain
