#include "ptx/type.h"

#include <utility>

namespace labrun::ptx {

std::optional<Type> type_named(std::string_view name) {
  using enum Type::Kind;
  static constexpr std::pair<std::string_view, Type> types[] = {
      {"b32", b32},
      {"b64", b64},
      {"f32", f32},
      {"f64", f64},
      {"pred", pred},
      {"u32", {unsigned_integer, 32}},
      {"u64", {unsigned_integer, 64}},
      {"s32", {signed_integer, 32}},
      {"s64", {signed_integer, 64}},
      {"b8", {bits, 8}},
      {"u8", {unsigned_integer, 8}},
      {"s8", {signed_integer, 8}},
      {"b16", b16},
      {"u16", {unsigned_integer, 16}},
      {"s16", {signed_integer, 16}},
      {"f16", f16},
      {"f16x2", {ieee, 16, 2}},
      {"bf16", bf16},
      {"bf16x2", {bfloat, 16, 2}},
      {"u16x2", {unsigned_integer, 16, 2}},
      {"s16x2", {signed_integer, 16, 2}},
      {"tf32", {tf32, 32}},
      {"e4m3", {e4m3, 8}},
      {"e4m3x2", {e4m3, 8, 2}},
      {"e5m2", {e5m2, 8}},
      {"e5m2x2", {e5m2, 8, 2}},
      {"b128", {bits, 128}},
  };
  for (const auto& [spelling, type] : types) {
    if (spelling == name) {
      return type;
    }
  }
  return std::nullopt;
}

}  // namespace labrun::ptx
