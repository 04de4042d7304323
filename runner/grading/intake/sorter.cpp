#include "grading/intake/sorter.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/files.h"
#include "support/lines.h"
#include "support/saved_text.h"
#include "support/sha256.h"
#include "support/wording.h"
#include "workspace/notebook.h"
#include "workspace/projects.h"

namespace labrun::grading {
namespace {

constexpr std::size_t most_named = 8;
constexpr std::size_t most_rivals = 32;
constexpr std::size_t longest_file_name = 200;

std::string paths_of(const std::vector<const HandedFile*>& files) {
  std::vector<std::string> paths;
  for (std::size_t index = 0; index < std::min(files.size(), most_named); ++index) {
    paths.push_back("'" + files[index]->path + "'");
  }
  if (files.size() > most_named) {
    paths.push_back(fmt::format("{} more", files.size() - most_named));
  }
  return listed(paths, "and");
}

// The headers beside a file, under each name by which it may include them.
std::map<std::string, std::vector<const HandedFile*>> headers_beside(
    const HandedFile& file, const std::vector<HandedFile>& files) {
  std::map<std::string, std::vector<const HandedFile*>> headers;
  for (const HandedFile& other : files) {
    const std::string name(other.name());
    if (other.folder() == file.folder() && is_header(name) && !other.hash.empty() &&
        name.size() <= longest_file_name) {
      for (const std::string& alias : std::set{name, original_name(name)}) {
        headers[alias].push_back(&other);
      }
    }
  }
  return headers;
}

bool all_equal(const std::vector<const HandedFile*>& files) {
  return std::ranges::all_of(files,
                             [&](const HandedFile* one) { return one->hash == files[0]->hash; });
}

// A word processor's file, or UTF-16 without its mark, is no fault in the work itself.
bool is_plain_text(const std::string& text) {
  return text.find('\0') == std::string::npos && !text.starts_with("{\\rtf");
}

// A header of the student's own that the source includes, and that lies in another folder.
const HandedFile* header_elsewhere(const Source& source, const std::vector<HandedFile>& files) {
  for (const std::string_view line : lines_of(source.text)) {
    const std::vector<std::string> pieces = split(trimmed(line), '"');
    if (pieces.size() < 2 || !pieces[0].starts_with("#include") ||
        std::ranges::count(source.headers, pieces[1], &Header::name) > 0) {
      continue;
    }
    const auto found = std::ranges::find(files, pieces[1], &HandedFile::name);
    if (found != files.end() && !found->hash.empty() && is_header(pieces[1])) {
      return &*found;
    }
  }
  return nullptr;
}

// "work/projects/blur" for each project that `labrun new` has made in a workspace.
std::set<std::string> projects_among(const std::vector<HandedFile>& files) {
  std::set<std::string> projects;
  for (const HandedFile& file : files) {
    const fs::path folder = fs::path(file.path).parent_path();
    if (file.name() == project_record && folder.parent_path().filename() == projects_lab) {
      projects.insert(folder.string());
    }
  }
  return projects;
}

bool is_part_of(const std::set<std::string>& projects, const HandedFile& file) {
  return projects.contains(fs::path(file.path).parent_path().string()) ||
         projects.contains(fs::path(file.path).replace_extension().string());
}

const HandedFile& chosen(const std::vector<HandedFile>& files, const Choice& choice) {
  const auto& [path, place] = choice;
  std::vector<std::string> readable;
  for (const HandedFile& file : files) {
    if (!file.hash.empty() && file.path == path) {
      return file;
    }
    if (!file.hash.empty()) {
      readable.push_back(file.path);
    }
  }
  throw Error("{}: this hand-in has no source or text file '{}'.{}", place, path,
              suggestion(path, readable));
}

}  // namespace

Sorter::Sorter(const Selection& selection, const SourceStore& store, fs::path sources)
    : selection_(&selection),
      store_(&store),
      sources_(std::move(sources)),
      names_(selection),
      course_code_(selection) {}

Contents Sorter::sort(const HandIn& hand_in, const Choices& choices) const {
  const std::vector<HandedFile>& files = hand_in.files;
  Contents contents;
  Piles piles;
  Files unrecognised;
  const std::set<std::string> projects = projects_among(files);
  for (const HandedFile& file : files) {
    if (!is_part_of(projects, file)) {
      pile(file, piles, unrecognised, contents);
    }
  }
  if (!projects.empty()) {
    contents.remarks.push_back(
        fmt::format("It has {} from `labrun new`, and those are never graded.",
                    counted(projects.size(), "project")));
  }
  for (const auto& [key, choice] : choices) {
    piles[key] = {.named = {&chosen(files, choice)}};
    std::erase(unrecognised, piles[key].named.front());
  }

  const auto unread = std::ranges::find(files, true, &HandedFile::hides_work);
  const auto doubt_for = [&](const std::string& key, const Exercise* exercise) {
    if (!hand_in.refusal.empty()) {
      return fmt::format("The hand-in was refused, because {}.", hand_in.refusal);
    }
    if (piles[key].named.empty() && unread != files.end()) {
      return fmt::format("It may be in '{}', but {}.", unread->path, unread->trouble);
    }
    return doubt_about(piles[key], exercise);
  };
  for (const Exercise* exercise : selection_->exercises) {
    const std::string id = exercise->id();
    if (exercise->worksheet) {
      continue;  // Its kernel is given, and the work is in the notebook.
    }
    if (std::string doubt = doubt_for(id, exercise); !doubt.empty()) {
      contents.exercises[id] = {.doubt = std::move(doubt)};
    } else if (!piles[id].named.empty()) {
      contents.exercises[id] = keep_code(*piles[id].named.front(), *exercise, files, unrecognised);
    }
    if (choices.contains(id) && contents.exercises.contains(id)) {
      contents.exercises[id].borrowed.clear();
    } else {
      add_rivals(*exercise, piles[id].doubtful, files, unrecognised, contents);
    }
  }
  for (const Lab* lab : selection_->labs) {
    if (std::string doubt = doubt_for(lab->id, nullptr); !doubt.empty()) {
      contents.notebooks[lab->id] = {.doubt = std::move(doubt)};
    } else if (!piles[lab->id].named.empty()) {
      contents.notebooks[lab->id] =
          keep_notebook(*piles[lab->id].named.front(), choices.contains(lab->id));
    }
  }
  if (!unrecognised.empty()) {
    contents.remarks.push_back(
        fmt::format("Not recognised as an exercise, a header that one includes, or a notebook: {}.",
                    paths_of(unrecognised)));
  }
  return contents;
}

void Sorter::pile(const HandedFile& file, Piles& piles, Files& unrecognised,
                  Contents& contents) const {
  const std::vector<const Exercise*> exercises = names_.exercises_of(file);
  const std::vector<const Lab*> labs = names_.labs_of_notebook(file);
  for (const Exercise* exercise : exercises) {
    Candidates& candidates = piles[exercise->id()];
    (exercises.size() == 1 ? candidates.named : candidates.doubtful).push_back(&file);
  }
  for (const Lab* lab : labs) {
    (labs.size() == 1 ? piles[lab->id].named : piles[lab->id].doubtful).push_back(&file);
  }

  const auto remark = [&](const std::string& cause) {
    if (contents.remarks.size() <= most_named * most_named) {
      contents.remarks.push_back(fmt::format("'{}' is not graded: {}.", file.path, cause));
    }
  };
  if (!file.trouble.empty()) {
    remark(file.trouble);
  } else if (!exercises.empty() && !selection_->has(*exercises.front())) {
    if (!is_starter(file, *exercises.front())) {
      remark(fmt::format("it is for {}, which was not asked for", exercises.front()->id()));
    }
  } else if (exercises.empty() && labs.empty() && !names_.came_with_the_course(file)) {
    unrecognised.push_back(&file);
    for (const Exercise* exercise :
         is_header(file.name()) ? exercises : names_.resembled_by(file)) {
      piles[exercise->id()].doubtful.push_back(&file);
    }
    for (const Lab* lab : names_.notebooks_resembled_by(file)) {
      piles[lab->id].doubtful.push_back(&file);
    }
  }
}

// Leaves the file to take, if any, at the front of `named`.
std::string Sorter::doubt_about(Candidates& candidates, const Exercise* exercise) const {
  Files& named = candidates.named;
  const auto untouched = [&](const HandedFile* file) {
    return exercise != nullptr && is_starter(*file, *exercise);
  };
  if (!std::ranges::all_of(named, untouched)) {
    std::erase_if(named, untouched);
  } else if (!candidates.doubtful.empty()) {
    return fmt::format("{} may be meant for it, but the name does not say so for certain.",
                       paths_of(candidates.doubtful));
  } else {
    return "";
  }
  if (const auto troubled = std::ranges::find(named, "", &HandedFile::hash);
      troubled != named.end()) {
    return fmt::format("'{}' was not read: {}.", (*troubled)->path, (*troubled)->trouble);
  }
  if (!all_equal(named) &&
      (exercise == nullptr || !std::ranges::all_of(named, [&](const HandedFile* file) {
         return code_of(text_of(*file)) == code_of(text_of(*named.front()));
       }))) {
    return fmt::format("It is ambiguous: {} differ, and nothing says which is meant.",
                       paths_of(named));
  }
  return "";
}

// A file named like the exercise is a rival. So is any other solve, where the exercise has none.
void Sorter::add_rivals(const Exercise& exercise, Files rivals,
                        const std::vector<HandedFile>& files, Files unrecognised,
                        Contents& contents) const {
  const auto taken = contents.exercises.find(exercise.id());
  if (taken != contents.exercises.end() && !taken->second.doubt.empty()) {
    return;
  }
  if (taken == contents.exercises.end() || taken->second.starter) {
    rivals = unrecognised;
  }
  for (const HandedFile* file : rivals) {
    if (contents.rivals.size() < most_rivals && !file->hash.empty() && !is_header(file->name()) &&
        text_of(*file).find("solve") != std::string::npos) {
      Submission rival = keep_code(*file, exercise, files, unrecognised);
      if (rival.doubt.empty() && !rival.starter && rival.borrowed.empty()) {
        contents.rivals.emplace(exercise.id(), std::move(rival));
      }
    }
  }
}

std::string Sorter::text_of(const HandedFile& file) const {
  return without_utf16(store_->get(file.hash));
}

bool Sorter::is_starter(const HandedFile& file, const Exercise& exercise) const {
  return !file.hash.empty() &&
         code_of(text_of(file)) == code_of(course_code_.starter(exercise).text);
}

Submission Sorter::keep_notebook(const HandedFile& file, bool is_chosen) const {
  const std::string text = text_of(file);
  const Notebook notebook(text, file.path);
  if (!is_chosen && !is_plain_text(text)) {
    return {.doubt = fmt::format("'{}' is not plain text.", file.path)};
  }
  if (!is_chosen && notebook.entries().empty() && !notebook.mistakes().empty()) {
    return {.doubt = "Nothing in it can be read. " + notebook.mistakes().front()};
  }
  keep_file(kept_notebook(sources_, file.hash), text);
  return {.file = file.path, .hash = file.hash, .source = file.hash};
}

// The compiler's own reader says which headers belong to the file, so that `check` on what is kept
// sees exactly what was graded.
Submission Sorter::keep_code(const HandedFile& file, const Exercise& exercise,
                             const std::vector<HandedFile>& files, Files& unrecognised) const {
  const auto headers = headers_beside(file, files);
  Source source{.text = text_of(file)};
  if (!is_plain_text(source.text)) {
    return {.doubt = fmt::format("'{}' is not plain text.", file.path)};
  }
  const std::vector<Header>& given = course_code_.starter(exercise).headers;
  if (!headers.empty() || !given.empty()) {
    const fs::path context = store_->scratch("source");
    // A student need not hand back the headers that came with the starter.
    for (const Header& header : given) {
      write_file(context / header.name, header.text);
    }
    for (const auto& [name, versions] : headers) {
      write_file(context / name, text_of(*versions.front()));
    }
    write_file(context / "submission.cu", source.text);
    source = read_source(context / "submission.cu");
  }

  if (const HandedFile* header = header_elsewhere(source, files)) {
    return {.doubt = fmt::format("'{}' names {}, which is not beside it but at '{}'.", file.path,
                                 header->name(), header->path)};
  }
  std::vector<std::string> parts{file.hash};
  for (const Header& header : source.headers) {
    const Files versions = headers.contains(header.name) ? headers.at(header.name) : Files();
    std::erase_if(unrecognised,
                  [&](const HandedFile* one) { return std::ranges::count(versions, one) > 0; });
    if (!all_equal(versions)) {
      return {.doubt = fmt::format("It is ambiguous: '{}' includes {}, and {} differ.", file.path,
                                   header.name, paths_of(versions))};
    }
    parts.insert(parts.end(), {header.name, header.text});
  }
  const std::string hash = sha256_of_parts(parts);
  for (const Header& header : source.headers) {
    keep_file(sources_ / hash / header.name, header.text);
  }
  keep_file(kept_code(sources_, hash, exercise), source.text);
  Submission submission{.file = file.path, .hash = file.hash, .source = hash};
  course_code_.recognise(source, exercise, submission);
  return submission;
}

fs::path kept_code(const fs::path& sources, const std::string& source, const Exercise& exercise) {
  return sources / source / (exercise.name + ".cu");
}

fs::path kept_notebook(const fs::path& sources, const std::string& source) {
  return sources / source / notebook_name;
}

}  // namespace labrun::grading
