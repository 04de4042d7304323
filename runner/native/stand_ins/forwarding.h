// How a call in a user's program reaches the runtime inside labrun.
#pragma once

#include <cstddef>
#include <cstdint>

struct LabrunArgument {
  const void* bytes;
  std::size_t size;
};

// labrun defines this, and is the process that the program is loaded into.
extern "C" [[gnu::weak]] std::uint64_t labrun_call(const char* name,
                                                   const LabrunArgument* arguments,
                                                   std::size_t count);

template <class... Values>
std::uint64_t call_labrun(const char* name, Values... values) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as itself.
  const LabrunArgument arguments[] = {{&values, sizeof(Values)}..., {nullptr, 0}};
  return labrun_call(name, arguments, sizeof...(values));
}

template <class Name, class Function>
struct Forwarder;

template <class Name, class Result, class... Parameters>
struct Forwarder<Name, Result(Parameters...)> {
  static Result call(Parameters... values) { return (Result)call_labrun(Name::text, values...); }
};

// Defines a function that has been declared, once, by passing its arguments on. The loader asks
// the `ifunc` for its body, which spares writing its parameters again.
#define LABRUN_FORWARD(function)                                    \
  namespace {                                                       \
  struct NameOf##function {                                         \
    static constexpr const char* text = #function;                  \
  };                                                                \
  }                                                                 \
  extern "C" {                                                      \
  [[gnu::used]] static decltype(&function) body_of_##function() {   \
    return Forwarder<NameOf##function, decltype(function)>::call;   \
  }                                                                 \
  [[gnu::ifunc("body_of_" #function)]] decltype(function) function; \
  }
