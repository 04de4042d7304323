#include "ptx/parser.h"

#include <array>

#include "ptx/debug_info.h"
#include "ptx/lexer.h"
#include "ptx/operand_parser.h"

namespace labrun::ptx {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view text) : lexer_(text) {}

  Module parse_module() {
    while (!lexer_.peek().empty()) {
      parse_module_item();
    }
    module_.debug_variables =
        read_debug_variables(sections_[".debug_abbrev"], sections_[".debug_info"]);
    return std::move(module_);
  }

  DebugEntries debug_entries() {
    parse_module();
    return read_debug_entries(sections_[".debug_abbrev"], sections_[".debug_info"]);
  }

 private:
  using Position = std::array<std::uint32_t, 3>;  // File, line and column.

  void parse_module_item() {
    if (space_named(lexer_.peek())) {
      parse_declaration(lexer_, module_.variables);
    } else if (lexer_.peek() == ".entry" || lexer_.peek() == ".func") {
      parse_function();
    } else if (lexer_.accept(".version") || lexer_.accept(".address_size") ||
               lexer_.accept(".target")) {
      do {
        lexer_.take();
      } while (lexer_.accept(","));
    } else if (lexer_.accept(".file")) {
      parse_file();
    } else if (lexer_.accept(".section")) {
      parse_section();
    } else if (lexer_.accept(".pragma") || lexer_.accept(".alias")) {
      lexer_.skip_past(";");
    } else if (!lexer_.accept(".visible") && !lexer_.accept(".extern") && !lexer_.accept(".weak") &&
               !lexer_.accept(".common")) {
      lexer_.fail("a declaration");
    }
  }

  void parse_file() {
    const auto index = static_cast<int>(lexer_.take_count());
    const std::string_view quoted = lexer_.take();
    std::string& path = module_.files[index];
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
      if (quoted[at] != '\\') {
        path += quoted[at];
      } else if (at + 4 < quoted.size() && quoted[at + 1] >= '0' && quoted[at + 1] <= '3') {
        path += static_cast<char>((quoted[at + 1] & 7) << 6 | (quoted[at + 2] & 7) << 3 |
                                  (quoted[at + 3] & 7));
        at += 3;
      } else {
        path += quoted[++at];
      }
    }
    while (lexer_.accept(",")) {
      lexer_.take();
    }
  }

  void parse_section() {
    Section& section = sections_[std::string(lexer_.take_word())];
    lexer_.expect("{");
    std::uint32_t width = 1;
    while (!lexer_.accept("}")) {
      std::uint64_t value = 0;
      if (lexer_.at_number()) {
        value = lexer_.take_integer();
      } else {
        const std::string_view token = lexer_.take();
        if (token == "+") {
          lexer_.take();
          continue;
        }
        if (token == "," || token == "-" || lexer_.accept(":")) {
          continue;
        }
        if (const std::optional<Type> type = type_named(token.substr(1)); type && token[0] == '.') {
          width = type->bytes();
          continue;
        }
        section.symbols[section.bytes.size()] = token;
      }
      for (std::uint32_t byte = 0; byte < width; ++byte, value >>= 8) {
        section.bytes.push_back(static_cast<std::uint8_t>(value));
      }
    }
  }

  std::vector<Variable> parse_parameters() {
    std::vector<Variable> parameters;
    if (lexer_.accept("(")) {
      while (!lexer_.accept(")")) {
        parameters.push_back(parse_variable(lexer_));
        lexer_.accept(",");
      }
    }
    return parameters;
  }

  void parse_function() {
    Function function;
    function.is_kernel = lexer_.take() == ".entry";
    function.results = parse_parameters();
    function.name = lexer_.take_word();
    function.parameters = parse_parameters();
    while (lexer_.peek() != "{" && lexer_.peek() != ";") {
      const std::string_view directive = lexer_.take();
      if (directive == ".maxntid" || directive == ".reqntid") {
        function.max_threads = 1;
        do {
          function.max_threads *= lexer_.take_count();
        } while (lexer_.accept(","));
      } else if (directive == ".reqnctapercluster") {
        function.cluster = {static_cast<std::uint32_t>(lexer_.take_count()), 1, 1};
        for (std::size_t axis = 1; axis < function.cluster.size() && lexer_.accept(","); ++axis) {
          function.cluster[axis] = static_cast<std::uint32_t>(lexer_.take_count());
        }
      } else if (directive == ".pragma") {
        lexer_.skip_past(";");
      }
    }
    if (lexer_.take() == "{") {
      parse_body(function);
    }
    module_.functions.push_back(std::move(function));
  }

  void parse_body(Function& function) {
    function.scopes.emplace_back();
    location_ = Location::none;
    latest_at_.clear();
    std::uint32_t scope = 0;
    while (true) {
      if (lexer_.accept("{")) {
        function.scopes.push_back({.parent = scope});
        scope = static_cast<std::uint32_t>(function.scopes.size() - 1);
      } else if (!lexer_.accept("}")) {
        parse_statement(function, scope);
      } else if (scope != 0) {
        scope = function.scopes[scope].parent;
      } else {
        return;
      }
    }
  }

  void parse_statement(Function& function, std::uint32_t scope) {
    if (lexer_.accept(";")) {
      return;
    }
    if (lexer_.accept(".loc")) {
      parse_location();
    } else if (lexer_.accept(".pragma")) {
      lexer_.skip_past(";");
    } else if (lexer_.peek().starts_with('.')) {
      parse_declaration(lexer_, function.scopes[scope].variables);
    } else {
      parse_instruction_or_label(function, scope);
    }
  }

  void parse_instruction_or_label(Function& function, std::uint32_t scope) {
    Instruction instruction{.scope = scope, .location = location_};
    if (lexer_.accept("@")) {
      instruction.guard_negated = lexer_.accept("!");
      instruction.guard = lexer_.take_word();
    }
    instruction.opcode = lexer_.take_word();
    if (lexer_.accept(":")) {
      parse_label(instruction.opcode, function, function.scopes[scope]);
      return;
    }
    while (!lexer_.accept(";")) {
      instruction.operands.push_back(parse_operand(lexer_));
      lexer_.accept(",");
    }
    function.instructions.push_back(std::move(instruction));
  }

  void parse_label(const std::string& label, const Function& function, Scope& scope) {
    if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) {
      lexer_.skip_past(";");
    } else if (lexer_.accept(".branchtargets")) {
      while (!lexer_.accept(";")) {
        scope.branch_targets[label].emplace_back(lexer_.take_word());
        lexer_.accept(",");
      }
    } else {
      scope.labels[label] = static_cast<std::uint32_t>(function.instructions.size());
    }
  }

  // `inlined_at` gives one level only. The levels above are those of the latest .loc at that place.
  void parse_location() {
    const Position position{lexer_.take_count(), lexer_.take_count(), lexer_.take_count()};
    std::uint32_t caller = Location::none;
    while (lexer_.accept(",")) {
      if (lexer_.accept("inlined_at")) {
        const Position call{lexer_.take_count(), lexer_.take_count(), lexer_.take_count()};
        const auto known = latest_at_.find(call);
        caller = known != latest_at_.end() ? known->second : add_location(call, Location::none);
      } else {
        lexer_.expect("function_name");
        parse_operand(lexer_);
      }
    }
    location_ = add_location(position, caller);
  }

  std::uint32_t add_location(const Position& position, std::uint32_t caller) {
    module_.locations.push_back(
        {static_cast<int>(position[0]), static_cast<int>(position[1]), caller});
    return latest_at_[position] = static_cast<std::uint32_t>(module_.locations.size() - 1);
  }

  Lexer lexer_;
  Module module_;
  std::map<std::string, Section> sections_;
  std::uint32_t location_ = Location::none;
  std::map<Position, std::uint32_t> latest_at_;
};

}  // namespace

Module parse(std::string_view text) {
  return Parser(text).parse_module();
}

DebugEntries parse_debug_entries(std::string_view text) {
  return Parser(text).debug_entries();
}

}  // namespace labrun::ptx
