// A two-way codec. One function, `void fields(JsonFields&, Type&)`, lists a type's keys, and both
// writing and reading follow that list, so the two cannot disagree.
#pragma once

#include <cmath>
#include <map>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "support/json.h"

namespace labrun {

// `whole` loses nothing. `shown` is what users' programs get, which leaves out the hidden keys.
enum class Detail { shown, whole };

class JsonFields {
 public:
  template <class Type>
  static Json write(const Type& value, Detail detail) {
    if constexpr (std::is_enum_v<Type>) {
      return name_of(value);
    } else if constexpr (std::is_floating_point_v<Type>) {
      // JSON has no infinity and no NaN.
      return std::isfinite(value) || detail == Detail::shown ? Json(value)
                                                             : Json(std::to_string(value));
    } else if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::string>) {
      return value;
    } else if constexpr (requires { value.has_value(); }) {
      return value ? write(*value, detail) : Json();
    } else if constexpr (requires { typename Type::mapped_type; }) {
      Json object = Json::object();
      for (const auto& [key, item] : value) {
        object[key] = write(item, detail);
      }
      return object;
    } else if constexpr (requires { value.begin(); }) {
      return array_of(value, [detail](const auto& item) { return write(item, detail); });
    } else {
      JsonFields writer(nullptr, detail);
      fields(writer, const_cast<Type&>(value));  // A writer changes nothing.
      return std::move(writer.written_);
    }
  }

  // Empty if the JSON is not of that type.
  template <class Type>
  static std::optional<Type> read(const Json& json) {
    try {
      Type value = Type();
      fill(value, json);
      return value;
    } catch (const Json::exception&) {
      return std::nullopt;
    } catch (const std::logic_error&) {
      return std::nullopt;
    }
  }

  bool is_reading() const { return source_ != nullptr; }

  // A reader leaves the value as it is if the key is missing or null.
  template <class Type>
  void field(const char* key, Type& value) {
    if (!is_reading()) {
      written_[key] = write(value, detail_);
    } else if (const auto found = source_->find(key);
               found != source_->end() && !found->is_null()) {
      fill(value, *found);
    }
  }

  // A reader fails without it.
  template <class Type>
  void required(const char* key, Type& value) {
    is_reading() ? fill(value, source_->at(key)) : field(key, value);
  }

  // Written as null when it is zero or empty.
  template <class Type>
  void nullable(const char* key, Type& value) {
    !is_reading() && value == Type() ? derived(key, nullptr) : field(key, value);
  }

  // Not written when it is absent.
  template <class Type>
  void omittable(const char* key, std::optional<Type>& value) {
    if (is_reading() || value) {
      field(key, value);
    }
  }

  // Only in the whole form.
  template <class Type>
  void hidden(const char* key, Type& value) {
    if (detail_ == Detail::whole) {
      field(key, value);
    }
  }

  // Worked out from other fields, and so never read.
  void derived(const char* key, Json value) { written_[key] = std::move(value); }

 private:
  JsonFields(const Json* source, Detail detail) : source_(source), detail_(detail) {}

  template <class Type>
  static void fill(Type& value, const Json& json) {
    if constexpr (std::is_enum_v<Type>) {
      // `name_of` throws std::out_of_range past the last one.
      for (value = Type(); name_of(value) != json.get_ref<const std::string&>();) {
        value = static_cast<Type>(static_cast<int>(value) + 1);
      }
    } else if constexpr (std::is_floating_point_v<Type>) {
      value = json.is_string() ? std::stod(json.get<std::string>()) : json.get<Type>();
    } else if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::string>) {
      json.get_to(value);
    } else if constexpr (requires { value.has_value(); }) {
      fill(value.emplace(), json);
    } else if constexpr (requires { typename Type::mapped_type; }) {
      for (const auto& [key, item] : json.get_ref<const Json::object_t&>()) {
        fill(value[key], item);
      }
    } else if constexpr (requires { value.begin(); }) {
      for (const Json& item : json.get_ref<const Json::array_t&>()) {
        fill(value.emplace_back(), item);
      }
    } else {
      JsonFields reader(&json, Detail::whole);
      fields(reader, value);
    }
  }

  const Json* source_;
  Detail detail_;
  Json written_ = Json::object();
};

template <class Type>
Json json_of(const Type& value, Detail detail = Detail::shown) {
  return JsonFields::write(value, detail);
}

// Empty if the JSON is not of that type.
template <class Type>
std::optional<Type> value_in(const Json& json) {
  return JsonFields::read<Type>(json);
}

}  // namespace labrun
