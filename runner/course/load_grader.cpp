// Reads a file in graders/ into a Problem.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "course/course.h"
#include "course/members.h"
#include "course/products.h"
#include "course/sizes.h"
#include "course/yaml_value.h"
#include "support/error.h"
#include "support/lines.h"

namespace labrun {
namespace {

constexpr int most_frames = 120;
constexpr int most_frame_side = 512;

ElementType read_type(const YamlValue& value) {
  std::vector<std::string> names;
  for (int type = 0; type <= static_cast<int>(ElementType::uint64); ++type) {
    names.emplace_back(name_of(static_cast<ElementType>(type)));
  }
  return static_cast<ElementType>(value.one_of(names));
}

Architecture read_architecture(const YamlValue& value) {
  const std::string& text = value.text();
  const bool exact = text.ends_with('a');
  const std::string digits = text.substr(0, text.size() - (exact ? 1 : 0));
  if (digits.size() < 2 || digits.size() > 3 || !is_digits(digits)) {
    value.fail("expected one such as 80, for that or any later GPU, or 90a, for that one alone.");
  }
  return {std::stoi(digits), exact};
}

Range read_range(const YamlValue& value) {
  const Range range{value.items().front().number(), value.items().back().number()};
  if (value.items().size() != 2 || range.low > range.high) {
    value.fail("expected [low, high].");
  }
  return range;
}

class GraderReader {
 public:
  explicit GraderReader(const std::filesystem::path& file)
      : folder_(file.parent_path()), file_(YamlValue::load(file)) {
    problem_.name = file.stem().string();
  }

  Problem read() {
    file_.allow_keys({"arguments", "sizes", "cases", "round", "timed", "baseline", "flops", "bytes",
                      "times_launch_gaps", "reference", "arithmetic", "products", "figures",
                      "architecture", "gpu_only", "animation", "named_cases", "against",
                      "simulator_only"});
    read_arguments();
    if (const YamlValue* flops = file_.find("flops")) {
      problem_.flops = read_formula(*flops);
    }
    if (const YamlValue* arithmetic = file_.find("arithmetic")) {
      problem_.arithmetic = static_cast<Arithmetic>(arithmetic->one_of({"fp32", "tensor"}));
    }
    if (const YamlValue* architecture = file_.find("architecture")) {
      problem_.architecture = read_architecture(*architecture);
    }
    problem_.gpu_only = file_.has_flag("gpu_only");
    problem_.shows_figures = file_.has_flag("figures");
    if (const YamlValue* bytes = file_.find("bytes")) {
      problem_.bytes = read_formula(*bytes);
    }
    for (const YamlValue& item : file_.at("cases").items()) {
      problem_.cases.push_back(read_case(item));
    }
    problem_.round = read_case(file_.at("round"));
    if (const YamlValue* named = file_.find("named_cases")) {
      for (const YamlValue& entry : named->entries()) {
        problem_.named_cases.push_back(read_named_case(entry));
      }
    }
    if (const YamlValue* against = file_.find("against")) {
      problem_.against = against->file_under(folder_);
    }
    if (const YamlValue* simulator_only = file_.find("simulator_only")) {
      problem_.simulator_only = simulator_only->flag();
    }
    read_timing();
    if (const YamlValue* animation = file_.find("animation")) {
      problem_.animation = read_animation(*animation);
    }
    if (const YamlValue* reference = file_.find("reference")) {
      problem_.reference = reference->file_under(folder_);
    } else {
      problem_.reference = folder_ / (problem_.name + ".cu");
      file_.require_file(problem_.reference);
    }
    return problem_;
  }

 private:
  // A formula is tried on every case, so that a mistake in it shows now and at its own line.
  Formula read_formula(const YamlValue& value, bool may_be_negative = false) {
    formulas_.emplace_back(&value, may_be_negative);
    return value.formula();
  }

  void read_arguments() {
    std::vector<std::string> names;
    const auto declare = [&names](const YamlValue& name) {
      if (std::ranges::find(names, name.name()) != names.end()) {
        name.fail(fmt::format("'{}' is used twice.", name.text()));
      }
      names.push_back(name.text());
    };
    for (const YamlValue& item : file_.at("arguments").items()) {
      if (item.find("members") != nullptr && item.find("shape") == nullptr) {
        read_struct_parameter(item);
      } else {
        problem_.arguments.push_back(read_argument(item, item.at("name").name()));
      }
      declare(item.at("name"));
    }
    bool has_output = false;
    for (const Argument& argument : problem_.arguments) {
      if (!argument.is_buffer() && !argument.value) {
        size_names_.push_back(argument.name);
      }
      has_output |= argument.role == BufferRole::output || argument.role == BufferRole::in_out;
    }
    if (!has_output) {
      file_.at("arguments").fail("no argument has the role output or in_out.");
    }
    if (const YamlValue* sizes = file_.find("sizes")) {
      for (const YamlValue& item : sizes->items()) {
        declare(item);
        size_names_.push_back(item.text());
      }
    }
  }

  void read_struct_parameter(const YamlValue& value) {
    value.allow_keys({"name", "declared", "bytes", "members"});
    for (Argument& member : read_members(value, value.at("name").name())) {
      member.passed_in = {value.at("name").name(), value.at("declared").text(),
                          static_cast<std::size_t>(value.at("bytes").whole_number())};
      problem_.arguments.push_back(std::move(member));
    }
  }

  std::vector<Argument> read_members(const YamlValue& owner, const std::string& name) {
    const bool in_buffer = owner.find("shape") != nullptr;
    std::vector<Argument> members;
    for (const YamlValue& item : owner.at("members").items()) {
      if (in_buffer) {
        item.allow_keys(
            {"name", "type", "declared", "offset", "range", "indices", "order", "tolerance"});
      }
      Argument& member =
          members.emplace_back(read_argument(item, name + "." + item.at("name").text(), in_buffer));
      member.offset = static_cast<std::size_t>(item.at("offset").whole_number());
      if (member.offset + (member.is_buffer() ? sizeof(Address) : size_of(member.type)) >
          static_cast<std::size_t>(owner.at("bytes").whole_number())) {
        item.at("offset").fail("the member would end past the 'bytes' of its struct.");
      }
    }
    return members;
  }

  Argument read_argument(const YamlValue& value, const std::string& name, bool in_buffer = false) {
    value.allow_keys({"name", "type", "shape", "role", "memory", "range", "tolerance", "image",
                      "multiple_of", "declared", "value", "indices", "order", "members", "bytes",
                      "offset"});
    Argument argument{.name = name};
    if (value.find("members") == nullptr) {
      argument.type = read_type(value.at("type"));
    } else {
      value.allow_keys(
          {"name", "declared", "shape", "role", "memory", "members", "bytes", "offset"});
      argument.declared = value.at("declared").text();
    }
    const bool is_buffer = value.find("shape") != nullptr || in_buffer;
    for (const YamlValue& entry : value.entries()) {
      if (entry.key() == "name" || entry.key() == "type" || entry.key() == "offset") {
        continue;
      }
      if (entry.key() == "declared") {
        argument.declared = entry.text();
        continue;
      }
      if (entry.key() == "value" && !is_buffer) {
        argument.value = read_formula(entry, true);
        continue;
      }
      if (entry.key() == "multiple_of") {
        argument.multiple_of = entry.whole_number();
        if (is_buffer || argument.multiple_of == 0) {
          entry.fail("only a size can have this key, and it must be at least 1.");
        }
        continue;
      }
      if (!is_buffer) {
        entry.fail("only a buffer can have this key, and a buffer needs a 'shape'.");
      }
      read_buffer_key(entry, argument);
    }
    if (argument.image && argument.shape.size() != 2 && argument.shape.size() != 3) {
      value.at("image").fail("an image's shape is [height, width] or [height, width, channels].");
    }
    if (!argument.indices &&
        (argument.order == Order::distinct || argument.order == Order::offsets)) {
      value.at("order").fail("this order needs the key 'indices' too.");
    }
    if (value.find("members") != nullptr) {
      argument.members = read_members(value, name);
      lay_out_members(argument, static_cast<std::size_t>(value.at("bytes").whole_number()));
    }
    return argument;
  }

  void read_buffer_key(const YamlValue& entry, Argument& buffer) {
    if (entry.key() == "shape") {
      for (const YamlValue& extent : entry.items()) {
        buffer.shape.push_back(read_formula(extent));
      }
    } else if (entry.key() == "role") {
      buffer.role = static_cast<BufferRole>(entry.one_of({"input", "output", "in_out", "scratch"}));
    } else if (entry.key() == "memory") {
      buffer.memory =
          static_cast<MemoryKind>(entry.one_of({"device", "managed", "pinned", "pageable"}));
    } else if (entry.key() == "range") {
      const Range range = read_range(entry);
      buffer.low = range.low;
      buffer.high = range.high;
    } else if (entry.key() == "indices") {
      buffer.indices = read_formula(entry);
      if (is_floating(buffer.type)) {
        entry.fail("indices need an integer type.");
      }
    } else if (entry.key() == "order") {
      buffer.order = static_cast<Order>(entry.one_of({"random", "distinct", "sorted", "offsets"}));
    } else if (entry.key() == "tolerance") {
      buffer.tolerance = read_tolerance(entry);
    } else if (entry.key() == "image") {
      buffer.image = entry.flag();
    } else if (entry.key() == "value") {
      entry.fail("only a number can have this key.");
    }
  }

  Tolerance read_tolerance(const YamlValue& value) {
    value.allow_keys({"absolute", "relative", "rms"});
    Tolerance tolerance;
    for (const YamlValue& entry : value.entries()) {
      if (entry.key() == "rms") {
        tolerance.rms = read_formula(entry);
      } else {
        (entry.key() == "absolute" ? tolerance.absolute : tolerance.relative) = read_formula(entry);
      }
    }
    return tolerance;
  }

  // The sizes may be formulas over `known`.
  Case read_case(const YamlValue& value, const Sizes& known = {}) const {
    std::vector<std::string> keys = size_names_;
    keys.insert(keys.end(), {"integers", "photo"});
    value.allow_keys(keys);
    Case result;
    for (const std::string& name : size_names_) {
      const Formula size = value.at(name).formula();
      value.at(name).blame([&] { check_size(problem_, name, result.sizes[name] = size(known)); });
    }
    result.integers = value.has_flag("integers");
    if (const YamlValue* photo = value.find("photo")) {
      result.photo = photo->file_under(folder_);
    }
    for (const auto& known_formula : formulas_) {
      const YamlValue* const formula = known_formula.first;
      formula->blame([&] {
        const double outcome = formula->formula()(result.sizes);
        if (!std::isfinite(outcome) || (outcome < 0 && !known_formula.second)) {
          throw Error("'{}' is {} for {}", formula->text(), outcome,
                      describe(problem_, result.sizes));
        }
      });
    }
    for (const Argument& argument : problem_.arguments) {
      value.blame([&] { argument.element_count(result.sizes); });
    }
    value.blame([&] { check_indices(problem_, result.sizes); });
    return result;
  }

  // The entries under a key of a named case. Each names a buffer of that role, or with `by_part`
  // a member in place of its buffer.
  std::vector<YamlValue> for_buffers(const YamlValue& value, std::string_view key, BufferRole role,
                                     bool by_part) const {
    const YamlValue* const map = value.find(key);
    if (map == nullptr) {
      return {};
    }
    std::vector<std::string> names;
    for (const Argument& buffer : problem_.arguments) {
      for (const Argument& part : by_part ? parts_of(buffer) : std::span(&buffer, 1)) {
        if (buffer.is_buffer() && (buffer.role == role || buffer.role == BufferRole::in_out)) {
          names.push_back(part.name);
        }
      }
    }
    map->allow_keys(names);
    return map->entries();
  }

  NamedCase read_named_case(const YamlValue& value) const {
    value.allow_keys({"sizes", "seed", "ranges", "absolute", "inputs", "expected"});
    NamedCase named{value.key(), read_case(value.at("sizes")).sizes};
    if (const YamlValue* seed = value.find("seed")) {
      named.seed = seed->whole_number();
    }
    for (const YamlValue& entry : for_buffers(value, "ranges", BufferRole::input, true)) {
      named.ranges[entry.key()] = read_range(entry);
    }
    for (const YamlValue& entry : for_buffers(value, "absolute", BufferRole::output, true)) {
      named.absolute[entry.key()] = entry.number();
    }
    // These are opened by the check that needs them: a far side gets the grader without them.
    for (const YamlValue& entry : for_buffers(value, "inputs", BufferRole::input, false)) {
      named.inputs[entry.key()] = folder_ / entry.text();
    }
    for (const YamlValue& entry : for_buffers(value, "expected", BufferRole::output, false)) {
      named.expected[entry.key()] = folder_ / entry.text();
    }
    for (const Argument& buffer : problem_.arguments) {
      if (!named.expected.empty() && buffer.is_buffer() && !named.inputs.contains(buffer.name) &&
          (buffer.role == BufferRole::input || buffer.role == BufferRole::in_out)) {
        value.at("expected")
            .fail(fmt::format("expected outputs need every input, and 'inputs' lacks {}.",
                              buffer.name));
      }
    }
    return named;
  }

  Animation read_animation(const YamlValue& value) const {
    value.allow_keys({"frames", "height", "width", "case"});
    const auto count = [&](std::string_view key, int most) {
      const int number = value.at(key).whole_number();
      if (number < 1 || number > most) {
        value.at(key).fail(fmt::format("expected a number from 1 to {}.", most));
      }
      return number;
    };
    Animation animation{.height = count("height", most_frame_side),
                        .width = count("width", most_frame_side)};
    const int frames = count("frames", most_frames);
    for (int frame = 1; frame <= frames; ++frame) {
      animation.frames.push_back(read_case(value.at("case"), {{"frame", frame}}).sizes);
    }
    for (const Sizes& sizes : animation.frames) {
      for (const Argument& argument : problem_.arguments) {
        if (argument.element_count(sizes) != argument.element_count(animation.frames.front())) {
          value.at("case").fail(
              fmt::format("the frames share their buffers, so the shape of '{}' cannot change.",
                          argument.name));
        }
      }
    }
    return animation;
  }

  void read_timing() {
    problem_.times_launch_gaps = file_.has_flag("times_launch_gaps");
    if (file_.find("timed") == nullptr && file_.find("baseline") == nullptr) {
      return;
    }
    const Case timed = read_case(file_.at("timed"));
    const YamlValue& baseline = file_.at("baseline");
    problem_.timed = timed;
    problem_.baseline =
        static_cast<Baseline>(1 + baseline.one_of({"memcpy", "cublas", "reference", "upload"}));
    const bool is_copy =
        problem_.baseline == Baseline::memcpy || problem_.baseline == Baseline::upload;
    if (is_copy && problem_.bytes(timed.sizes) <= 0) {
      baseline.fail("a copy is compared byte for byte, so the grader needs 'bytes'.");
    }
    if (problem_.baseline == Baseline::cublas) {
      problem_.products = read_products(file_, problem_);
    }
  }

  std::filesystem::path folder_;
  YamlValue file_;
  Problem problem_;
  std::vector<std::string> size_names_;
  std::vector<std::pair<const YamlValue*, bool>> formulas_;  // And whether it may be negative.
};

}  // namespace

Problem load_grader(const std::filesystem::path& file) {
  return GraderReader(file).read();
}

}  // namespace labrun
