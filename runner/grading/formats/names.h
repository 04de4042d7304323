// The names of people and files, as they are compared.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun::grading {

// Without accents or capitals: "muller" for "Müller".
std::string folded(std::string_view text);

// The folded runs of letters and digits: {"lab", "3", "transpose"} for "Lab 3: Transpose".
std::vector<std::string> words_of(std::string_view text);

// Those words run together: "gemmnaive" for "GEMM-Naive".
std::string squeezed(std::string_view text);

// The same for "Müller, Jörg", "jorg_muller" and "Jörg Müller".
std::string name_key(std::string_view name);

// Whether a name in a download can be the person on a roster: "oneann" and "ann1 Ann One" for
// "One, Ann". Platforms run words together and add their own, and Canvas drops foreign letters.
bool could_be_named(std::string_view in_download, std::string_view on_roster);

// "1815" for the "1815.0", "1,815" or "1.815E+03" that a spreadsheet makes of it.
std::string plain_id(std::string_view cell);

}  // namespace labrun::grading
