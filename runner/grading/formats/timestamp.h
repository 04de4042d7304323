// A date and time as Gradescope and the adjustments file write it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace labrun::grading {

// Seconds since 1970 of "2026-03-01 23:59:00.5 -08:00". The seconds are optional, and 'T' and 'Z'
// are accepted. Empty for anything else, and for a time with no zone, which could be hours out.
std::optional<std::int64_t> parse_timestamp(const std::string& text);

// "2026-03-01 23:59 -08:00", in the zone of `like`, which is a time as parse_timestamp takes it.
std::string timestamp_text(std::int64_t moment, const std::string& like);

}  // namespace labrun::grading
