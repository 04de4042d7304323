#include "compile/nvrtc_run.h"

#include <fmt/core.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "compile/compiler.h"
#include "compile/confinement.h"
#include "compile/precompiled_headers.h"
#include "compile/preprocessing.h"
#include "compile/stand_ins.h"
#include "compile/tokens.h"
#include "compile/toolkit.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/saved_text.h"

namespace labrun {
namespace {

using Headers = std::map<std::string, std::string>;

// Without this, NVRTC takes a header from memory to lie in the current folder.
std::string placed_at(std::string_view path, std::string_view text) {
  return fmt::format("#line 1 \"{}\"\n{}\n", path, text);
}

Headers headers_for(const std::vector<StudentFile>& files) {
  Headers headers = stand_in_headers();
  for (const EmbeddedFile& file : compile_files()) {
    if (file.name.ends_with(".cuh")) {
      headers[std::string(file.name)] = placed_at(fmt::format("/{}", file.name), file.text);
    }
  }
  headers["labrun/opening"] = without_mark_warnings(opening_for(files)) + "\n";
  for (const StudentFile& file : std::span(files).subspan(1)) {
    headers[file.name] = placed_at(path_of(file), text_for_nvrtc(file, files));
    headers["./" + file.name] = fmt::format("#include \"{}\"\n", file.name);
  }
  return headers;
}

// nvcc takes `{.x = 1}` in C++17 too, as GCC does. NVRTC takes it only from C++20 on.
std::string standard_for(const std::vector<StudentFile>& files) {
  for (const StudentFile& file : files) {
    const std::vector<Token> tokens = code_tokens(file.text);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      if (tokens[i].text == "{" && tokens[i + 1].text == "." &&
          tokens[i + 2].kind == TokenKind::name) {
        return "-std=c++20";
      }
    }
  }
  return "-std=c++17";
}

void require(nvrtcResult result, std::string_view log = "") {
  if (result != NVRTC_SUCCESS) {
    throw Error("CUDA's compiler, NVRTC, failed: {}. {}", nvrtcGetErrorString(result), log);
  }
}

template <typename GetSize, typename Get>
std::string fetch(nvrtcProgram program, GetSize get_size, Get get) {
  std::size_t size = 0;
  require(get_size(program, &size));
  std::string bytes(size, '\0');
  if (size > 0) {
    require(get(program, bytes.data()));
  }
  return bytes;
}

std::string without_terminator(std::string text) {
  text.erase(text.find_last_not_of('\0') + 1);
  return text;
}

NvrtcOutput run_here(const std::string& text, const std::string& path, const Headers& headers,
                     const std::vector<std::string>& options) {
  std::vector<const char*> header_names;
  std::vector<const char*> header_texts;
  for (const auto& [name, header] : headers) {
    header_names.push_back(name.c_str());
    header_texts.push_back(header.c_str());
  }
  const auto arguments = mapped(options, [](const std::string& option) { return option.c_str(); });

  nvrtcProgram program = nullptr;
  require(nvrtcCreateProgram(&program, text.c_str(), path.c_str(), static_cast<int>(headers.size()),
                             header_texts.data(), header_names.data()));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            nvrtcDestroyProgram);
  const nvrtcResult result =
      nvrtcCompileProgram(program, static_cast<int>(arguments.size()), arguments.data());

  NvrtcOutput output{.ok = result == NVRTC_SUCCESS};
  output.log =
      as_utf8(without_terminator(fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog)));
  if (result != NVRTC_ERROR_COMPILATION) {
    require(result, output.log);
  }
  if (output.ok) {
    output.ptx = without_terminator(fetch(program, nvrtcGetPTXSize, nvrtcGetPTX));
    output.cubin = fetch(program, nvrtcGetCUBINSize, nvrtcGetCUBIN);
  }
  return output;
}

// What a precompiled header holds ends before the first declaration.
constexpr std::string_view slow_includes_first =
    "#include \"labrun/slow\"\nstatic_assert(true);\n#line 1\n";

// Empty if there is no precompiled header to be had, or NVRTC has had trouble with it.
std::optional<NvrtcOutput> run_precompiled(const std::vector<StudentFile>& files,
                                           const std::string& text,
                                           const std::vector<std::string>& options) {
  const std::string includes = nvrtc_version() >= 1208 ? slow_opening_includes(files[0]) : "";
  if (includes.empty()) {
    return std::nullopt;
  }
  Headers headers = headers_for(files);
  headers["labrun/slow"] = placed_at("/labrun/slow", text_for_nvrtc({.text = includes}, {}));
  const auto run = [&](std::string_view source, const Headers& given, const std::string& option,
                       const ExtraAccess& access) {
    std::vector<std::string> all = options;
    all.insert(all.end(), {option, "--pch-messages=false"});
    NvrtcOutput output;
    run_confined(
        [&] {
          output = run_here(fmt::format("{}{}", slow_includes_first, source), path_of(files[0]),
                            given, all);
        },
        access);
    return output;
  };
  const std::string key =
      compiler_fingerprint() + headers["labrun/opening"] + includes + "\n" + joined(options, "\n");
  using Path = const std::filesystem::path&;
  const auto make = [&](Path header, Path scratch) {
    Headers trusted = headers_for({files[0]});
    for (const char* name : {"labrun/opening", "labrun/slow"}) {
      trusted[name] = headers[name];
    }
    return run("", trusted, "--create-pch=" + header.string(), {.writable_folder = scratch}).ok;
  };
  std::optional<NvrtcOutput> result;
  with_precompiled_header(key, make, [&](Path header, Path scratch) {
    NvrtcOutput output = run(text, headers, "--use-pch=" + header.string(), {header, scratch});
    const bool is_sound = std::ranges::none_of(
        std::array{"precompiled header", "PCH file", "temporary file"},
        [&](const char* words) { return output.log.find(words) != std::string::npos; });
    result = is_sound ? std::optional(std::move(output)) : std::nullopt;
    return is_sound;
  });
  return result;
}

}  // namespace

NvrtcOutput run_nvrtc(const std::vector<StudentFile>& files, const std::string& epilogue,
                      std::vector<std::string> options) {
  options.insert(options.end(), {"-default-device", standard_for(files), "-device-int128",
                                 "--pre-include=labrun/opening"});
  if (nvrtc_version() >= 1209) {
    // The cache starts the driver, writes files, and leaves out the report of ptxas.
    options.emplace_back("--no-cache");
  }
  for (const std::filesystem::path& folder : toolkit_include_folders()) {
    options.push_back("-I" + folder.string());
  }
  // The empty line keeps a last backslash from joining the epilogue to the source.
  const std::string text =
      text_for_nvrtc(files[0], files) + "\n\n" + placed_at(epilogue_path, epilogue);
  if (std::optional<NvrtcOutput> output = run_precompiled(files, text, options)) {
    return std::move(*output);
  }
  NvrtcOutput output;
  run_confined([&] { output = run_here(text, path_of(files[0]), headers_for(files), options); });
  return output;
}

std::string path_of(const StudentFile& file) {
  return fmt::format("{}{}", student_folder, file.name.empty() ? checked_file_name : file.name);
}

const StudentFile* file_at(const std::vector<StudentFile>& files, std::string_view path) {
  const auto found = std::ranges::find(files, path, path_of);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace labrun
