#include "course/questions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "course/typed_values.h"
#include "course/yaml_value.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr int questions_format = 1;
constexpr std::size_t most_choices = 26;
constexpr double rounding = 1e-9;  // So that 1 / 10 is 0.1.

YamlValue load_list(const std::filesystem::path& path, const std::string& key) {
  const YamlValue file = YamlValue::load(path);
  file.require_format(questions_format);
  file.allow_keys({"format", key});
  return file.at(key);
}

Question read_question(const YamlValue& value) {
  value.allow_keys({"id", "ask", "choices"});
  Question question{.id = value.at("id").name(), .ask = value.at("ask").text()};
  if (const YamlValue* choices = value.find("choices")) {
    question.choices = mapped(choices->items(), &YamlValue::text);
    if (question.choices.size() < 2 || question.choices.size() > most_choices) {
      choices->fail(fmt::format("give from 2 to {} choices.", most_choices));
    }
  }
  return question;
}

AnswerKey read_key(const YamlValue& value, const Question& question) {
  value.allow_keys({"id", "answer", "within", "explanation"});
  AnswerKey key{.explanation = value.at("explanation").text()};
  const std::string& answer = value.at("answer").text();
  key.answer = value.at("answer").blame([&] { return question.read_answer(answer); }, "");
  if (const YamlValue* within = value.find("within")) {
    key.within = within->number();
    if (key.within < 0 || !question.choices.empty()) {
      within->fail("this is a fraction such as 0.05, for an answer that is a number.");
    }
  }
  return key;
}

}  // namespace

std::string letter_of(std::size_t choice) {
  return {static_cast<char>('a' + choice)};
}

double Question::read_answer(std::string_view written) const {
  if (choices.empty()) {
    return read_number(written);
  }
  const std::string words = lower_case(trimmed(written));
  std::string letter = words;
  std::erase_if(letter, [](char sign) { return sign == '(' || sign == ')' || sign == '.'; });
  std::vector<std::string> letters;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (letter == letters.emplace_back(letter_of(index))) {
      return static_cast<double>(index);
    }
  }
  const auto named = std::ranges::find(choices, words, lower_case);
  if (named == choices.end()) {
    throw Error("'{}' is not a choice. Write {}.", written, listed(letters, "or"));
  }
  return static_cast<double>(named - choices.begin());
}

bool Question::is_right(std::string_view written) const {
  try {
    return key && std::abs(read_answer(written) - key->answer) <=
                      (key->within + rounding) * std::abs(key->answer);
  } catch (const Error&) {
    return false;
  }
}

std::vector<Question> load_questions(const Course& course, const Lab& lab) {
  std::vector<Question> questions;
  if (!std::filesystem::exists(course.questions_file(lab))) {
    return questions;
  }
  std::vector<std::string> ids;
  const YamlValue asked = load_list(course.questions_file(lab), "questions");
  for (const YamlValue& item : asked.items()) {
    const std::string& id = questions.emplace_back(read_question(item)).id;
    if (std::ranges::count(ids, id) > 0) {
      item.at("id").fail(fmt::format("'{}' is used twice.", id));
    }
    ids.push_back(id);
  }
  if (std::filesystem::exists(course.answers_file(lab))) {
    const YamlValue answers = load_list(course.answers_file(lab), "answers");
    for (const YamlValue& item : answers.items()) {
      Question& question = questions[item.at("id").one_of(ids)];
      if (question.key) {
        item.at("id").fail(fmt::format("'{}' is answered twice.", question.id));
      }
      question.key = read_key(item, question);
    }
  }
  return questions;
}

}  // namespace labrun
