#include "project/grader_draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "course/members.h"
#include "course/sizes.h"
#include "course/typed_values.h"
#include "execute/simulated_trial.h"
#include "project/cases.h"
#include "project/phrases.h"
#include "project/saved_cases.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun {
namespace {

void set_usual_range(Argument& part) {
  if (!is_floating(part.type)) {
    part.low = 0;
    part.high = part.type == ElementType::uint8 ? 255 : 100;
    part.high = part.declared.empty() ? part.high : 1;
  }
}

void reshape(Argument& buffer, const std::vector<Formula>& shape) {
  const std::size_t stride = stride_of(buffer);
  buffer.shape = shape;
  if (!buffer.members.empty()) {
    lay_out_members(buffer, stride);
  }
}

class DraftBuilder {
 public:
  DraftBuilder(const std::vector<Argument>& parameters, const DraftOptions& options)
      : options_(options) {
    problem_.arguments = parameters;
    for (Argument& argument : problem_.arguments) {
      std::ranges::for_each(parts_of(argument), set_usual_range);
      (argument.is_buffer() ? buffers_ : numbers_).push_back(argument.name);
    }
  }

  GraderDraft draft() {
    read_roles();
    read_derived_numbers();
    read_shapes();
    read_ranges();
    read_indices();
    read_tolerances();
    read_sizes();
    read_work();
    choose_timed_case(problem_, extents_, timed_);
    choose_cases(problem_, extents_);
    complete_saved_cases();
    return {problem_, extents_, stated_ranges_, stated_tolerances_};
  }

 private:
  Words typed(const std::string& option) const {
    return options_.contains(option) ? options_.at(option) : Words();
  }

  // Calls `read` with each value of the option, and blames the option for what goes wrong.
  template <typename Read>
  void each(const std::string& option, const Read& read) const {
    for (const std::string& text : typed(option)) {
      try {
        read(text);
      } catch (const Error& mistake) {
        throw Error("{} {}: {}", option, text, mistake.what());
      }
    }
  }

  Argument& among(const Words& names, const std::string& name, std::string_view kind) {
    if (std::ranges::count(names, name) == 0) {
      throw Error(
          "solve has no {} '{}'.{}", kind, name,
          suggestion(name, names, names.empty() ? "" : " It has " + listed(names, "and") + "."));
    }
    return *std::ranges::find(problem_.arguments, name, &Argument::name);
  }

  Argument& buffer(const std::string& name) { return among(buffers_, name, "pointer"); }

  // The buffer or the member of this name, or each member under it. Where those are of both kinds,
  // only the floating ones or only the integers.
  std::vector<Argument*> parts_named(const std::string& name, bool floating) {
    std::vector<Argument*> parts;
    Words names;
    for (const std::string& each : buffers_) {
      for (Argument& part : parts_of(buffer(each))) {
        names.push_back(part.name);
        if (part.name == name || part.name.starts_with(name + ".")) {
          parts.push_back(&part);
        }
      }
    }
    if (parts.empty()) {
      among(names, name, "pointer");
    }
    const auto is_other = [&](const Argument* part) { return is_floating(part->type) != floating; };
    if (!std::ranges::all_of(parts, is_other)) {
      std::erase_if(parts, is_other);
    }
    return parts;
  }

  void read_roles() {
    for (const auto& [option, role] : {std::pair{"--input", BufferRole::input},
                                       {"--in-out", BufferRole::in_out},
                                       {"--scratch", BufferRole::scratch}}) {
      each(option, [this, named = role](const std::string& text) {
        for (const std::string& name : split_at_commas(text)) {
          buffer(name).role = named;
        }
      });
    }
    problem_.named_cases = find_saved_cases(problem_, typed("--data"), typed("--expect"));
    if (std::ranges::count(problem_.arguments, BufferRole::output, &Argument::role) +
            std::ranges::count(problem_.arguments, BufferRole::in_out, &Argument::role) ==
        0) {
      throw Error(
          "solve has no output, so there is nothing to check. Give it a pointer that is not const, "
          "and store the result there.");
    }
  }

  void read_ranges() {
    each("--range", [this](const std::string& text) {
      const Assignment range = assignment_in(text, "--range in=0,1");
      const double low = read_number(range.values.front());
      const double high = read_number(range.values.back());
      if (range.values.size() != 2 || low > high) {
        throw Error("give the lowest value and then the highest, as in --range in=0,1");
      }
      for (const std::string& name : range.names) {
        for (Argument* part : parts_named(name, true)) {
          part->low = low;
          part->high = high;
          stated_ranges_.insert(part->name);
        }
      }
    });
  }

  void read_indices() {
    for (const auto& [option, order] : {std::pair{"--indices", Order::random},
                                        {"--distinct", Order::distinct},
                                        {"--offsets", Order::offsets}}) {
      each(option, [this, example = fmt::format("{} index=n", option),
                    named = order](const std::string& text) {
        const Assignment indices = assignment_in(text, example);
        for (const std::string& name : indices.names) {
          for (Argument* part : parts_named(name, false)) {
            if (is_floating(part->type) || !starts_with_values(*part) ||
                indices.values.size() != 1) {
              throw Error("name inputs that hold integers, and one length, as in {}", example);
            }
            part->indices = Formula(indices.values.front());
            part->order = named;
          }
        }
      });
    }
    each("--sorted", [this](const std::string& text) {
      for (const std::string& name : split_at_commas(text)) {
        for (Argument* part : parts_named(name, true)) {
          part->order = part->order == Order::random ? Order::sorted : part->order;
          if (part->order == Order::distinct) {
            throw Error("labrun cannot make indices that are both distinct and sorted");
          }
        }
      }
    });
  }

  void read_tolerances() {
    each_number("--tolerance", [this](const std::string& name, double fraction) {
      for (const Argument* part : parts_named(name, true)) {
        if (!is_result(*part) || !is_floating(part->type) || !(fraction >= 0 && fraction < 1)) {
          throw Error(
              "name a floating-point output, and a fraction below 1, as in --tolerance out=1e-3");
        }
        stated_tolerances_[part->name] = fraction;
      }
    });
  }

  // --size stride=cols
  void read_derived_numbers() {
    each_assignment("--size", [this](const std::string& name, const std::string& value) {
      if (is_derived(value)) {
        among(numbers_, name, "size").value = Formula(value);
        std::erase(numbers_, name);
      }
    });
  }

  static bool is_derived(const std::string& value) { return !names_in(value).empty(); }

  void read_shapes() {
    Words unshaped = buffers_;
    each("--shape", [&](const std::string& text) {
      const Assignment shape = assignment_in(text, "--shape in=rows,cols --shape out=rows");
      for (const std::string& name : shape.names) {
        reshape(buffer(name), std::vector<Formula>(shape.values.begin(), shape.values.end()));
        std::erase(unshaped, name);
      }
    });
    for (const std::string& name : Words(unshaped)) {
      if (!problem_.named_cases.empty() && is_saved_as_number(problem_.named_cases.front(), name)) {
        reshape(buffer(name), {Formula("1")});
        std::erase(unshaped, name);
      }
    }
    Words lengths = numbers_;
    std::erase_if(lengths, [this](const std::string& name) {
      const Argument& number = among(numbers_, name, "size");
      return is_floating(number.type) || !number.declared.empty() ||
             (!problem_.named_cases.empty() && problem_.named_cases.front().inputs.contains(name) &&
              numbers_.size() > 1);
    });
    if (!unshaped.empty() && lengths.size() != 1) {
      std::string guess = problem_.named_cases.empty() || !typed("--shape").empty()
                              ? ""
                              : shapes_suggested(problem_, problem_.named_cases.front(), lengths);
      const bool is_shared = guess.empty() && unshaped.size() > 1;
      if (guess.empty()) {
        guess = fmt::format("--shape {}={}", joined(unshaped, ","),
                            lengths.empty() ? "1024" : joined(lengths, ","));
      }
      throw Error(
          "cannot tell the shape of {}, because solve has {}. Add {} if "
          "that is right{}. A shape lists the dimensions in the order of a C array's "
          "indices. Each is a size, a number or a formula such as n+1.",
          listed(unshaped, "or"),
          lengths.empty() ? "no size" : "the sizes " + listed(lengths, "and"), guess,
          is_shared ? ", or one --shape for each" : "");
    }
    for (const std::string& name : unshaped) {
      reshape(buffer(name), {Formula(lengths.front())});
    }
  }

  std::set<std::string> names_in_shapes() const {
    std::set<std::string> names;
    for (const Argument& argument : problem_.arguments) {
      for (const Formula& extent : argument.shape) {
        names.merge(names_in(extent.text()));
      }
    }
    return names;
  }

  void read_sizes() {
    std::set<std::string> varied = names_in_shapes();
    each_number("--size", [&](const std::string& name, double value) {
      if (!varied.contains(name)) {
        among(numbers_, name, "size");
      }
      check_size(problem_, name, timed_[name] = value);
    });
    each("--fixed", [&](const std::string& text) {
      for (const std::string& name : split_at_commas(text)) {
        varied.erase(among(numbers_, name, "size").name);
      }
    });
    read_saved_sizes(varied);
    Words unknown;
    for (const std::string& name : numbers_) {
      if (varied.contains(name)) {
        extents_.push_back({.name = name});
      } else if (!timed_.contains(name)) {
        unknown.push_back(name);
      }
    }
    if (!unknown.empty()) {
      throw Error("cannot tell what to pass as {}. Add --size {}=NUMBER", listed(unknown, "or"),
                  joined(unknown, "=NUMBER,"));
    }
    read_rule("--at-least", &Extent::at_least);
    read_rule("--multiple-of", &Extent::multiple_of);
    for (const Extent& extent : extents_) {
      among(numbers_, extent.name, "size").multiple_of =
          extent.multiple_of > 1 ? static_cast<int>(extent.multiple_of) : 0;
    }
  }

  // A number that is the same in all random cases may come from the files too.
  void read_saved_sizes(const std::set<std::string>& varied) {
    const std::set<std::string> in_shapes = names_in_shapes();
    Sizes known = timed_;
    std::erase_if(known, [&](const auto& size) { return in_shapes.contains(size.first); });
    for (NamedCase& saved : problem_.named_cases) {
      measure_saved_case(problem_, saved, known);
      for (const auto& size : saved.sizes) {
        if (std::ranges::count(numbers_, size.first) != 0 && !varied.contains(size.first)) {
          timed_.insert(size);
        }
      }
    }
  }

  void complete_saved_cases() {
    for (NamedCase& saved : problem_.named_cases) {
      std::erase_if(saved.sizes,
                    [&](const auto& size) { return !problem_.round.sizes.contains(size.first); });
      for (const auto& [name, usual] : problem_.round.sizes) {
        if (!saved.sizes.contains(name) && std::ranges::count(extents_, name, &Extent::name) != 0) {
          throw Error(
              "cannot tell {0} from the saved arrays. Save each with the dimensions of its "
              "--shape, or save the number as {0}.npy beside them.",
              name);
        }
        check_size(problem_, name, saved.sizes.emplace(name, usual).first->second);
      }
      const Trial trial = make_named_trial(problem_, saved, 0);
      if (const std::string refusal = too_large_to_simulate(problem_, trial); !refusal.empty()) {
        throw Error("the saved arrays are too large: {} Save a smaller case, such as a few rows.",
                    refusal);
      }
      Sizes lengths = saved.sizes;
      std::erase_if(lengths, [this](const auto& size) {
        return std::ranges::count(extents_, size.first, &Extent::name) == 0;
      });
      for (Argument& input : problem_.arguments) {
        for (Argument& part : parts_of(input)) {
          if (&saved == problem_.named_cases.data() && trial.saved.contains(input.name) &&
              !stated_ranges_.contains(part.name) && !part.indices) {
            follow_saved_values(input, part, trial.saved.at(input.name), lengths);
          }
        }
      }
    }
  }

  void read_rule(const std::string& option, double Extent::*rule) {
    each_number(option, [&](const std::string& name, double value) {
      const auto extent =
          std::ranges::find(extents_, among(numbers_, name, "size").name, &Extent::name);
      if (extent == extents_.end()) {
        throw Error("{} is the same in every case, so it needs no rule", name);
      }
      if (value < 1 || value > 1e6 || value != std::floor(value)) {
        throw Error("give a whole number from 1 to a million");
      }
      (*extent).*rule = value;
    });
  }

  template <typename Read>
  void each_assignment(const std::string& option, const Read& read) const {
    each(option, [&](const std::string& text) {
      for (const std::string& item : split_at_commas(text)) {
        const Assignment number = assignment_in(item, option + " rows=64,cols=32");
        read(number.names.front(), number.values.front());
      }
    });
  }

  template <typename Read>
  void each_number(const std::string& option, const Read& read) const {
    each_assignment(option, [&](const std::string& name, const std::string& value) {
      if (option != "--size" || !is_derived(value)) {
        read(name, read_number(value));
      }
    });
  }

  void read_work() {
    Words terms;
    for (const Argument& argument : problem_.arguments) {
      if (argument.is_buffer() && argument.role != BufferRole::scratch) {
        const std::size_t trips = argument.role == BufferRole::in_out ? 2 : 1;
        terms.push_back(std::to_string(trips * size_of(argument.type)));
        for (const Formula& extent : argument.shape) {
          const bool is_sum = extent.text().find_first_of("+-") != std::string::npos;
          terms.back() += " * " + (is_sum ? "(" + extent.text() + ")" : extent.text());
        }
      }
    }
    problem_.bytes = Formula(joined(terms, " + "));
    Sizes ones = timed_;
    for (const Extent& extent : extents_) {
      ones[extent.name] = 1;
    }
    for (const char* option : {"--shape", "--indices", "--distinct", "--offsets"}) {
      each(option, [&](const std::string& text) {
        for (const std::string& extent : assignment_in(text, "").values) {
          Formula{extent}(ones);
        }
      });
    }
    each_assignment(
        "--size", [&](const std::string&, const std::string& value) { read_number(value, ones); });
    each("--flops", [&](const std::string& text) { (problem_.flops = Formula(text))(ones); });
    each("--bytes", [&](const std::string& text) { (problem_.bytes = Formula(text))(ones); });
  }

  const DraftOptions& options_;
  Problem problem_;
  Words buffers_;
  Words numbers_;
  Sizes timed_;
  std::vector<Extent> extents_;
  std::set<std::string> stated_ranges_;
  std::map<std::string, double> stated_tolerances_;
};

}  // namespace

double Extent::near(double wanted) const {
  return std::min(timed, multiple_of * std::ceil(std::max(wanted, at_least) / multiple_of));
}

GraderDraft draft_grader(const std::vector<Argument>& parameters, const DraftOptions& options) {
  return DraftBuilder(parameters, options).draft();
}

}  // namespace labrun
