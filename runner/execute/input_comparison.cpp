#include "execute/input_comparison.h"

#include <algorithm>
#include <iterator>

#include "course/members.h"

namespace labrun {
namespace {

using explain::InputId;

constexpr std::size_t most_confirmed_singly = 4;

std::vector<InputId> inputs_only_in(const std::set<InputId>& first,
                                    const std::set<InputId>& second) {
  std::vector<InputId> only;
  std::ranges::set_difference(first, second, std::back_inserter(only));
  return only;
}

// Whether changing the inputs moves the element on one side alone.
bool matter_only_to(Side side, const std::vector<InputId>& inputs, const ValueCase& values,
                    const Contents& results, OutputElement element, Effort& effort) {
  const std::size_t size = size_of(values.buffers[element.buffer].type);
  const auto moves = [&](Side which, const Contents& changed) -> std::optional<bool> {
    const std::optional<Contents> after = values.run(which, changed, effort);
    const auto bytes = [&](const Contents& all) {
      return std::span(all[element.buffer]).subspan(element.offset * size, size);
    };
    return after ? std::optional(!std::ranges::equal(
                       bytes(*after),
                       bytes(which == Side::student ? results : values.from_reference)))
                 : std::nullopt;
  };
  // Whole numbers beside them are mostly indices, which cannot take just any value.
  const bool has_floats = std::ranges::any_of(inputs, [&](InputId input) {
    const Argument* const part = part_at(values.buffers[input.first], input.second);
    return part != nullptr && is_floating(part->type);
  });
  // The ends of an input's range get past a max or a min, and the last keeps a product's sign
  // apart.
  for (const double share : {1.0, 0.0, 0.7}) {
    Contents changed = values.inputs;
    for (const auto& [buffer, offset] : inputs) {
      const Argument* const input = part_at(values.buffers[buffer], offset);
      if (input == nullptr || (has_floats && !is_floating(input->type))) {
        continue;
      }
      const gpu::InputRecipe recipe = recipe_for(*input, values.trial);
      store_element(input->type, recipe.low + share * (recipe.high - recipe.low),
                    &changed[buffer][offset * size_of(input->type)]);
    }
    if (!inputs.empty() && moves(side, changed) == true) {
      return moves(side == Side::student ? Side::reference : Side::student, changed) == false;
    }
  }
  return false;
}

}  // namespace

std::optional<explain::Trace> trace_element(const ValueCase& values, Side side,
                                            OutputElement element, Effort& effort) {
  std::optional<explain::Trace> trace = values.trace(side, effort);
  const std::optional<explain::Action> store =
      trace && trace->is_cut
          ? trace->store_behind(trace->final_element(element.buffer, element.offset))
          : std::nullopt;
  if (store && !trace->events[store->event].known) {
    const explain::WarpRecord& warp = trace->warps[trace->events[store->event].warp];
    if (std::optional<explain::Trace> closer =
            values.trace(side, effort, explain::BlockId{warp.launch, warp.block})) {
      return closer;
    }
  }
  return trace;
}

InputComparison compare_inputs(const ValueCase& values, const explain::Trace& trace,
                               const Contents& results, OutputElement element, Effort& effort) {
  InputComparison comparison{explain::inputs_reaching(trace, element.buffer, element.offset)};
  const explain::Reach& own = comparison.own;
  const std::optional<explain::Trace> reference =
      own.is_whole ? trace_element(values, Side::reference, element, effort) : std::nullopt;
  const explain::Reach right =
      reference ? explain::inputs_reaching(*reference, element.buffer, element.offset)
                : explain::Reach();
  if (!reference || !right.is_whole) {
    return comparison;
  }
  const auto confirmed = [&](Side side, const explain::Reach& with, const explain::Reach& without) {
    const auto matter = [&](const std::vector<InputId>& inputs) {
      return matter_only_to(side, inputs, values, results, element, effort);
    };
    std::vector<InputId> inputs = inputs_only_in(with.used, without.looked_at);
    if (!inputs.empty()) {
      return matter(inputs) ? inputs : std::vector<InputId>();
    }
    // What a thread has only tested may have had no say in this element.
    inputs = inputs_only_in(with.looked_at, without.looked_at);
    std::erase_if(inputs, [&, many = inputs.size() > most_confirmed_singly](InputId input) {
      return many || !matter({input});
    });
    return inputs;
  };
  comparison.missing = confirmed(Side::reference, right, own);
  comparison.extra = confirmed(Side::student, own, right);
  comparison.are_same = !own.used.empty() && own.used == right.used && comparison.missing.empty() &&
                        comparison.extra.empty();
  return comparison;
}

}  // namespace labrun
