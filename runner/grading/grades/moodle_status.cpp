#include "grading/grades/moodle_status.h"

#include <algorithm>
#include <array>

#include "grading/formats/names.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

constexpr std::size_t most_digits = 6;

struct Unit {
  std::int64_t seconds;
  std::string_view words;  // In English, German, Spanish, French, Portuguese, Italian and Dutch.
};

constexpr std::array units{
    Unit{31'536'000, " year years jahr jahre ano anos an ans anno anni jaar jaren "},
    Unit{86'400, " day days tag tage dia dias jour jours giorno giorni dag dagen "},
    Unit{3600, " hour hours stunde stunden hora horas heure heures h ora ore uur uren "},
    Unit{60, " min mins minute minutes minuten minuto minutos minuti minuut "},
    Unit{1,
         " sec secs second seconds sekunde sekunden segundo segundos s secondo secondi seconde "
         "secondes seconden "}};

// The length of time that ends just before words[end], if one does.
std::optional<std::int64_t> duration_before(const std::vector<std::string>& words,
                                            std::size_t end) {
  std::optional<std::int64_t> seconds;
  for (; end >= 2 && is_digits(words[end - 2]) && words[end - 2].size() <= most_digits; end -= 2) {
    const auto* const unit = std::ranges::find_if(units, [&](const Unit& one) {
      return one.words.find(" " + words[end - 1] + " ") != std::string_view::npos;
    });
    if (unit == units.end()) {
      return std::nullopt;
    }
    seconds = seconds.value_or(0) + std::stoll(words[end - 2]) * unit->seconds;
  }
  return seconds;
}

// Moodle gives the two largest units and drops the rest, so "2 days" is up to an hour more than
// that, and the third day has begun.
Arrival late_by(std::optional<std::int64_t> seconds) {
  return {.late = true, .delay = seconds ? std::optional(*seconds + 1) : std::nullopt};
}

std::optional<Arrival> from_english(const std::string& status) {
  const std::vector<std::string> words = words_of(status);
  if (words.empty() || squeezed(status).starts_with("nosubmission") || words[0] == "reopened" ||
      std::ranges::count(words, "overdue") > 0) {
    return std::nullopt;
  }
  const auto late = std::ranges::find(words, "late");
  return late == words.end()
             ? Arrival()
             : late_by(duration_before(words, static_cast<std::size_t>(late - words.begin())));
}

// The parts of a status are joined by " - ". One with a colon tells of an extension, with its date,
// or of how overdue a missing hand-in is. Any other with a number in it is the delay.
std::optional<Arrival> from_another_language(const std::string& status) {
  const std::vector<std::string> parts = split(replaced(status, " - ", "\n"), '\n');
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const std::vector<std::string> words = words_of(parts[index]);
    const auto number = std::find_if(words.rbegin(), words.rend(), is_digits);
    const auto end = static_cast<std::size_t>(words.rend() - number) + 1;
    const auto seconds = end <= words.size() ? duration_before(words, end) : std::nullopt;
    if (parts[index].find(':') == std::string::npos) {
      if (parts[index].find_first_of("0123456789") != std::string::npos) {
        return late_by(seconds);
      }
    } else if (seconds) {
      return std::nullopt;
    }
  }
  return Arrival();
}

}  // namespace

std::optional<Arrival> arrival_at(const Roster& worksheet, std::size_t row) {
  const Row& cells = worksheet.rows[row];
  std::optional<std::size_t> status;
  for (const char* const title : {"Status", "Estado", "Estatus", "Statut", "Stato"}) {
    status = status ? status : worksheet.column_titled(title);
  }
  std::optional<Arrival> arrival;
  if (worksheet.column_titled("Identifier")) {
    arrival = status ? from_english(cells[*status]) : std::nullopt;
  } else {
    const auto grade = cells.begin() + static_cast<std::ptrdiff_t>(worksheet.grade_column);
    const auto joined = std::find_if(cells.begin(), grade, [](const std::string& cell) {
      return cell.find(" - ") != std::string::npos;
    });
    arrival = from_another_language(status ? cells[*status] : joined == grade ? "" : *joined);
  }
  const auto time = worksheet.column_titled("Last modified (submission)");
  if (arrival && time && trimmed(cells[*time]) != "-") {
    arrival->shown = cells[*time];
  }
  return arrival;
}

}  // namespace labrun::grading
