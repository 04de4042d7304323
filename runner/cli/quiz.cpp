// labrun quiz: a lab's checkpoint questions.
#include <fmt/core.h>

#include <algorithm>

#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/prompt.h"
#include "practice/handing_in.h"
#include "report/render.h"
#include "report/render_notebook.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"
#include "workspace/credit.h"

namespace labrun::quiz_command {
namespace {

struct Quiz {
  std::vector<Question> questions;
  NotebookWriter writer;

  std::string answer_to(const Question& question) const {
    return Notebook::load(writer.file()).value(EntryKind::answer, question.id);
  }

  void show_question(std::size_t index) const {
    show(render_question(questions[index], index + 1, questions.size(), output_terminal()));
  }

  void record(const Question& question, const std::string& answer) {
    question.read_answer(answer);
    writer.write(EntryKind::answer, question.id, answer);
    show(render_answer(question, answer, output_terminal()));
  }
};

void take_answer(Quiz& quiz, const std::string& typed) {
  const std::size_t equals = typed.find('=');
  if (equals == std::string::npos) {
    throw Error("--answer takes ID=ANSWER, as in --answer {}=4.", quiz.questions.front().id);
  }
  const std::string id(trimmed(typed.substr(0, equals)));
  const auto question = std::ranges::find(quiz.questions, id, &Question::id);
  if (question == quiz.questions.end()) {
    throw Error("this lab has no question '{}'.{}", id,
                suggestion(id, mapped(quiz.questions, &Question::id)));
  }
  quiz.record(*question, typed.substr(equals + 1));
}

// Returns whether there was anything to ask.
bool ask_open_questions(Quiz& quiz) {
  bool asked = false;
  for (std::size_t index = 0; index < quiz.questions.size(); ++index) {
    const Question& question = quiz.questions[index];
    if (question.is_done_with(quiz.answer_to(question))) {
      continue;
    }
    asked = true;
    quiz.show_question(index);
    const std::optional<std::string> reply =
        ask(question.choices.empty() ? "A number (Enter skips):" : "A letter (Enter skips):",
            [&](const std::string& typed) { question.read_answer(typed); });
    if (!reply) {
      break;
    }
    if (!reply->empty()) {
      quiz.record(question, *reply);
    }
    show("\n");
  }
  return asked;
}

void review(const Quiz& quiz) {
  for (std::size_t index = 0; index < quiz.questions.size(); ++index) {
    quiz.show_question(index);
    const std::string answer = quiz.answer_to(quiz.questions[index]);
    show(answer.empty() ? "Not answered yet.\n"
                        : render_answer(quiz.questions[index], answer, output_terminal()));
    show("\n");
  }
}

ExitStatus run(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Lab& lab =
      context.lab(arguments.has("LAB") ? arguments.all("LAB").front() : context.exercise({}).lab);
  Quiz quiz{load_questions(context.course(), lab),
            NotebookWriter(context.workspace().notebook_file(lab.id))};
  if (quiz.questions.empty()) {
    say(fmt::format("{} has no checkpoint questions.", lab.id));
    return ExitStatus::success;
  }
  ExitStatus status = ExitStatus::success;
  if (arguments.has("--answer")) {
    for (const std::string& typed : arguments.all("--answer")) {
      try {
        take_answer(quiz, typed);
      } catch (const Error& refusal) {  // The other answers are still taken.
        say(as_sentence(refusal.what()));
        status = ExitStatus::not_judged;
      }
      show("\n");
    }
  } else if (arguments.has("--review") || !can_ask() || !ask_open_questions(quiz)) {
    review(quiz);
  }
  const Credit credit = credit_of(context.course(), lab, Notebook::load(quiz.writer.file()));
  for (const std::string& mistake : credit.mistakes) {
    say(mistake);
  }
  if (const std::string trouble =
          hand_in_notebook(context.course(), context.workspace(), lab.id, quiz.writer.typed());
      !trouble.empty()) {
    say(trouble);
  }
  say(fmt::format("{}: {}. Your answers are kept in {}.", lab.id, in_words(credit),
                  path_from_here(quiz.writer.file())));
  return status;
}

const Registration registration(
    {.name = "quiz",
     .group = Group::notebook,
     .summary = "Answer a lab's checkpoint questions",
     .options = {{.name = "LAB", .help = "A lab such as lab2; by default, your current one"},
                 {.name = "--answer",
                  .value = "ID=ANSWER",
                  .help = "Give an answer on the command line",
                  .repeats = true},
                 {.name = "--review",
                  .help = "Show every question with your answer, and ask nothing"}},
     .run = run});

}  // namespace
}  // namespace labrun::quiz_command
