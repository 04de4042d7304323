#include <fmt/core.h>

#include <algorithm>

#include "report/render.h"
#include "report/text.h"
#include "support/wording.h"

namespace labrun {
namespace {

std::string worth_in_words(const CountedFile& file) {
  if (!file.is_correct) {
    return "not correct yet";
  }
  return counted(file.points, "point") +
         (file.pending_points > 0 ? fmt::format(", {} pending", file.pending_points) : "");
}

}  // namespace

std::string render_class_standing(const ClassStanding& standing, const Terminal& terminal) {
  constexpr std::size_t worth_width = 23;
  Page page(terminal);
  page.paragraph("What counts for your grade", Ink::bold);
  if (standing.files.empty()) {
    page.paragraph("You have handed in no file yet. Each check hands its file in.");
  }
  std::size_t name_width = 0;
  for (const CountedFile& file : standing.files) {
    name_width = std::max(name_width, file.exercise.size() + 2);
  }
  for (const CountedFile& file : standing.files) {
    page.add("  " + padded(printable(file.exercise), name_width))
        .add(padded(worth_in_words(file), worth_width))
        .add(printable(file.handed_in), Ink::faint)
        .end_line();
  }
  if (!standing.notebooks.empty()) {
    page.paragraph(
        fmt::format("The host has your notebook of {}, with its answers and predictions.",
                    listed(standing.notebooks, "and")));
  }
  if (!standing.closed_labs.empty()) {
    page.paragraph(
        fmt::format("Closed, so nothing new counts: {}.", listed(standing.closed_labs, "and")));
  }
  return page.text();
}

}  // namespace labrun
