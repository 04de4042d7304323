#include "practice/editor_files.h"

#include <fmt/core.h>

#include "compile/toolkit.h"
#include "support/json.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {

std::map<std::string, std::string> editor_files(const std::filesystem::path& root,
                                                const std::filesystem::path& program) {
  const auto text = [](std::string_view name) { return text_of(practice_files(), name); };
  // A string of JSON is one of YAML too.
  const auto in_quotes = [](const std::string& word) {
    return json_text(word, -1, JsonText::utf8);
  };
  const std::string prelude = fmt::format("{}/prelude.h", editor_folder);
  // No toolkit lies in that folder, so clangd does the same whether or not one is installed.
  std::vector<std::string> flags{"--cuda-path=" + (root / editor_folder).string(), "-include",
                                 root / prelude};
  for (const std::filesystem::path& folder : toolkit_include_folders()) {
    flags.push_back("-isystem" + folder.string());
  }
  const std::string paths = "    - " + joined(flags, "\n    - ", in_quotes) + "\n";
  return {{".clangd", replaced(text("clangd.yaml"), "@PATHS@\n", paths)},
          {".vscode/tasks.json", replaced(text("tasks.json"), "\"@PROGRAM@\"", in_quotes(program))},
          {".gitignore", std::string(text("gitignore"))},
          {prelude, std::string(text("prelude.h"))}};
}

}  // namespace labrun
