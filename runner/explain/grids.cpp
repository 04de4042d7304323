#include "explain/grids.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/lists.h"

namespace labrun::explain {
namespace {

constexpr std::size_t most_value_rows = 8;
constexpr std::size_t most_value_characters = 84;  // In a row.
constexpr std::size_t values_in_a_wrapped_row = 8;
constexpr std::size_t most_map_rows = 12;
constexpr std::size_t most_map_columns = 64;

// The marks that matter more come later, and win where a cell covers several elements.
constexpr std::string_view mark_ranks = ".o+-x?";

std::size_t rounded_up(std::size_t count, std::size_t part) {
  return (count + part - 1) / part;
}

// A buffer seen as rows. One with a single axis wraps round.
struct Sheet {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t cell_rows = 1;
  std::size_t cell_columns = 1;
};

Sheet sheet_of(const Array& array, std::size_t wrap) {
  const std::size_t columns = array.shape.size() == 1 ? std::min(array.size(), wrap)
                              : array.image           ? array.stride(0)
                                                      : array.shape.back();
  return {rounded_up(array.size(), columns), columns};
}

std::vector<std::string> value_texts(const Array& array, const std::vector<double>& values,
                                     const std::string& marks) {
  const Sheet sheet = sheet_of(array, values_in_a_wrapped_row);
  std::vector<std::string> texts;
  for (std::size_t offset = 0; sheet.rows <= most_value_rows && offset < values.size(); ++offset) {
    texts.push_back(marks[offset] == unwritten_mark ? "" : short_number(values[offset], 3));
    if ((texts.back().size() + 2) * sheet.columns > most_value_characters) {
      return {};
    }
  }
  return texts;
}

FindingGrid drawn(const Array& array, const std::string& marks, std::vector<std::string> values,
                  bool is_named) {
  const bool is_flat = array.shape.size() == 1;
  const std::size_t flat_cell = rounded_up(array.size(), most_map_rows * most_map_columns);
  Sheet sheet =
      sheet_of(array, values.empty() ? most_map_columns * flat_cell : values_in_a_wrapped_row);
  const std::size_t channels = array.image && array.shape.size() > 2 ? array.shape[2] : 1;
  if (values.empty()) {
    sheet.cell_rows = rounded_up(sheet.rows, most_map_rows);
    sheet.cell_columns = rounded_up(sheet.columns / channels, most_map_columns) * channels;
  }
  FindingGrid grid{.values = std::move(values)};
  for (std::size_t top = 0; top < sheet.rows; top += sheet.cell_rows) {
    std::string& row = grid.marks.emplace_back();
    for (std::size_t left = 0; left < sheet.columns && top * sheet.columns + left < marks.size();
         left += sheet.cell_columns) {
      std::size_t chosen = top * sheet.columns + left;
      for (std::size_t y = top; y < std::min(top + sheet.cell_rows, sheet.rows); ++y) {
        const std::size_t end = std::min(
            y * sheet.columns + std::min(left + sheet.cell_columns, sheet.columns), marks.size());
        for (std::size_t at = y * sheet.columns + left; at < end; ++at) {
          chosen = marks[at] != marks[chosen] &&
                           mark_ranks.find(marks[at]) > mark_ranks.find(marks[chosen])
                       ? at
                       : chosen;
        }
      }
      row += marks[chosen];
      if (is_named) {
        grid.names.push_back(array.name_at(chosen));
      }
    }
  }
  if (sheet.cell_rows * sheet.cell_columns > channels) {
    grid.legend =
        is_flat ? fmt::format("each cell is {} elements", sheet.cell_columns)
                : fmt::format("each cell is {} by {} {}", sheet.cell_rows,
                              sheet.cell_columns / channels, array.image ? "pixels" : "elements");
  } else if (is_flat && sheet.rows > 1) {
    grid.legend = fmt::format("{} elements in a row", sheet.columns);
  } else if (channels > 1 && !grid.values.empty()) {
    grid.legend = fmt::format("{} numbers for each pixel", channels);
  }
  return grid;
}

void add_legend(FindingGrid& grid, const std::string& marks,
                const std::vector<std::pair<char, std::string>>& meanings) {
  std::vector<std::string> parts;
  for (const auto& [mark, meaning] : meanings) {
    if (marks.find(mark) != std::string::npos) {
      parts.push_back(fmt::format("{} {}", mark, meaning));
    }
  }
  if (!grid.legend.empty()) {
    parts.push_back(grid.legend);
  }
  grid.legend = joined(parts, "; ");
}

}  // namespace

std::vector<FindingGrid> output_grids(const Output& output, const std::string& test_case) {
  const Array& got = output.got;
  const std::string unmarked(got.size(), plain_mark);
  std::vector<std::string> values = value_texts(got, got.values, output.marks);
  std::vector<std::string> right = value_texts(got, output.expected, unmarked);
  const bool has_values = !values.empty() && !right.empty();
  std::vector grids{
      drawn(got, output.marks, has_values ? values : std::vector<std::string>(), true)};
  grids[0].title = fmt::format("Your {} with {}", got.name, test_case);
  add_legend(grids[0], output.marks,
             {{wrong_mark, "is wrong"}, {unwritten_mark, "was never written"}});
  if (has_values && output.marks.find(wrong_mark) != std::string::npos) {
    grids.push_back(drawn(got, unmarked, std::move(right), false));
    grids[1].title = fmt::format("The right {}", got.name);
    grids[1].legend.clear();
  }
  return grids;
}

FindingGrid input_grid(const Array& input, const std::string& marks, const std::string& subject) {
  FindingGrid grid = drawn(input, marks, value_texts(input, input.values, marks), false);
  grid.title = fmt::format("What {} takes from the input {}", subject, input.name);
  add_legend(
      grid, marks,
      {{used_mark, "is used"}, {missing_mark, "is left out"}, {extra_mark, "should not be used"}});
  return grid;
}

}  // namespace labrun::explain
