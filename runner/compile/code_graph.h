// What each function of a PTX module calls and names, and from which line of the source.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace labrun {

struct CodePlace {
  std::string_view path;  // Empty if the PTX does not say.
  int line = 0;
};

struct CodeUse {
  enum class Kind {
    line,      // Only says that code of this place follows.
    call,      // Of a function by name.
    mention,   // The address of a function or a variable.
    gpu_only,  // Named as in CUDA: "threadIdx", "__syncthreads", "__shared__".
  };

  Kind kind = Kind::line;
  std::string_view name;
  CodePlace place;
};

struct CodeSymbol {
  enum class Kind { kernel, function, global, constant, managed, shared };

  Kind kind = Kind::function;
  bool has_body = false;
  bool is_integer = false;  // A variable that is one: also a bool, an enum or a pointer.
  CodePlace start;
  std::vector<CodeUse> uses;  // In order. A variable has those of its first value.

  bool is_variable() const { return kind >= Kind::global; }
};

// By mangled name. Every text is a view of the PTX.
using CodeGraph = std::map<std::string_view, CodeSymbol>;

CodeGraph graph_of(std::string_view ptx);

// All that `root` can lead to, but for what a kernel other than itself does.
std::set<std::string_view> reached_from(std::string_view root, const CodeGraph& graph);

}  // namespace labrun
