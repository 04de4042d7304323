// The types of PTX, as declarations and instructions spell them: .u32, .f16x2, .pred.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace labrun::ptx {

struct Type {
  enum class Kind : std::uint8_t {
    bits,
    unsigned_integer,
    signed_integer,
    ieee,
    bfloat,
    tf32,
    e4m3,
    e5m2,
    predicate
  };

  Kind kind = Kind::bits;
  std::uint8_t bits = 32;   // Of one element.
  std::uint8_t packed = 1;  // Elements side by side in one register: 2 for .f16x2.

  constexpr std::uint32_t bytes() const { return (std::uint32_t{bits} * packed + 7) / 8; }
  constexpr bool is_signed() const { return kind == Kind::signed_integer; }
  constexpr bool is_integer() const { return kind <= Kind::signed_integer; }
  constexpr bool is_predicate() const { return kind == Kind::predicate; }
  constexpr bool is_float() const { return !is_integer() && !is_predicate(); }
  constexpr bool is_fp8() const { return kind == Kind::e4m3 || kind == Kind::e5m2; }
  bool operator==(const Type&) const = default;
};

inline constexpr Type b16{Type::Kind::bits, 16};
inline constexpr Type b32{Type::Kind::bits, 32};
inline constexpr Type b64{Type::Kind::bits, 64};
inline constexpr Type f16{Type::Kind::ieee, 16};
inline constexpr Type bf16{Type::Kind::bfloat, 16};
inline constexpr Type f32{Type::Kind::ieee, 32};
inline constexpr Type f64{Type::Kind::ieee, 64};
inline constexpr Type pred{Type::Kind::predicate, 1};

// The name comes without its dot.
std::optional<Type> type_named(std::string_view name);

}  // namespace labrun::ptx
