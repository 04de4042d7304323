#include "compile/repairs.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compile/code_graph.h"
#include "compile/diagnostics.h"
#include "compile/folded_constants.h"
#include "compile/mangled_names.h"
#include "compile/preprocessing.h"
#include "compile/scanning.h"
#include "compile/solve_signature.h"
#include "support/error.h"

namespace labrun {
namespace {

using namespace scanning;

constexpr int max_rounds = 24;
constexpr std::string_view stub_name = "left_out";

std::string stub_for(std::size_t number, std::string message) {
  std::ranges::replace_if(
      message, [](char c) { return c == '"' || c == '\\' || c == '\n'; }, '\'');
  return fmt::format("{{ ::labrun_prelude::{}<{}>(\"{}\"); }}", stub_name, number, message);
}

const Declaration* function_named(const OutlinedFile& file, std::string_view name) {
  const auto found = std::ranges::find_if(file.declarations, [&](const Declaration& function) {
    return function.is_definition() && !function.is_member && file.text_at(function.name) == name;
  });
  return found == file.declarations.end() ? nullptr : &*found;
}

// Whatever `main` holds would mostly cost a round of its own.
void leave_out_main(StudentFile& file) {
  if (!has(file.text, "main") || !has_balanced_branches(file)) {
    return;
  }
  const OutlinedFile outlined(file, {});
  if (const Declaration* main = function_named(outlined, "main")) {
    Edits edits(outlined);
    edits.replace(main->body, main->last, "{ labrun_not_offered(\"\"); }");
    file = edits.apply();
  }
}

// The braces of the innermost branch or loop around a token, or else the function's own.
std::size_t block_around(const OutlinedFile& file, const Declaration& function, std::size_t token) {
  std::vector<std::size_t> blocks;
  std::vector<std::string_view> before_brackets;
  std::string_view before_closed;
  for (std::size_t at = function.body; at < token; ++at) {
    const std::string_view text = file.tokens[at].in_directive ? "" : file.text_at(at);
    const std::string_view previous = file.text_at(at - 1);
    if (text == "(") {
      before_brackets.push_back(previous);
    } else if (text == ")" && !before_brackets.empty()) {
      before_closed = before_brackets.back();
      before_brackets.pop_back();
    } else if (text == "{") {
      const bool is_branch = previous == "else" ||
                             (previous == ")" && is_among(before_closed, {"if", "for", "while"}));
      blocks.push_back(is_branch || blocks.empty() ? at : blocks.back());
    } else if (text == "}" && blocks.size() > 1) {
      blocks.pop_back();
    }
  }
  return blocks.empty() ? function.body : blocks.back();
}

// An error, where the student's files have it.
struct Located {
  const LoggedError* error = nullptr;
  const OutlinedFile* file = nullptr;
  std::size_t token = 0;
  const Declaration* declaration = nullptr;
  Diagnosis diagnosis;
  std::optional<std::size_t> inherited;  // The omission that took away what it needs.
};

// One look at a failed compile.
class Round {
 public:
  Round(Repaired& repaired, std::map<std::string, std::size_t, std::less<>>& removed)
      : repaired_(repaired),
        removed_(removed),
        outlines_(repaired.files, repaired.output.log),
        errors_(errors_in(repaired.output.log)) {
    for (const OutlinedFile& file : outlines_.files) {
      edits_.emplace(&file, file);
    }
    for (const LoggedError& error : errors_) {
      located_.push_back(locate(error));
    }
  }

  // False if nothing can be mended, so that the errors stand.
  bool mend() {
    bool changed = false;
    bool lost_its_way = false;  // The compiler has skipped code, or a declaration is gone.
    for (const Located& first : located_) {
      const bool is_dealt_with =
          first.file != nullptr && edits_.at(first.file).replaces(first.token);
      if (!is_dealt_with && first.file != nullptr &&
          (rewrite(first) || leave_out(first, lost_its_way))) {
        changed = true;
      } else if (!changed) {
        break;
      }
      lost_its_way = lost_its_way || first.declaration == nullptr ||
                     !first.declaration->is_definition() || first.token < first.declaration->body;
    }
    repaired_.files.clear();
    for (const OutlinedFile& file : outlines_.files) {
      repaired_.files.push_back(edits_.at(&file).apply());
    }
    if (!changed) {
      give_up();
    }
    return changed;
  }

 private:
  Located locate(const LoggedError& error) const {
    for (const LoggedPlace& place : error.places) {
      const OutlinedFile* file = outlines_.at(place.path);
      if (file == nullptr || error.is_fatal) {
        continue;
      }
      const bool has_caret = &place == error.places.data();
      const std::size_t token = file->token_at(place.line, has_caret ? error.caret.value_or(0) : 0);
      if (token == file->tokens.size()) {
        break;
      }
      Located located{&error, file, token, file->declaration_around(token),
                      diagnose(error, *file, token, outlines_)};
      located.inherited = omission_behind(located);
      if (located.inherited) {
        located.diagnosis.cause = repaired_.omissions[*located.inherited].cause;
      }
      return located;
    }
    return {&error};
  }

  std::optional<std::size_t> omission_behind(const Located& located) const {
    std::vector<std::string_view> names{located.file->text_at(located.token)};
    for (std::size_t at = located.token;
         has(located.error->text, "name followed by") && at < located.file->tokens.size() &&
         located.file->text_at(at) != ";";
         ++at) {
      if (located.file->text_at(at + 1) == ":") {
        names.push_back(located.file->text_at(at));
      }
    }
    if (has(located.error->text, "override") && located.declaration != nullptr) {
      names.push_back(located.file->text_at(located.declaration->name));
    }
    for (std::string_view rest = located.error->text; has(rest, "\"");
         rest = after(after(rest, "\""), "\"")) {
      for (const Token& token : tokenise(between(rest, "\"", "\""))) {
        names.push_back(token.text);
      }
    }
    for (const std::string_view name : names) {
      if (const auto found = removed_.find(name); found != removed_.end()) {
        return found->second;
      }
    }
    return std::nullopt;
  }

  static bool is_on_gpu(const Located& located) {
    return located.declaration != nullptr &&
           located.file->space_of(*located.declaration) != Space::host;
  }

  // Rewrites what is valid host code, or else puts the error down to labrun.
  bool rewrite(const Located& located) {
    const std::string_view text = located.error->text;
    const OutlinedFile& file = *located.file;
    Edits& edits = edits_.at(&file);
    if (located.declaration == nullptr || is_on_gpu(located)) {
      return false;
    }
    const bool in_function = located.declaration->is_definition();
    for (std::size_t word = located.declaration->first; word < located.declaration->last; ++word) {
      if (file.text_at(word) == folded_const) {
        if (!edits.replaces(word)) {
          edits.replace(word, word, "const");
        }
        return true;
      }
    }
    if (text == "expression must have a constant value") {
      return in_function && rewrite_variable_array(file, located.token, edits);
    }
    if (text == "expression must be a modifiable lvalue") {
      return rewrite_constant_write(file, located.token, edits);
    }
    if (!is_computed_value(located)) {
      return false;
    }
    return in_function ? rewrite_static_local(file, located.token, edits)
                       : rewrite_global(file, located.token, edits, repaired_.globals);
  }

  static bool is_computed_value(const Located& located) {
    return located.error->text.starts_with("dynamic initialization is not supported") &&
           !is_on_gpu(located) &&
           !located.file->has_marks(located.file->statement_start(located.token), located.token);
  }

  // As in `float table[rows][columns]`, of which only the first size can be rewritten.
  static bool is_variable_size(const Located& located) {
    const OutlinedFile& file = *located.file;
    const std::size_t line_end = file.token_at(file.line_of(located.token) + 1);
    return located.error->text == "expression must have a constant value" && !is_on_gpu(located) &&
           any_among(file.tokens, located.token, line_end, {"NewArray"});
  }

  // The first error of a line is often a puzzled one, and a later one names what is missing.
  Located clearest_of_line(const Located& first) const {
    for (const Located& other : located_) {
      if (other.file == first.file && other.declaration == first.declaration &&
          first.file->line_of(other.token) == first.file->line_of(first.token) &&
          (other.diagnosis.cause != Cause::student || other.inherited)) {
        return other;
      }
    }
    Located same = first;
    if (is_computed_value(first) || is_variable_size(first)) {
      same.diagnosis.cause = Cause::labrun;
    }
    return same;
  }

  Omission omission_for(const Located& located) const {
    if (located.inherited) {
      return repaired_.omissions[*located.inherited];
    }
    Finding finding = explain_source_error(*located.error, outlines_.texts());
    if (located.diagnosis.cause == Cause::labrun) {
      finding.message =
          explain_lack(located.diagnosis, *located.error, located.file->place_of(located.token));
    }
    return {located.diagnosis.cause, finding};
  }

  // What only a leftover `main` uses may hold anything. Whether `solve` does too shows in the end.
  bool may_serve_main_alone(const Located& located) const {
    return function_named(outlines_.files[0], "main") != nullptr && !is_on_gpu(located) &&
           !is_solve(located) && !has(located.error->text, "expected a \"}\"");
  }

  static bool is_solve(const Located& located) {
    return located.declaration->is_definition() &&
           located.file->text_at(located.declaration->name) == "solve";
  }

  bool leave_out(const Located& first, bool lost_its_way) {
    const Located clearest = clearest_of_line(first);
    const Diagnosis& diagnosis = clearest.diagnosis;
    const bool names_its_cause =
        clearest.inherited || diagnosis.cause == Cause::library || !diagnosis.lacking.empty();
    const bool can_go = diagnosis.cause != Cause::student ||
                        (first.declaration != nullptr && may_serve_main_alone(first));
    if (first.declaration == nullptr || !(names_its_cause || (can_go && !lost_its_way))) {
      return false;
    }
    const OutlinedFile& file = *first.file;
    const Declaration& declaration = *first.declaration;
    const std::optional<std::size_t> stubbed = start_of_stub(first);
    if (!stubbed && is_solve(first)) {
      return false;
    }
    const std::size_t from = stubbed.value_or(declaration.first);
    const std::size_t last =
        from > declaration.body ? closing_bracket(file.tokens, from) : declaration.last;
    // A library must not hide behind something else that is left out with it.
    const auto library = std::ranges::find_if(located_, [&](const Located& other) {
      return other.file == &file && from <= other.token && other.token <= last &&
             other.diagnosis.cause == Cause::library;
    });
    const std::size_t number = repaired_.omissions.size();
    repaired_.omissions.push_back(omission_for(library == located_.end() ? clearest : *library));
    edits_.at(&file).replace(
        from, last, stubbed ? stub_for(number, repaired_.omissions.back().finding.message) : "");
    if (!stubbed) {
      for (const std::size_t name : declaration.names) {
        removed_.emplace(file.text_at(name), number);
      }
    }
    return true;
  }

  // Nothing if the whole declaration must go.
  static std::optional<std::size_t> start_of_stub(const Located& located) {
    const OutlinedFile& file = *located.file;
    const Declaration& function = *located.declaration;
    const std::size_t first = function.initialisers != 0 ? function.initialisers : function.body;
    if (!function.is_definition() || located.token < first ||
        is_marked(file.tokens, function, "constexpr") || is_marked(file.tokens, function, "auto")) {
      return std::nullopt;
    }
    const std::size_t block = block_around(file, function, located.token);
    return block == function.body ? first : block;
  }

  // Keeps the errors up to the first that is labrun's, since those after it may follow from it.
  void give_up() {
    for (const Located& located : located_) {
      const Located clearest = located.file == nullptr ? located : clearest_of_line(located);
      if (clearest.diagnosis.cause != Cause::labrun && !clearest.inherited) {
        repaired_.errors.push_back(*located.error);
      } else if (repaired_.errors.empty()) {
        const Omission omission = omission_for(clearest);
        if (omission.cause == Cause::labrun) {
          throw Unsupported(omission.finding.message);
        }
        repaired_.errors.push_back(*located.error);
      } else {
        break;
      }
    }
  }

  Repaired& repaired_;
  std::map<std::string, std::size_t, std::less<>>& removed_;  // Each name, and its omission.
  const Outlines outlines_;
  const std::vector<LoggedError> errors_;
  std::vector<Located> located_;
  std::map<const OutlinedFile*, Edits> edits_;
};

}  // namespace

std::vector<Omission> Repaired::omissions_among(const std::set<std::string_view>& names) const {
  std::vector<Omission> found;
  const std::string prefix = fmt::format("_ZN14labrun_prelude{}{}ILi", stub_name.size(), stub_name);
  for (const std::string_view name : names) {
    const auto number = static_cast<std::size_t>(number_in(after(name, prefix)));
    if (name.starts_with(prefix) && number < omissions.size()) {
      found.push_back(omissions[number]);
    }
  }
  return found;
}

Repaired compile_with_repairs(std::vector<StudentFile> files, const Compiler& compiler) {
  leave_out_main(files[0]);
  Repaired repaired{std::move(files)};
  std::map<std::string, std::size_t, std::less<>> removed;
  for (int round = 0; round < max_rounds; ++round) {
    repaired.output = compiler(repaired.files);
    if (repaired.output.ok || !Round(repaired, removed).mend()) {
      return repaired;
    }
  }
  throw Unsupported(
      "This file has more host code that labrun cannot compile than it can leave out. That limit "
      "is labrun's. Remove `main` and the code that only it uses.");
}

void initialise_globals(Repaired& repaired, const Compiler& compiler) {
  while (!repaired.globals.empty() && repaired.output.ok) {
    const CodeGraph graph = graph_of(repaired.output.ptx);
    std::set<std::string> reached;
    for (const std::string_view name : reached_from(solve_name_in(repaired.output.ptx), graph)) {
      reached.insert(bare_name(name));
    }
    const auto unused = std::ranges::stable_partition(
        repaired.globals,
        [&](const ComputedGlobal& global) { return reached.contains(global.storage); });
    const std::vector<ComputedGlobal> used(repaired.globals.begin(), unused.begin());
    if (used.empty()) {
      return;
    }
    repaired.globals.erase(repaired.globals.begin(), unused.begin());
    for (StudentFile& file : repaired.files) {
      const OutlinedFile outlined(file, warnings_in(repaired.output.log));
      if (const Declaration* solve = function_named(outlined, "solve")) {
        Edits edits(outlined);
        initialise_in(*solve, used, edits);
        file = edits.apply();
      }
    }
    repaired.output = compiler(repaired.files);
    repaired.errors = errors_in(repaired.output.log);
  }
}

}  // namespace labrun
