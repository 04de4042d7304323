#include "compile/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compile/library_names.h"
#include "compile/scanning.h"
#include "compile/stand_ins.h"
#include "support/saved_text.h"

namespace labrun {
namespace {

using namespace scanning;

struct Library {
  std::string_view name;
  std::string_view prefixes;  // Of its names and headers, with spaces between.
};

constexpr std::array libraries{
    Library{"cuBLAS", "cublas CUBLAS"},
    Library{"cuDNN", "cudnn CUDNN"},
    Library{"cuFFT", "cufft CUFFT"},
    Library{"cuSPARSE", "cusparse CUSPARSE"},
    Library{"cuSOLVER", "cusolver CUSOLVER"},
    Library{"Thrust", "thrust"},
    Library{"CUTLASS", "cutlass"},
    Library{"PyTorch", "torch"},
    Library{"CUB's device-wide algorithms",
            "cub/device DeviceReduce DeviceScan DeviceRadixSort DeviceSelect DeviceSegmented "
            "DeviceHistogram DevicePartition DeviceMerge DeviceRunLength DeviceTransform"},
};

std::string_view last_quoted(std::string_view text) {
  text = text.substr(0, text.rfind('"'));
  return text.substr(text.rfind('"') + 1);
}

// The name that the compiler does not know, if that is its complaint.
std::string_view unknown_name(const LoggedError& error, const OutlinedFile& file,
                              std::size_t token) {
  const std::string_view text = error.text;
  if (has(text, "has no member") || has(text, "global scope has no")) {
    return last_quoted(text);
  }
  if (has(text, "is undefined") || text.starts_with("incomplete type")) {
    return between(text, "\"", "\"");
  }
  if (text.ends_with(" is not a template")) {
    return text.substr(0, text.find(' '));
  }
  const bool is_scope = has(text, "name followed by \"::\"") && file.text_at(token + 1) == ":";
  return is_scope || has(text, "must be a namespace name") ||
                 has(text, "not a class or struct name")
             ? file.text_at(token)
             : "";
}

// Inside a class or a macro's arguments, the compiler may complain of something else than the name.
Diagnosis diagnose_line(const LoggedError& error, const OutlinedFile& file, std::size_t token,
                        const Outlines& outlines) {
  const bool doubts_name = has(error.text, "qualified name is not allowed");
  for (std::size_t at = file.token_at(file.line_of(token));
       at < file.tokens.size() && file.line_of(at) == file.line_of(token); ++at) {
    if (file.text_at(at + 1) != ":" || file.text_at(at + 2) != ":") {
      continue;
    }
    const std::string_view member = file.text_at(at + 3);
    if (library_of(file.text_at(at))) {
      return {Cause::library};
    }
    if (file.text_at(at) == "std" && file.text_at(at - 1) != ":" && is_standard_name(member) &&
        (doubts_name ? !header_to_include_for(member, outlines.texts())
                     : !is_in_stand_ins(member))) {
      return {Cause::labrun, fmt::format("std::{}", member)};
    }
  }
  return {};
}

// The libraries have many everyday words too, and an undeclared `index` or `count` is the
// student's.
bool is_used_as_theirs(std::string_view name, const OutlinedFile& file, std::size_t token) {
  if (file.text_at(token) != name || token + 1 == file.tokens.size()) {
    return true;  // It comes out of a macro.
  }
  const Token& next = file.tokens[token + 1];
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string_view::npos ||
         name.ends_with("stream") || next.text == "(" || next.kind == TokenKind::name ||
         (is_among(next.text, {"<", ":"}) && next.offset == file.tokens[token].end()) ||
         is_among(name, {"errno", "stdin", "cin", "optarg", "optind", "opterr", "optopt"});
}

bool is_lacking(std::string_view name, const LoggedError& error, const OutlinedFile& file,
                std::size_t token, const Outlines& outlines) {
  const std::string_view scope =
      has(error.text, "has no member") ? between(error.text, "\"", "\"") : "";
  if (scope == "std" && header_to_include_for(name, outlines.texts())) {
    return false;
  }
  if (scope == "std" || scope.starts_with("std::")) {
    return is_standard_name(name) || is_c_name(name);
  }
  if (!scope.empty()) {
    return scope == "cub" || scope.starts_with("nvtx");
  }
  if (is_toolkit_name(name, outlines.texts()) || name.starts_with("__builtin_") ||
      name.starts_with("__sync_") || name.starts_with("__atomic_") || name.starts_with("_mm") ||
      name.starts_with("__m") || is_among(name, {"__gnu_cxx", "__float128", "_Float16"})) {
    return true;
  }
  const bool may_be_standard = outlines.mention("std") && is_standard_name(name) &&
                               !header_to_include_for(name, outlines.texts());
  return (may_be_standard || is_c_name(name)) &&
         (error.text.starts_with("incomplete type") || is_used_as_theirs(name, file, token));
}

// A stand-in has fewer overloads and conversions than the real thing, but for these few.
bool may_be_a_stand_ins(const LoggedError& error) {
  const std::string_view text = error.text;
  const std::string_view first = between(text, "\"", "\"");
  const auto is_standard = [](std::string_view type) {
    return has(type, "std::") && !has(type, "cuda::std::");
  };
  if (error.places[0].path.starts_with("/labrun/")) {
    return !has(text, "static assertion");
  }
  if (text.starts_with("no instance of") || has(text, "arguments for class template") ||
      text.starts_with("incomplete type") || has(text, "cannot deduce class template")) {
    // Beside libcu++, int64_t is not the `long` that it is under nvcc.
    const bool may_be_long =
        has(error.argument_types, "int64_t") &&
        (has(error.argument_types, "long") || has(error.argument_types, "size_t"));
    return is_standard(first) &&
           (may_be_long || !is_among(first, {"std::min", "std::max", "std::clamp"}));
  }
  if (text.ends_with("\" is ambiguous")) {
    // One stand-in serves several headers, and so may declare more than was included.
    return is_among(first,
                    {"map", "set", "array", "vector", "function", "optional", "tuple", "ref"});
  }
  if (text.starts_with("no operator") || text.starts_with("more than one operator")) {
    return is_standard(error.argument_types);
  }
  if (text.starts_with("no suitable")) {
    return is_standard(last_quoted(text));
  }
  return has(text, "<typeinfo>") || has(text, "literal operator") || has(text, "in device code") ||
         has(text, "device-side kernel launch") || has(text, "JIT mode");
}

// Of a member that has one form in a stand-in, and several in the real library.
bool may_lack_overload(const LoggedError& error, const OutlinedFile& file, std::size_t token) {
  for (std::size_t at = file.statement_start(token); at < token; ++at) {
    if (has(error.text, "arguments in function call") && file.text_at(at) == "." &&
        is_among(file.text_at(at + 1), {"compare", "seed", "precision", "erase", "str", "swap"})) {
      return true;
    }
  }
  return false;
}

bool starts_statement_expression(const OutlinedFile& file, std::size_t token) {
  return file.text_at(token - 1) == "(" && file.text_at(token) == "{";
}

// nvcc takes GCC's additions to the language, and NVRTC does not.
bool may_be_gnu_extension(const LoggedError& error, const OutlinedFile& file, std::size_t token) {
  const std::string_view word = file.text_at(token);
  if (has(error.text, "pointer to a complete object type")) {
    return is_among(file.text_at(token + 1), {"+", "-"});
  }
  if (error.text == "expected a \":\"") {
    return word == ".";
  }
  if (error.text != "expected an expression") {
    return word == "0" && has(error.text, "size of an array");
  }
  if (starts_statement_expression(file, token) ||
      (word == "{" && file.text_at(token - 1) == ")" && file.text_at(token - 2) == "]") ||
      (word == ":" && file.text_at(token - 1) == "?")) {
    return true;
  }
  for (std::size_t at = 1; at < token; ++at) {
    const bool defines_word = file.text_at(at - 1) == "define" && file.text_at(at) == word;
    for (std::size_t in = at;
         defines_word && in < token && file.tokens[in].in_directive && file.text_at(in) != "define";
         ++in) {
      if (starts_statement_expression(file, in)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::optional<std::string_view> library_of(std::string_view name) {
  for (const Library& library : libraries) {
    if (std::ranges::any_of(words_in(library.prefixes),
                            [&](auto prefix) { return name.starts_with(prefix); })) {
      return library.name;
    }
  }
  return std::nullopt;
}

Diagnosis diagnose(const LoggedError& error, const OutlinedFile& file, std::size_t token,
                   const Outlines& outlines) {
  const std::string_view name = unknown_name(error, file, token);
  if (!name.empty() && (library_of(name) || error.text.starts_with("namespace \"thrust"))) {
    return {Cause::library};
  }
  if (!name.empty() && is_lacking(name, error, file, token, outlines)) {
    const bool in_std = error.text.starts_with("namespace \"std\"");
    return {Cause::labrun, fmt::format("{}{}", in_std ? "std::" : "", name)};
  }
  if (Diagnosis of_line = diagnose_line(error, file, token, outlines);
      of_line.cause != Cause::student) {
    return of_line;
  }
  if (may_be_gnu_extension(error, file, token) || may_lack_overload(error, file, token)) {
    return {Cause::labrun};
  }
  const Declaration* around = file.declaration_around(token);
  const bool on_host = around == nullptr || file.space_of(*around) != Space::device;
  return {may_be_a_stand_ins(error) && (on_host || has(error.text, "std::")) ? Cause::labrun
                                                                             : Cause::student};
}

std::string explain_lack(const Diagnosis& diagnosis, const LoggedError& error,
                         const SourceLine& where) {
  constexpr std::size_t max_quoted_bytes = 300;
  const std::string line =
      fmt::format("Line {}{}", where.line, where.file.empty() ? "" : " of " + where.file);
  const std::string_view manual = "docs/student/writing-solve.md lists what labrun offers.";
  if (diagnosis.lacking.empty()) {
    return fmt::format(
        "{} may be right for nvcc, but labrun cannot compile it: {}. That may be a limit of "
        "labrun's, so it is not held against the file. {}",
        line, as_utf8(std::string_view(error.text).substr(0, max_quoted_bytes)), manual);
  }
  return fmt::format(
      "{} uses `{}`, which labrun does not offer. That limit is labrun's, and no mistake in the "
      "file. Do without it to get a verdict; {}",
      line, diagnosis.lacking, manual);
}

}  // namespace labrun
