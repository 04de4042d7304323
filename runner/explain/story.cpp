#include "explain/story.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "explain/sources.h"
#include "support/lists.h"

namespace labrun::explain {
namespace {

constexpr std::size_t most_steps_followed = 2000;
constexpr std::size_t most_steps_told = 36;
constexpr std::size_t deepest_formula = 5;
constexpr std::size_t deepest_search = 400;
constexpr std::size_t most_searched = 50'000;
constexpr std::size_t most_arguments = 6;

struct Formula {
  std::string text;
  int binding = 3;  // 1 for a sum, 2 for a product, and 3 for what needs no brackets.
  bool has_work = false;

  std::string inside(int outer) const { return binding < outer ? "(" + text + ")" : text; }
};

std::pair<std::string_view, int> sign_for(const std::string& name) {
  static const std::map<std::string, std::pair<std::string_view, int>> signs{
      {"add", {"+", 1}}, {"sub", {"-", 1}},  {"mul", {"*", 2}},  {"div", {"/", 2}},
      {"rem", {"%", 2}}, {"shl", {"<<", 0}}, {"shr", {">>", 0}}, {"and", {"&", 0}},
      {"or", {"|", 0}},  {"xor", {"^", 0}}};
  const auto found = signs.find(name);
  return found == signs.end() ? std::pair<std::string_view, int>("", 3) : found->second;
}

ptx::Type type_for(ElementType type) {
  using enum ptx::Type::Kind;
  const auto width = static_cast<std::uint8_t>(8 * size_of(type));
  const bool is_signed =
      type == ElementType::int8 || type == ElementType::int32 || type == ElementType::int64;
  return {type == ElementType::bfloat16 ? bfloat
          : is_floating(type)           ? ieee
          : is_signed                   ? signed_integer
                                        : unsigned_integer,
          width};
}

class StoryTeller {
 public:
  StoryTeller(const Trace& trace, const Span& element) : trace_(trace) {
    const std::optional<Action> store = trace.store_behind(element);
    follows_indices_ = store && !trace.events[store->event].from_inputs;
    queue({.span = element}, type_for(trace.buffers[element.memory].type));
    for (std::size_t told = 0; told < queue_.size();) {  // It grows as the steps are told.
      const auto [source, type] = queue_[told++];
      source.span.bytes != 0 ? tell_write(source.span, type) : tell_value(source, type);
    }
  }

  std::vector<FindingStep> steps() && {
    std::ranges::stable_sort(told_, {}, &Told::time);
    std::map<SourceLine, std::size_t> totals;
    for (const Told& each : told_) {
      ++totals[each.step.where];
    }
    const std::size_t at_each_end =
        told_.size() <= most_steps_told
            ? told_.size()
            : std::max<std::size_t>(most_steps_told / 2 / totals.size(), 1);
    std::map<SourceLine, std::size_t> seen;
    std::vector<FindingStep> steps;
    if (queue_.size() >= most_steps_followed) {
      steps.push_back({{}, "", "The story is too long to tell whole. This is its end."});
    }
    for (Told& each : told_) {
      const std::size_t total = totals[each.step.where];
      const std::size_t number = seen[each.step.where]++;
      if (number < at_each_end || number + at_each_end >= total || total <= 2 * at_each_end + 1) {
        steps.push_back(std::move(each.step));
      } else if (number == at_each_end) {
        steps.push_back({each.step.where, "",
                         fmt::format("… and {} more steps on this line", total - 2 * at_each_end)});
      }
    }
    return steps;
  }

 private:
  struct Told {
    std::pair<EventId, unsigned> time;
    FindingStep step;
  };

  // Padding, such as the zeros that idle lanes bring to a sum, has no part in the story. Where a
  // search would be long, the answer is yes.
  bool holds_an_input(const Source& source, std::size_t depth = 0) {
    const Span& span = source.span;
    if (span.bytes != 0 ? span.writer == 0 : !trace_.event_of(source.value).from_inputs) {
      return span.bytes != 0 && trace_.memories[span.memory].buffer;
    }
    if (depth > deepest_search || searched_.size() > most_searched) {
      return true;
    }
    const auto [entry, is_new] = searched_.try_emplace(key_of(source), true);
    if (is_new) {
      std::vector<Source> parts;
      add_sources(trace_, source, parts);
      entry->second = std::ranges::any_of(parts, [&](const Source& part) {
        return part.role == Role::unknown || holds_an_input(part, depth + 1);
      });
    }
    return entry->second;
  }

  static std::array<std::uint32_t, 3> key_of(const Source& source) {
    return source.span.bytes != 0
               ? std::array{source.span.writer, source.span.position, 0U}
               : std::array{source.value.result, source.value.lane, source.bytes};
  }

  void queue(const Source& source, ptx::Type type) {
    const std::array key = key_of(source);
    if (source.span.bytes == 0 && !follows_indices_ && !holds_an_input(source)) {
      return;
    }
    if (key[0] != 0 && queue_.size() < most_steps_followed && queued_.insert(key).second) {
      queue_.emplace_back(source, type);
    }
  }

  void tell(Action action, std::string text) {
    const Event& event = trace_.events[action.event];
    told_.push_back({{action.event, action.lane},
                     {trace_.line_of(event), trace_.thread_of(event.warp, action.lane).in_words(),
                      std::move(text)}});
  }

  // `wanted` is the type that the reader takes it for, which may be just bits.
  std::string number(const Source& source, ptx::Type wanted) const {
    const Value value = trace_.origin_of(source.value);
    const Event& event = trace_.event_of(value);
    if (event.operation != nullptr && !wanted.is_float() &&
        event.operation->result_type.is_float()) {
      wanted = event.operation->result_type;
    }
    if (wanted.is_predicate()) {
      return trace_.is_true(value) ? "true" : "false";
    }
    std::uint64_t bits = trace_.bits(value) >> 8 * std::countr_zero(source.bytes | 8);
    if (wanted.bits == 64 && event.operation != nullptr &&
        value.result + 1 < trace_.results.size() &&
        trace_.results[value.result + 1].event == trace_.results[value.result].event) {
      bits |= std::uint64_t{trace_.bits({value.result + 1, value.lane})} << 32;
    } else if (wanted.bits == 64 && wanted.is_float() && value.result + 1 < trace_.results.size()) {
      bits |= std::uint64_t{trace_.bits({value.result + 1, value.lane})} << 32;  // A constant's.
    } else if (wanted.bits == 64) {
      wanted = ptx::b32;
    }
    return short_number(number_in(bits, wanted));
  }

  // The data that something was made from, one entry for each whole operand.
  std::vector<Source> parts_of(const Source& whole) const {
    std::vector<Source> parts;
    add_sources(trace_, whole, parts);
    std::erase_if(parts, [](const Source& part) { return part.role != Role::data; });
    return parts;
  }

  Formula in_memory(const Span& span, const std::string& value, ptx::Type type) {
    const Memory& memory = trace_.memories[span.memory];
    if (memory.is_arguments) {
      return {value};
    }
    queue({.span = span}, type);
    const bool is_input =
        span.writer == 0 && memory.buffer && !trace_.buffers[*memory.buffer].values.empty();
    if (is_input) {
      const Array& input = trace_.buffers[*memory.buffer];
      return {fmt::format("{} ({})", trace_.name_of(span),
                          short_number(input.values.at(span.position / size_of(input.type))))};
    }
    if (memory.is_local) {
      return {value.empty() ? memory.object.name : value};
    }
    return {value.empty() ? trace_.name_of(span)
                          : fmt::format("{} ({})", trace_.name_of(span), value)};
  }

  // The function that the student's line called, if the event lies inside a library.
  std::string library_function(const Event& event) const {
    const LaunchRecord& launch = trace_.launch_of(event);
    std::uint32_t context = event.operation->instruction->site == 0 ? event.context : 0;
    while (context != 0 && launch.image->code[launch.contexts[context].call].site == 0) {
      context = launch.contexts[context].parent;
    }
    return context == 0
               ? ""
               : sim::source_name(
                     launch.image->routines[launch.contexts[context].routine].function->name);
  }

  // What went into a library's function, without the steps inside it.
  Formula call_formula(const Source& result, const std::string& name) {
    std::vector<std::string> arguments;
    std::set<ResultId> seen;
    const Event& last = trace_.event_of(result.value);
    for (std::vector<Source> pending{result};
         !pending.empty() && arguments.size() < most_arguments;) {
      const Source source = pending.back();
      pending.pop_back();
      const Event& made = trace_.event_of(trace_.origin_of(source.value));
      const bool is_last = &made == &last;
      std::vector<Source> parts = parts_of(source);
      std::ranges::reverse(parts);
      for (Source& part : parts) {
        part.value = trace_.origin_of(part.value);
        const Event& event = trace_.event_of(part.value);
        const bool is_plain_argument = is_last && (name.find("min") != std::string::npos ||
                                                   name.find("max") != std::string::npos);
        if (part.span.bytes != 0 || (!event.from_inputs && !is_plain_argument) ||
            !seen.insert(part.value.result).second) {
          continue;
        }
        if (event.operation != nullptr && event.operation->kind == Kind::compute &&
            event.site == last.site && !is_plain_argument && library_function(event) == name) {
          pending.push_back(part);
        } else {
          arguments.insert(arguments.begin(), formula(part, made.operation->operand_type).text);
        }
      }
    }
    return {fmt::format("{}({})", name, arguments.empty() ? "…" : joined(arguments, ", ")), 3,
            true};
  }

  Formula computed(const Source& source, ptx::Type type) {
    const Event& event = trace_.event_of(source.value);
    const Operation& operation = *event.operation;
    const std::string& name = operation.name;
    const std::vector<Source> parts = parts_of(source);
    const bool only_moves =
        name == "mov" || name == "selp" || name == "prmt" || name == "ld" || name == "st" ||
        (name == "cvt" && operation.result_type.is_float() == operation.operand_type.is_float());
    if (only_moves && !parts.empty()) {
      return formula(parts.front(), name == "cvt" ? operation.operand_type : type);
    }
    if (const std::string function = library_function(event); !function.empty()) {
      return call_formula(source, function);
    }
    std::vector<Formula> operands;
    for (std::size_t index = 0; index < operation.first_row_of.size(); ++index) {
      const bool narrows =
          parts.size() == operation.first_row_of.size() && operation.operand_type.bits < 64;
      operands.push_back(formula(
          narrows ? parts[index] : Source{.value = trace_.operand(event, index, source.value.lane)},
          operation.operand_type));
    }
    if (const auto [sign, binding] = sign_for(name); !sign.empty() && operands.size() == 2) {
      return {fmt::format("{} {} {}", operands[0].inside(std::max(binding, 1)), sign,
                          operands[1].inside(binding + 1)),
              binding, true};
    }
    if ((name == "fma" || name == "mad") && operands.size() == 3) {
      return {fmt::format("{} * {} + {}", operands[0].inside(2), operands[1].inside(3),
                          operands[2].inside(2)),
              1, true};
    }
    if (name == "cvt" && !operands.empty() && operation.result_type.is_float()) {
      return operands[0];
    }
    return {fmt::format("{}({})",
                        name == "cvt"    ? "int"
                        : name == "neg"  ? "-"
                        : name == "setp" ? operation.modifier
                                         : name,
                        joined(operands, ", ", &Formula::text)),
            3, true};
  }

  std::string special_name(const Result& result) const {
    static constexpr std::array names{"threadIdx", "blockIdx", "blockDim", "gridDim"};
    const sim::SpecialRow& special =
        trace_.launch_of(*statement_).image->specials.at(result.earlier - 1);
    const auto which = static_cast<std::size_t>(special.special);
    return which < names.size() ? fmt::format("{}.{}", names.at(which), "xyz"[special.axis]) : "";
  }

  // As much of a value's making as belongs to the step that is being told. The rest is queued.
  Formula formula(Source source, ptx::Type type) {
    if (source.span.bytes != 0) {
      return in_memory(source.span, "", type);
    }
    source.value = trace_.origin_of(source.value);
    const Result& result = trace_.results[source.value.result];
    const Event& event = trace_.events[result.event];
    const std::string value = number(source, type);
    if (result.event == 0) {
      const std::string name = result.earlier == 0 ? "" : special_name(result);
      return {name.empty() ? value : fmt::format("{} ({})", name, value)};
    }
    const Kind kind = event.operation->kind;
    if (!event.known || (!event.from_inputs && !follows_indices_ && kind != Kind::load)) {
      return {value};
    }
    const bool is_elsewhere = event.site != statement_->site || event.warp != statement_->warp;
    if ((kind == Kind::load || kind == Kind::tile_load || kind == Kind::atomic) &&
        (!is_elsewhere || !is_first_hand(source))) {
      const std::vector<Source> parts = parts_of(source);
      return parts.empty() ? Formula{value} : in_memory(parts.front().span, value, type);
    }
    if (&event != statement_ &&
        (is_elsewhere || kind != Kind::compute || open_.size() >= deepest_formula ||
         std::ranges::count(open_, event.operation) != 0)) {
      queue(source, type);
      return {value};
    }
    open_.push_back(event.operation);
    Formula made = computed(source, type);
    open_.pop_back();
    return made;
  }

  // Whether a load deserves a step on its own line: one of a kernel's arguments does not.
  bool is_first_hand(const Source& load) const {
    const Event& event = trace_.event_of(load.value);
    return event.accesses != 0 && event.operation->kind != Kind::tile_load && event.from_inputs;
  }

  void tell_value(const Source& source, ptx::Type type) {
    const Action action{trace_.results[source.value.result].event, source.value.lane};
    const Event& event = *(statement_ = &trace_.events[action.event]);
    const std::vector<Source> parts = parts_of(source);
    const std::string value = number(source, type);
    const Kind kind = event.operation->kind;
    if (kind == Kind::shuffle && !parts.empty()) {
      Source sent = parts[0];
      sent.value = trace_.origin_of(sent.value);
      if (const Event& maker = trace_.event_of(sent.value);
          maker.operation != nullptr && maker.known) {
        queue(sent, type);
      }
      tell(action, fmt::format("gets {} from lane {} of its warp", value, parts[0].value.lane));
    } else if (kind == Kind::product && parts.size() > 2) {
      const ptx::Type factor = event.operation->instruction->source_type;
      std::string text = formula(parts[0], type).text;
      for (std::size_t index = 1; index + 1 < std::min(parts.size(), most_arguments); index += 2) {
        text += fmt::format(" + {} * {}", formula(parts[index], factor).text,
                            formula(parts[index + 1], factor).text);
      }
      tell(action, fmt::format("on the tensor cores, {} + … = {}, with {} products in all", text,
                               value, event.operation->shape.k));
    } else if (kind == Kind::vote || kind == Kind::shuffle || kind == Kind::product) {
      tell(action, fmt::format("gets {} from its warp", value));
    } else {
      const Formula made = formula(source, type);
      tell(action, made.has_work ? fmt::format("{} = {}", made.text, value)
                                 : (kind == Kind::compute ? "takes " : "loads ") + made.text);
    }
  }

  void tell_write(const Span& span, ptx::Type type) {
    const Access& access = trace_.write_of(span);
    const std::string name = trace_.memories[span.memory].is_local
                                 ? trace_.memories[span.memory].object.name
                                 : trace_.name_of(span);
    if (access.by == Access::By::unknown) {
      told_.push_back(
          {{},
           {{}, "", fmt::format("{} gets its value in a way that labrun does not follow", name)}});
      return;
    }
    if (access.by == Access::By::host_copy || access.by == Access::By::host_fill) {
      // The first access of a kernel after it gives the time.
      const auto later =
          std::find_if(trace_.accesses.begin() + span.writer / sim::warp_size,
                       trace_.accesses.end(), [](const Access& each) { return each.lanes != 0; });
      std::string text =
          access.by == Access::By::host_fill
              ? "fills " + name
              : fmt::format("copies {} to {}", in_memory(trace_.before_copy(span), "", type).text,
                            name);
      told_.push_back(
          {{later == trace_.accesses.end() ? ~0U : later->event - 1, sim::warp_size + span.writer},
           {trace_.host_steps[access.event].where, "", std::move(text)}});
      return;
    }
    const Action action{access.event, span.writer % sim::warp_size};
    const Event& event = *(statement_ = &trace_.events[action.event]);
    const std::vector<Source> parts = parts_of({.span = span});
    type = event.operation->operand_type.is_float() ? event.operation->operand_type : type;
    if (parts.empty()) {
      tell(action, "stores " + name);
    } else if (access.by == Access::By::update) {
      queue(parts.front().span.bytes != 0 ? parts.front() : Source{}, type);
      const Source& operand =
          *std::ranges::find(parts, 0U, [](const Source& part) { return part.span.bytes; });
      const bool adds =
          event.operation->instruction->source->opcode.find(".add") != std::string::npos;
      tell(action, fmt::format(fmt::runtime(adds ? "atomically adds {} to {}"
                                                 : "atomically combines {} with {}"),
                               formula(operand, type).text, name));
    } else if (const Formula made = formula(parts.front(), type); made.has_work) {
      tell(action,
           fmt::format("stores {} = {} in {}", made.text, number(parts.front(), type), name));
    } else {
      tell(action, fmt::format("stores {} in {}", made.text, name));
    }
  }

  const Trace& trace_;
  bool follows_indices_ = false;  // The element is made from no input, so they are its story.
  std::vector<std::pair<Source, ptx::Type>> queue_;
  std::set<std::array<std::uint32_t, 3>> queued_;
  std::map<std::array<std::uint32_t, 3>, bool> searched_;
  std::vector<Told> told_;
  const Event* statement_ = nullptr;
  std::vector<const Operation*> open_;  // Those whose formulas are being written.
};

}  // namespace

std::vector<FindingStep> story_of(const Trace& trace, std::size_t buffer, std::size_t offset) {
  return StoryTeller(trace, trace.final_element(buffer, offset)).steps();
}

}  // namespace labrun::explain
