#include "course/members.h"

#include <algorithm>

#include "support/lines.h"

namespace labrun {

void lay_out_members(Argument& buffer, std::size_t struct_bytes) {
  buffer.type = buffer.members.front().type;
  for (Argument& member : buffer.members) {
    member.shape = buffer.shape;
    member.role = buffer.role;
    member.memory = buffer.memory;
    buffer.type = is_floating(member.type) ? member.type : buffer.type;
  }
  if (!has_even_parts(buffer) || struct_bytes % size_of(buffer.type) != 0) {
    buffer.type = ElementType::uint8;
  }
  buffer.shape.emplace_back(std::to_string(struct_bytes / size_of(buffer.type)));
}

std::span<const Argument> parts_of(const Argument& buffer) {
  return buffer.members.empty() ? std::span(&buffer, 1) : std::span(buffer.members);
}

std::span<Argument> parts_of(Argument& buffer) {
  return buffer.members.empty() ? std::span(&buffer, 1) : std::span(buffer.members);
}

std::size_t stride_of(const Argument& buffer) {
  return size_of(buffer.type) *
         (buffer.members.empty() ? 1 : static_cast<std::size_t>(buffer.shape.back()({})));
}

std::size_t offset_of(const Argument& buffer, const Argument& part) {
  return buffer.members.empty() ? 0 : part.offset;
}

const Argument* part_at(const Argument& buffer, std::size_t element) {
  if (buffer.members.empty()) {
    return &buffer;
  }
  const auto found = std::ranges::find(
      buffer.members, element * size_of(buffer.type) % stride_of(buffer), &Argument::offset);
  return found == buffer.members.end() ? nullptr : &*found;
}

bool has_even_parts(const Argument& buffer) {
  const std::size_t size = size_of(buffer.type);
  return std::ranges::all_of(buffer.members, [size](const Argument& member) {
    return size_of(member.type) == size && member.offset % size == 0;
  });
}

bool starts_parameter(const Problem& problem, const Argument& argument) {
  const Argument* const before = &argument == problem.arguments.data() ? nullptr : &argument - 1;
  return !argument.passed_in || before == nullptr || !before->passed_in ||
         before->passed_in->name != argument.passed_in->name;
}

std::vector<std::string> parameter_names(const Problem& problem) {
  std::vector<std::string> names;
  for (const Argument& argument : problem.arguments) {
    if (starts_parameter(problem, argument)) {
      names.push_back(argument.passed_in ? argument.passed_in->name : argument.name);
    }
  }
  return names;
}

std::string in_cpp(const std::string& name) {
  std::string expression;
  for (const std::string& step : split(name, '.')) {
    expression += is_digits(step) ? "[" + step + "]" : (expression.empty() ? "" : ".") + step;
  }
  return expression;
}

std::string_view declared_type(const Argument& argument) {
  return argument.declared.empty() ? name_of(argument.type) : argument.declared;
}

}  // namespace labrun
