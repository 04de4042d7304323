#include "workspace/credit.h"

#include <fmt/core.h>

#include <set>

#include "course/questions.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun {
namespace {

// Looks entries up, and so knows which of them nothing asked for: those are misspelt.
class Reading {
 public:
  explicit Reading(const Notebook& notebook) : notebook_(notebook) {}

  const Notebook::Entry* expect(EntryKind kind, const std::string& subject) {
    subjects_[kind].push_back(subject);
    const Notebook::Entry* const entry = notebook_.find(kind, subject);
    expected_.insert(entry);
    return entry;
  }

  void add_strays(std::vector<std::string>& mistakes) {
    for (const Notebook::Entry& entry : notebook_.entries()) {
      if (!expected_.contains(notebook_.find(entry.kind, entry.subject))) {
        mistakes.push_back(fmt::format("{}: this lab does not ask about '{}'.{}",
                                       notebook_.place(entry.line), entry.subject,
                                       suggestion(entry.subject, subjects_[entry.kind])));
      }
    }
  }

 private:
  const Notebook& notebook_;
  std::map<EntryKind, std::vector<std::string>> subjects_;
  std::set<const Notebook::Entry*> expected_;
};

void mark(Credit& credit, const Question& question, const Notebook& notebook,
          const Notebook::Entry& entry) {
  try {
    question.read_answer(entry.value);
  } catch (const Error& mistake) {
    credit.mistakes.push_back(fmt::format("{}: {}", notebook.place(entry.line), mistake.what()));
    return;
  }
  ++credit.answered;
  credit.right += question.is_right(entry.value) ? 1 : 0;
  credit.unmarked += question.key ? 0 : 1;
}

}  // namespace

Credit credit_of(const Course& course, const Lab& lab, const Notebook& notebook) {
  Credit credit{.mistakes = notebook.mistakes()};
  Reading reading(notebook);
  for (const Question& question : load_questions(course, lab)) {
    ++credit.questions;
    const Notebook::Entry* const entry = reading.expect(EntryKind::answer, question.id);
    if (entry != nullptr && !entry->value.empty()) {
      mark(credit, question, notebook, *entry);
    }
  }
  for (const Exercise& exercise : lab.exercises) {
    reading.expect(EntryKind::prediction, exercise.name);
    reading.expect(EntryKind::hypothesis, exercise.name);
    if (exercise.asks_prediction()) {
      ++credit.predictions_asked;
      credit.predictions_made += notebook.prediction(exercise) ? 1 : 0;
    }
    if (exercise.worksheet) {
      const Problem problem = load_problem(exercise);
      for (const Sizes& sizes : exercise.worksheet->cases) {
        for (const EntryKind kind : {EntryKind::flops, EntryKind::bytes, EntryKind::regime}) {
          reading.expect(kind, worksheet_subject(exercise, describe(problem, sizes)));
        }
      }
    }
  }
  reading.add_strays(credit.mistakes);
  return credit;
}

}  // namespace labrun
