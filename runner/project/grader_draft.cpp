#include "project/grader_draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "compile/tokens.h"
#include "course/sizes.h"
#include "course/typed_values.h"
#include "project/cases.h"
#include "project/phrases.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun {
namespace {

Argument argument_for(const Parameter& parameter) {
  Argument argument{.name = parameter.name, .type = parameter.type};
  if (parameter.is_pointer) {
    argument.shape.emplace_back();  // It is 0 until the shape is known.
    argument.role = parameter.is_const ? BufferRole::input : BufferRole::output;
  }
  if (!is_floating(argument.type)) {
    argument.low = 0;
    argument.high = argument.type == ElementType::uint8 ? 255 : 100;
  }
  return argument;
}

class DraftBuilder {
 public:
  DraftBuilder(const std::vector<Parameter>& parameters, const DraftOptions& options)
      : options_(options) {
    for (const Parameter& parameter : parameters) {
      problem_.arguments.push_back(argument_for(parameter));
      (parameter.is_pointer ? buffers_ : numbers_).push_back(parameter.name);
    }
  }

  GraderDraft draft() {
    read_roles();
    read_ranges();
    read_shapes();
    read_sizes();
    read_work();
    choose_timed_case(problem_, extents_, timed_);
    choose_cases(problem_, extents_);
    return {problem_, extents_};
  }

 private:
  // Calls `read` with each value of the option, and blames the option for what goes wrong.
  template <typename Read>
  void each(const std::string& option, const Read& read) const {
    const auto typed = options_.find(option);
    for (const std::string& text : typed == options_.end() ? Words() : typed->second) {
      try {
        read(text);
      } catch (const Error& mistake) {
        throw Error(fmt::format("{} {}: {}", option, text, mistake.what()));
      }
    }
  }

  Argument& among(const Words& names, const std::string& name, std::string_view kind) {
    if (std::ranges::count(names, name) == 0) {
      throw Error(fmt::format(
          "solve has no {} '{}'.{}", kind, name,
          suggestion(name, names, names.empty() ? "" : " It has " + listed(names, "and") + ".")));
    }
    return *std::ranges::find(problem_.arguments, name, &Argument::name);
  }

  Argument& buffer(const std::string& name) { return among(buffers_, name, "pointer"); }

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
        buffer(name).low = low;
        buffer(name).high = high;
      }
    });
  }

  void read_shapes() {
    Words unshaped = buffers_;
    each("--shape", [&](const std::string& text) {
      const Assignment shape = assignment_in(text, "--shape in=rows,cols --shape out=rows");
      for (const std::string& name : shape.names) {
        buffer(name).shape = std::vector<Formula>(shape.values.begin(), shape.values.end());
        std::erase(unshaped, name);
      }
    });
    Words lengths = numbers_;
    std::erase_if(lengths, [this](const std::string& name) {
      return is_floating(among(numbers_, name, "size").type);
    });
    if (!unshaped.empty() && lengths.size() != 1) {
      throw Error(
          fmt::format("cannot tell the shape of {}, because solve has {}. Add --shape {}={} if "
                      "that is right{}. A shape lists the dimensions in the order of a C array's "
                      "indices. Each is a size, a number or a formula such as n+1.",
                      listed(unshaped, "or"),
                      lengths.empty() ? "no size" : "the sizes " + listed(lengths, "and"),
                      joined(unshaped, ","), lengths.empty() ? "1024" : joined(lengths, ","),
                      unshaped.size() > 1 ? ", or one --shape for each" : ""));
    }
    for (const std::string& name : unshaped) {
      buffer(name).shape = {Formula(lengths.front())};
    }
  }

  std::set<std::string> names_in_shapes() const {
    std::set<std::string> names;
    for (const Argument& argument : problem_.arguments) {
      for (const Formula& extent : argument.shape) {
        for (const Token& token : code_tokens(extent.text())) {
          names.emplace(token.text);
        }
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
    Words unknown;
    for (const std::string& name : numbers_) {
      if (varied.contains(name)) {
        extents_.push_back({.name = name});
      } else if (!timed_.contains(name)) {
        unknown.push_back(name);
      }
    }
    if (!unknown.empty()) {
      throw Error(fmt::format("cannot tell what to pass as {}. Add --size {}=NUMBER",
                              listed(unknown, "or"), joined(unknown, "=NUMBER,")));
    }
    read_rule("--at-least", &Extent::at_least);
    read_rule("--multiple-of", &Extent::multiple_of);
    for (const Extent& extent : extents_) {
      among(numbers_, extent.name, "size").multiple_of =
          extent.multiple_of > 1 ? static_cast<int>(extent.multiple_of) : 0;
    }
  }

  void read_rule(const std::string& option, double Extent::*rule) {
    each_number(option, [&](const std::string& name, double value) {
      const auto extent =
          std::ranges::find(extents_, among(numbers_, name, "size").name, &Extent::name);
      if (extent == extents_.end()) {
        throw Error(fmt::format("{} is the same in every case, so it needs no rule", name));
      }
      if (value < 1 || value > 1e6 || value != std::floor(value)) {
        throw Error("give a whole number from 1 to a million");
      }
      (*extent).*rule = value;
    });
  }

  template <typename Read>
  void each_number(const std::string& option, const Read& read) const {
    each(option, [&](const std::string& text) {
      for (const std::string& item : split_at_commas(text)) {
        const Assignment number = assignment_in(item, option + " rows=64,cols=32");
        read(number.names.front(), read_number(number.values.front()));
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
    each("--shape", [&](const std::string& text) {
      for (const std::string& extent : assignment_in(text, "").values) {
        Formula{extent}(ones);
      }
    });
    each("--flops", [&](const std::string& text) { (problem_.flops = Formula(text))(ones); });
    each("--bytes", [&](const std::string& text) { (problem_.bytes = Formula(text))(ones); });
  }

  const DraftOptions& options_;
  Problem problem_;
  Words buffers_;
  Words numbers_;
  Sizes timed_;
  std::vector<Extent> extents_;
};

}  // namespace

double Extent::near(double wanted) const {
  return std::min(timed, multiple_of * std::ceil(std::max(wanted, at_least) / multiple_of));
}

GraderDraft draft_grader(const std::vector<Parameter>& parameters, const DraftOptions& options) {
  return DraftBuilder(parameters, options).draft();
}

}  // namespace labrun
