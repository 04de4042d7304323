#include "compile/code_graph.h"

#include <array>
#include <utility>

#include "compile/scanning.h"

namespace labrun {
namespace {

using namespace scanning;

struct GpuOnly {
  std::string_view in_ptx;  // How an opcode or an operand starts.
  std::string_view in_cuda;
};

constexpr std::array gpu_only{
    GpuOnly{"%tid.", "threadIdx"},     GpuOnly{"%ctaid.", "blockIdx"},
    GpuOnly{"%ntid.", "blockDim"},     GpuOnly{"%nctaid.", "gridDim"},
    GpuOnly{"WARP_SZ", "warpSize"},    GpuOnly{"bar.sync", "__syncthreads"},
    GpuOnly{"bar.warp", "__syncwarp"}, GpuOnly{"shfl.", "__shfl_sync"},
    GpuOnly{"wmma.", "wmma"}};

std::vector<std::string_view> words_of(std::string_view line) {
  return words_in(line, " \t,;[](){}+=");
}

class GraphReader {
 public:
  CodeGraph read(std::string_view ptx) && {
    const std::vector<std::string_view> lines = lines_of(ptx.substr(0, ptx.find("\t.section")));
    paths_ = paths_in(lines);
    for (const std::string_view line : lines) {
      if (in_body_) {
        read_statement(line);
      } else if (line == "{" && function_ != nullptr) {
        in_body_ = function_->has_body = true;
        place_ = {};
      } else if (line.starts_with('.')) {
        read_declaration(line);
      }
    }
    return std::move(graph_);
  }

 private:
  using Kind = CodeSymbol::Kind;

  void read_declaration(std::string_view line) {
    if (has(line, ".entry ") || has(line, ".func ")) {
      function_ = &graph_[function_on(line)];
      function_->kind = has(line, ".entry ") ? Kind::kernel : Kind::function;
      return;
    }
    const std::string_view head = line.substr(0, line.find_first_of("[=;"));
    if (!has(head, ".global ") && !has(head, ".const ") && !has(head, ".shared ")) {
      return;
    }
    CodeSymbol& variable = graph_[words_of(head).back()];
    variable.kind = has(head, ".managed")  ? Kind::managed
                    : has(head, ".const ") ? Kind::constant
                    : has(head, ".shared") ? Kind::shared
                                           : Kind::global;
    variable.is_integer = has(head, " .u") && !has(line, "[");
    // Tables of numbers can be long, and only those of pointers have 64-bit elements.
    for (const std::string_view word : words_of(has(head, "64 ") ? after(line, "=") : "")) {
      if (word[0] > '9' && word != "generic") {
        variable.uses.push_back({CodeUse::Kind::mention, word});
      }
    }
  }

  void read_statement(std::string_view line) {
    const std::string_view text = trimmed(line);
    if (text.starts_with("//")) {
      in_asm_ = text.ends_with("inline asm") ? text.starts_with("// begin") : in_asm_;
    } else if (line == "}" && !in_asm_) {
      in_body_ = false;
      function_ = nullptr;
    } else if (text.starts_with(".loc\t")) {
      const std::string_view numbers = after(text, "\t");
      place_ = {paths_[number_in(numbers)], number_in(after(numbers, " "))};
      function_->start = function_->start.path.empty() ? place_ : function_->start;
      function_->uses.push_back({CodeUse::Kind::line, "", place_});
    } else if (text.starts_with(".shared ")) {
      graph_[words_of(text.substr(0, text.find('['))).back()].kind = Kind::shared;
    } else if (!text.starts_with('.')) {
      read_instruction(words_of(text));
    }
  }

  // The name of a callee stands alone on the line after `call`.
  void read_instruction(const std::vector<std::string_view>& words) {
    const bool names_callee = std::exchange(after_call_, false);
    for (const std::string_view& word : words) {
      const bool is_opcode = &word == words.data() && !names_callee;
      after_call_ = after_call_ || (is_opcode && word.starts_with("call"));
      for (const GpuOnly& feature : gpu_only) {
        if (word.starts_with(feature.in_ptx)) {
          function_->uses.push_back({CodeUse::Kind::gpu_only, feature.in_cuda, place_});
        }
      }
      if (!is_opcode && word[0] != '%' && graph_.contains(word)) {
        function_->uses.push_back(
            {names_callee ? CodeUse::Kind::call : CodeUse::Kind::mention, word, place_});
      }
    }
  }

  CodeGraph graph_;
  std::map<int, std::string_view> paths_;
  CodeSymbol* function_ = nullptr;
  CodePlace place_;
  bool in_body_ = false;
  bool in_asm_ = false;
  bool after_call_ = false;
};

}  // namespace

CodeGraph graph_of(std::string_view ptx) {
  return GraphReader().read(ptx);
}

std::set<std::string_view> reached_from(std::string_view root, const CodeGraph& graph) {
  std::set<std::string_view> reached;
  for (std::vector<std::string_view> waiting{root}; !waiting.empty();) {
    const auto symbol = graph.find(waiting.back());
    waiting.pop_back();
    if (symbol == graph.end() || !reached.insert(symbol->first).second ||
        (symbol->second.kind == CodeSymbol::Kind::kernel && symbol->first != root)) {
      continue;
    }
    for (const CodeUse& use : symbol->second.uses) {
      if (use.kind == CodeUse::Kind::call || use.kind == CodeUse::Kind::mention) {
        waiting.push_back(use.name);
      }
    }
  }
  return reached;
}

}  // namespace labrun
