#include "export/package.h"

#include <algorithm>
#include <cctype>

#include "execute/trial.h"
#include "export/bundle.h"
#include "export/standalone.h"
#include "export/template.h"
#include "support/error.h"
#include "support/json.h"
#include "support/lists.h"

namespace labrun {
namespace {

Json argument_json(const Argument& argument) {
  return {{"name", argument.name},
          {"dtype", dtype_of(argument)},
          {"role", argument.is_buffer() ? name_of(argument.role) : "number"},
          {"shape", mapped(argument.shape, &Formula::text)}};
}

void require_array(const Argument& argument, Framework framework) {
  if (argument.memory != MemoryKind::device) {
    throw Error(
        "this exercise takes `{}` in the host's or in managed memory, and a framework's arrays are "
        "in the GPU's. Export it as a stand-alone program instead.",
        argument.name);
  }
  if (argument.passed_in || std::ranges::count(argument.members, argument.type, &Argument::type) <
                                std::ssize(argument.members)) {
    throw Error(
        "`{}` is part of a struct that is passed by value, or holds structs of mixed types, and a "
        "framework's arrays can be neither. Export it as a stand-alone program instead.",
        argument.name);
  }
  if (framework == Framework::cupy && argument.is_buffer() &&
      argument.type == ElementType::bfloat16) {
    throw Error("`{}` holds BF16, which NumPy's types lack. Use --torch instead.", argument.name);
  }
}

}  // namespace

std::string python_name(std::string name) {
  std::ranges::replace(name, '-', '_');
  return std::isdigit(static_cast<unsigned char>(name.front())) != 0 ? "_" + name : name;
}

std::map<std::string, std::string> package_files(Framework framework, const std::string& name,
                                                 const Source& source, const Problem& problem) {
  const Bundle student = bundle(source);
  Json description{{"format", 1},
                   {"name", python_name(name)},
                   {"nvcc_options", nvcc_options()},
                   {"makes_streams", student.makes_streams},
                   {"arguments", Json::array()}};
  for (const Argument& argument : problem.arguments) {
    require_array(argument, framework);
    description["arguments"].push_back(argument_json(argument));
  }
  const bool is_torch = framework == Framework::torch;
  return {{"__init__.py", fill_template(is_torch ? "torch_operator.py" : "cupy_function.py")},
          {"signature.py", fill_template("signature.py")},
          {"library.py", fill_template("library.py")},
          {"library.cu", fill_template("library.cu", {{"student", student.code + student.undefs}})},
          {"problem.json", json_text(description, 2, JsonText::strict) + "\n"}};
}

}  // namespace labrun
