#include "project/saved_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ranges>
#include <set>
#include <utility>

#include "course/members.h"
#include "course/npy.h"
#include "execute/trial.h"
#include "support/error.h"
#include "support/files.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::string_view expected_ending = ".expected";
// Integers that stay below such a small part of a length are not taken for indices into it.
constexpr double loosest_indices = 16;

class SavedFileFinder {
 public:
  explicit SavedFileFinder(const Problem& problem) : problem_(problem) {}

  // The text is a folder, FILE or NAME=FILE. A folder starts a new case, and the rest add to it.
  void add(const std::string& text, bool is_expected) {
    std::error_code absent;
    if (!is_expected && fs::is_directory(text, absent)) {
      return add_folder(text);
    }
    const std::size_t equals = fs::exists(text, absent) ? std::string::npos : text.find('=');
    const fs::path file = text.substr(equals + 1);
    const char* const option = is_expected ? "--expect" : "--data";
    if (!fs::is_regular_file(file, absent)) {
      throw Error("{} {}: there is no file {}", option, text, file.string());
    }
    if (cases.empty()) {
      cases.push_back({.name = "saved"});
    }
    const bool is_named = equals != std::string::npos;
    const std::string name = is_named ? text.substr(0, equals) : file.stem().string();
    if (!add_file(name, file, is_expected, is_named)) {
      const NpyArray readable(file);  // An archive has a better message than its name.
      throw Error("{0} {1}: solve has no {2} '{3}'. Say whose file it is, as in {0} NAME={4}",
                  option, text, is_expected ? "output" : "parameter", name, file.string());
    }
  }

  void require_complete(const NamedCase& saved) const {
    Words missing;
    for (const Argument& buffer : buffers_of(problem_)) {
      const bool needs_input = starts_with_values(buffer) && !saved.expected.empty();
      if ((needs_input && !saved.inputs.contains(buffer.name)) ||
          (!strays_.empty() && is_result(buffer) && !saved.expected.contains(buffer.name) &&
           !saved.inputs.contains(buffer.name))) {
        missing.push_back(buffer.name);
      }
    }
    if (!missing.empty()) {
      throw Error(
          "there is no saved array for {}{}. Name each file after its parameter, as in {}.npy, or "
          "add --data NAME=FILE for an input and --expect NAME=FILE for an output.",
          listed(missing, "or"),
          strays_.empty() ? ", and expected outputs need every input"
                          : ", and solve has no parameter for " + listed(strays_, "or"),
          missing.front());
    }
  }

  std::vector<NamedCase> cases;

 private:
  void add_folder(const fs::path& folder) {
    cases.push_back({.name = cases.empty() ? "saved" : fmt::format("saved_{}", cases.size() + 1)});
    std::error_code unreadable;
    const std::set<fs::path> files(fs::directory_iterator(folder, unreadable), {});
    for (const fs::path& file : files) {
      const std::string name = file.stem().string();
      const bool has_start =
          files.contains(folder / (name + std::string(expected_ending) + ".npy"));
      if (file.extension() == ".npy" && !name.starts_with('.') &&
          !add_file(name, file, false, has_start)) {
        strays_.push_back(file.string());
      }
    }
    if (!cases.back().has_files() && strays_.empty()) {
      throw Error(
          "--data {}: this folder has no .npy file. Save each array under the name of its "
          "parameter, as in np.save('x.npy', x.detach().cpu().numpy()).",
          folder.string());
    }
  }

  // Unless it is said to be an input, the file of an output holds what is expected.
  bool add_file(std::string name, const fs::path& file, bool is_expected, bool is_input) {
    if (name.ends_with(expected_ending)) {
      name.resize(name.size() - expected_ending.size());
      is_expected = true;
    }
    const auto argument = std::ranges::find(problem_.arguments, name, &Argument::name);
    if (argument == problem_.arguments.end() || argument->role == BufferRole::scratch ||
        (is_expected && !is_result(*argument))) {
      return false;
    }
    is_expected |= !is_input && argument->role == BufferRole::output;
    std::erase_if(strays_, [&](const std::string& stray) { return fs::equivalent(stray, file); });
    (is_expected ? cases.back().expected : cases.back().inputs)[name] = file;
    return true;
  }

  const Problem& problem_;
  Words strays_;
};

// Each buffer that has a file, with the file's dimensions. Those of a struct's members are left
// out.
std::vector<std::pair<const Argument*, std::vector<std::size_t>>> shapes_in(
    const Problem& problem, const NamedCase& saved) {
  std::vector<std::pair<const Argument*, std::vector<std::size_t>>> shapes;
  for (const Argument& buffer : problem.arguments) {
    const auto& files = saved.inputs.contains(buffer.name) ? saved.inputs : saved.expected;
    if (buffer.is_buffer() && files.contains(buffer.name)) {
      std::vector<std::size_t> shape = NpyArray(files.at(buffer.name)).shape();
      if (buffer.members.size() > 1 && !shape.empty() &&
          (shape.back() = std::max<std::size_t>(shape.back() / buffer.members.size(), 1)) == 1) {
        shape.pop_back();
      }
      shapes.emplace_back(&buffer, shape);
    }
  }
  // Sizes are usually listed in the order of the output's dimensions, as M, N and K are.
  std::ranges::stable_partition(shapes, [](const auto& each) { return is_result(*each.first); });
  return shapes;
}

// If the extent has just one size that is not known, finds the value that gives it this length.
bool solve_for_size(const Formula& extent, double length, Sizes& sizes) {
  std::set<std::string> unknown = names_in(extent.text());
  std::erase_if(unknown, [&](const std::string& name) { return sizes.contains(name); });
  if (unknown.size() != 1) {
    return false;
  }
  double& size = sizes[*unknown.begin()];
  const auto values = std::views::iota(0, 1 << 30);
  const auto found = std::ranges::partition_point(values, [&](int value) {
    size = value;
    return extent(sizes) < length;
  });
  size = static_cast<double>(found - values.begin());
  return true;
}

// The first dimension takes all that are too many, as `rows` takes a batch.
std::vector<std::size_t> with_rank(std::vector<std::size_t> shape, std::size_t rank) {
  while (shape.size() > rank) {
    if (shape.back() == 1) {  // As keepdim leaves it.
      shape.pop_back();
    } else {
      shape[1] *= shape[0];
      shape.erase(shape.begin());
    }
  }
  return shape;
}

bool solve_for_sizes(const std::vector<Formula>& extents, std::vector<std::size_t> shape,
                     Sizes& sizes) {
  if (shape.size() < extents.size()) {
    std::string product = "1";
    for (const Formula& extent : extents) {
      product += " * (" + extent.text() + ")";
    }
    shape.insert(shape.begin(), 1);
    return solve_for_sizes({Formula(product)}, shape, sizes);
  }
  shape = with_rank(shape, extents.size());
  bool solved = false;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    solved |= solve_for_size(extents[axis], static_cast<double>(shape[axis]), sizes);
  }
  return solved;
}

}  // namespace

std::vector<NamedCase> find_saved_cases(Problem& problem, const Words& data, const Words& expect) {
  SavedFileFinder finder(problem);
  for (const std::string& text : data) {
    finder.add(text, false);
  }
  for (const std::string& text : expect) {
    finder.add(text, true);
  }
  for (const NamedCase& saved : finder.cases) {
    for (Argument& buffer : problem.arguments) {
      if (buffer.role == BufferRole::output && saved.inputs.contains(buffer.name)) {
        buffer.role = saved.expected.contains(buffer.name) ? BufferRole::in_out : BufferRole::input;
      }
    }
  }
  for (const NamedCase& saved : finder.cases) {
    finder.require_complete(saved);
  }
  return finder.cases;
}

bool is_saved_as_number(const NamedCase& saved, const std::string& buffer) {
  const auto& files = saved.inputs.contains(buffer) ? saved.inputs : saved.expected;
  return files.contains(buffer) && NpyArray(files.at(buffer)).shape().empty();
}

std::string shapes_suggested(const Problem& problem, const NamedCase& saved, const Words& sizes) {
  std::vector<std::size_t> lengths;
  Words options;
  for (const auto& [buffer, shape] : shapes_in(problem, saved)) {
    Words extents;
    for (const std::size_t length : sizes.empty() ? shape : with_rank(shape, sizes.size())) {
      if (length != 1 && std::ranges::count(lengths, length) == 0) {
        lengths.push_back(length);
      }
      const auto index =
          static_cast<std::size_t>(std::ranges::find(lengths, length) - lengths.begin());
      extents.push_back(length != 1 && index < sizes.size() ? sizes[index]
                                                            : std::to_string(length));
    }
    options.push_back(
        fmt::format("--shape {}={}", buffer->name, extents.empty() ? "1" : joined(extents, ",")));
  }
  return sizes.empty() || lengths.size() == sizes.size() ? joined(options, " ") : "";
}

void measure_saved_case(const Problem& problem, NamedCase& saved, const Sizes& known) {
  for (const Argument& number : problem.arguments) {
    if (!number.is_buffer() && saved.inputs.contains(number.name)) {
      const fs::path file = saved.inputs.extract(number.name).mapped();
      const NpyArray array(file);
      if (array.size() != 1) {
        throw Error("{} has the shape {}, but {} is one number.", file.string(),
                    tuple_text(array.shape()), number.name);
      }
      // With the few digits that the parameter's type has.
      const auto value = static_cast<double>(array[0]);
      saved.sizes[number.name] =
          number.type == ElementType::float32
              ? std::strtod(fmt::format("{}", static_cast<float>(value)).c_str(), nullptr)
              : value;
    }
  }
  saved.sizes.insert(known.begin(), known.end());
  // A file with as many dimensions as its buffer leaves no doubt, so those go first.
  auto shapes = shapes_in(problem, saved);
  std::ranges::stable_partition(shapes, [](const auto& each) {
    return each.second.size() == parts_of(*each.first).front().shape.size();
  });
  for (bool solved = true; std::exchange(solved, false);) {
    for (const auto& [buffer, shape] : shapes) {
      solved |= solve_for_sizes(parts_of(*buffer).front().shape, shape, saved.sizes);
    }
  }
}

void follow_saved_values(const Argument& buffer, Argument& part, const Bytes& saved,
                         const Sizes& lengths) {
  Range range{HUGE_VAL, -HUGE_VAL};
  bool rises = true;
  const std::size_t stride = stride_of(buffer);
  for (std::size_t at = offset_of(buffer, part); at < saved.size(); at += stride) {
    if (const double value = load_element(part.type, &saved[at]); std::isfinite(value)) {
      rises = rises && value >= range.high;
      range = {std::min(range.low, value), std::max(range.high, value)};
    }
  }
  if (!is_floating(part.type) && size_of(part.type) > 1 && range.low >= 0) {
    double shortest = loosest_indices * (range.high + 1);
    for (const auto& [name, length] : lengths) {
      const bool are_offsets = rises && range.low == 0 && range.high == length;
      if ((are_offsets || range.high < length) && length < shortest) {
        shortest = length;
        part.indices = Formula(name);
        part.order = are_offsets ? Order::offsets : part.order;
      }
    }
  }
  if (is_floating(part.type) && range.low >= 0 && range.high > 0) {
    // A weight that starts as all ones must still vary, or a kernel could leave it out.
    const double spread = range.high < 2 * range.low ? 2 : 1;
    range = {two_digits(range.low / spread), two_digits(range.high * spread)};
  } else if (is_floating(part.type) || range.low >= range.high) {
    return;
  }
  part.low = range.low;
  part.high = range.high;
}

}  // namespace labrun
