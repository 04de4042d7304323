// labrun watch: a check at each save, and the next lesson at each pass.
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "cli/checking.h"
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/notebook_prompts.h"
#include "cli/options.h"
#include "cli/prompt.h"
#include "practice/handing_in.h"
#include "practice/save_watcher.h"
#include "practice/standing.h"
#include "report/json.h"
#include "report/render.h"
#include "report/render_practice.h"
#include "report/text.h"

namespace labrun::watch_command {
namespace {

class Watch {
 public:
  explicit Watch(const Arguments& arguments)
      : arguments_(arguments),
        context_(arguments),
        checker_(context_.lookup(), backend_in(arguments)),
        watcher_(context_.course(), context_.workspace()),
        for_programs_(arguments.has("--json-lines")),
        takes_keys_(!for_programs_ && can_ask()) {}

  void run() {
    const Exercise& first = context_.exercise(arguments_.value("EXERCISE"));
    if (!for_programs_ && !first.is_project() &&
        digest_of_file(context_.workspace().file_of(first)) ==
            digest_of_file(context_.course().starter_file(first)) &&
        context_.workspace().root != context_.course().labs_folder()) {
      open(first);
    } else {
      check(first);
    }
    do {
      checker_.warm_up();
      announce_waiting();
    } while (serve_next_event());
  }

 private:
  std::string file() const { return path_from_here(context_.workspace().file_of(*current_)); }

  void turn_to(const Exercise& exercise) {
    current_ = &exercise;
    lesson_is_unread_ = false;
    watcher_.turn_to(exercise);
    make_current(context_.workspace(), exercise);
  }

  void rule() const {
    const Terminal terminal = output_terminal();
    show(Page(terminal)
             .end_line()
             .add(repeated("─", std::min<std::size_t>(terminal.width, 100)), Ink::faint)
             .end_line()
             .text());
  }

  // The prediction is asked for now, while the student is still looking at the terminal.
  void open(const Exercise& exercise) {
    turn_to(exercise);
    if (!for_programs_) {
      rule();
      context_.open(exercise);
      offer_prediction(context_.workspace(), exercise);
    }
  }

  void check(const Exercise& exercise) {
    if (!for_programs_) {
      rule();
      offer_prediction(context_.workspace(), exercise);
    }
    turn_to(exercise);
    Result result = check_with_progress(checker_, file(), arguments_);
    if (!exercise.worksheet && !exercise.is_project()) {
      result.next_step.clear();  // The keys do that here.
    }
    show(for_programs_ ? result_event_json(result) : render_check(result, output_terminal()));
    if (result.verdict == Verdict::passed && !exercise.is_project() && !arguments_.has("--stay")) {
      move_on(false);
    }
  }

  // After a pass the lesson waits to be asked for, or it would push the result off the screen.
  void move_on(bool with_lesson) {
    const Scoreboard board = scoreboard_of(context_.course(), context_.workspace());
    const Exercise* const next = board.next_after(current_);
    if (next != nullptr && with_lesson) {
      open(*next);
      return;
    }
    if (next != nullptr) {
      turn_to(*next);
      lesson_is_unread_ = true;
    }
    if (for_programs_) {
      return;
    }
    show("\n");
    if (next == nullptr) {
      show(render_finish(board, output_terminal()));
    } else {
      say(fmt::format("Passed. On to {}: {}. {} shows its lesson.", next->id(), next->title,
                      takes_keys_ ? "Enter" : "`labrun show`"));
    }
  }

  void announce_waiting() const {
    if (for_programs_) {
      show(waiting_event_json(current_->id(), file()));
      return;
    }
    Page page(output_terminal());
    page.end_line().paragraph(fmt::format("Watching {}. Save it to check it.", file()), Ink::bold);
    page.paragraph(
        takes_keys_
            ? fmt::format(
                  "Or type a letter and Enter: {}h hint · l lesson · c check · n next · q quit",
                  current_->worksheet ? "w worksheet · " : "")
            : "Press Ctrl+C to stop.",
        Ink::faint);
    show(page.text());
  }

  // False when it is time to stop.
  bool serve_next_event() {
    while (true) {
      if (const Exercise* saved = watcher_.look()) {
        check(*saved);
        return true;
      }
      pollfd keyboard{.fd = takes_keys_ ? STDIN_FILENO : -1, .events = POLLIN};
      if (poll(&keyboard, 1, SaveWatcher::pause.count()) > 0) {
        return obey(read_line().value_or("q"));
      }
    }
  }

  bool obey(const std::string& typed) {
    static constexpr std::array<std::string_view, 6> words{"hint",  "lesson",    "next",
                                                           "check", "worksheet", "quit"};
    if (std::ranges::none_of(words,
                             [&](std::string_view word) { return word.starts_with(typed); })) {
      return true;
    }
    const char key = !typed.empty() ? typed.front() : lesson_is_unread_ ? 'l' : 'c';
    if (key == 'h') {
      rule();
      context_.show_hint(*current_);
    } else if (key == 'l') {
      open(*current_);
    } else if (key == 'n') {
      move_on(true);
    } else if (key == 'c' || key == 'w') {
      if (key == 'w') {
        NotebookWriter writer(context_.workspace().notebook_file(current_->lab));
        ask_for_worksheet(writer, *current_);
        note_typed(context_.workspace(), current_->lab, writer.typed());
      }
      check(*current_);
    }
    return key != 'q';
  }

  const Arguments& arguments_;
  CommandContext context_;
  Checker checker_;
  SaveWatcher watcher_;
  bool for_programs_;
  bool takes_keys_;
  const Exercise* current_ = nullptr;
  bool lesson_is_unread_ = false;
};

ExitStatus run(const Arguments& arguments) {
  Watch(arguments).run();
  return ExitStatus::success;
}

const Registration registration(
    {.name = "watch",
     .summary = "Check each time you save, and move on when you pass",
     .options = {exercise_argument(),
                 backend_option(),
                 seed_option(),
                 {.name = "--stay", .help = "Do not move on when an exercise passes"},
                 {.name = "--json-lines", .help = "Print each event as one line of JSON"}},
     .run = run});

}  // namespace
}  // namespace labrun::watch_command
