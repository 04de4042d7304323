// Arguments that are structs or vectors: how their members lie in memory.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "course/problem.h"

namespace labrun {

// Makes a buffer that has its members, its role and its shape a plain array too, for all code that
// only moves bytes: the shape gains a last dimension, which covers one struct.
void lay_out_members(Argument& buffer, std::size_t struct_bytes);

// The buffer's members, or else the buffer itself. Each has one type, range and tolerance.
std::span<const Argument> parts_of(const Argument& buffer);
std::span<Argument> parts_of(Argument& buffer);

// The bytes from one value of a part to the next.
std::size_t stride_of(const Argument& buffer);
std::size_t offset_of(const Argument& buffer, const Argument& part);

// The part that starts at this element of the plain array; null for padding.
const Argument* part_at(const Argument& buffer, std::size_t element);

// Whether each element of the plain array is a whole value, or padding.
bool has_even_parts(const Argument& buffer);

// Whether it is a parameter of `solve`, or the first member of one.
bool starts_parameter(const Problem& problem, const Argument& argument);

// With a struct that is passed by value as one.
std::vector<std::string> parameter_names(const Problem& problem);

// As code in `solve` reaches an argument: "grid.size[0]" for "grid.size.0".
std::string in_cpp(const std::string& name);

std::string_view declared_type(const Argument& argument);

}  // namespace labrun
