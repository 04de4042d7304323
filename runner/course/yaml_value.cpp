#include "course/yaml_value.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/user_cache.h"
#include "support/version.h"
#include "support/wording.h"

namespace labrun {

// Aliases can make a small file endless.
constexpr int max_values = 200'000;
constexpr int max_depth = 32;
constexpr int max_whole_number = 1'000'000;

class YamlValue::Builder {
 public:
  explicit Builder(const std::filesystem::path& file)
      : file_(std::make_shared<const std::string>(file.string())) {}

  YamlValue build(const YAML::Node& node, const std::string& key, int line, int depth) {
    YamlValue value;
    value.file_ = file_;
    value.line_ = std::max(line + 1, 1);
    value.key_ = key;
    if (++values_ > max_values || depth > max_depth) {
      value.fail(fmt::format("a file may hold {} values, nested {} deep.", max_values, max_depth));
    }
    if (node.IsScalar()) {
      value.shape_ = Shape::scalar;
      value.text_ = node.Scalar();
    } else if (node.IsSequence()) {
      value.shape_ = Shape::list;
      for (const YAML::Node& item : node) {
        value.children_.push_back(build(item, key, item.Mark().line, depth + 1));
      }
    } else if (node.IsMap()) {
      value.shape_ = Shape::map;
      std::map<std::string, int> lines;
      for (const auto& entry : node) {
        const YamlValue& child = value.children_.emplace_back(
            build(entry.second, entry.first.Scalar(), entry.first.Mark().line, depth + 1));
        if (const auto [first, is_new] = lines.emplace(child.key_, child.line_); !is_new) {
          child.fail(fmt::format("this key is given twice; see line {}.", first->second));
        }
      }
    }
    return value;
  }

  // For the cache: five numbers, the key, the text, and then the children.
  using Header = std::array<std::uint32_t, 5>;

  static void flatten(const YamlValue& value, std::string& bytes) {
    const auto word = [](auto number) { return static_cast<std::uint32_t>(number); };
    const Header header{word(value.shape_), word(value.line_), word(value.key_.size()),
                        word(value.text_.size()), word(value.children_.size())};
    bytes.append(reinterpret_cast<const char*>(header.data()), sizeof header)
        .append(value.key_)
        .append(value.text_);
    for (const YamlValue& child : value.children_) {
      flatten(child, bytes);
    }
  }

  void restore(YamlValue& value, std::string_view& bytes) const {
    const auto take = [&](std::size_t count) {
      return std::exchange(bytes, bytes.substr(count)).substr(0, count);
    };
    Header header{};
    std::memcpy(header.data(), take(sizeof header).data(), sizeof header);
    value.file_ = file_;
    value.shape_ = static_cast<Shape>(header[0]);
    value.line_ = static_cast<int>(header[1]);
    value.key_ = take(header[2]);
    value.text_ = take(header[3]);
    value.children_.resize(header[4]);
    for (YamlValue& child : value.children_) {
      restore(child, bytes);
    }
  }

 private:
  std::shared_ptr<const std::string> file_;
  int values_ = 0;
};

YamlValue YamlValue::load(const std::filesystem::path& file) {
  return only_document_in(read_file(file), file);
}

YamlValue YamlValue::load_through_cache(const std::filesystem::path& file) {
  const std::string text = read_file(file);
  const std::string key = fmt::format("yaml 1, labrun {}\n{}", labrun_version(), text);
  YamlValue value;
  if (const std::optional<std::string> cached = load_cached(key)) {
    std::string_view rest = *cached;
    Builder(file).restore(value, rest);
  } else {
    std::string bytes;
    Builder::flatten(value = only_document_in(text, file), bytes);
    store_cached(key, bytes);
  }
  return value;
}

YamlValue YamlValue::only_document_in(const std::string& text, const std::filesystem::path& file) {
  const std::vector<YamlValue> documents = documents_in(text, file);
  if (documents.size() > 1) {
    documents[1].fail("a second document starts here. Take out the --- above it.");
  }
  return documents.empty() ? Builder(file).build(YAML::Node(), "", 0, 0) : documents.front();
}

std::vector<YamlValue> YamlValue::documents_in(std::string text,
                                               const std::filesystem::path& file) {
  if (text.find('\n') == std::string::npos) {
    std::ranges::replace(text, '\r', '\n');  // yaml-cpp knows every line end but a lone CR.
  }
  try {
    Builder builder(file);
    std::vector<YamlValue> documents;
    for (const YAML::Node& document : YAML::LoadAll(text)) {
      if (!document.IsNull()) {
        documents.push_back(
            builder.build(document, "", documents.empty() ? 0 : document.Mark().line, 0));
      }
    }
    return documents;
  } catch (const YAML::Exception& mistake) {
    throw Error(
        "{}:{}: this is not valid YAML ({}). Look for an open bracket, a tab or a pasted "
        "no-break space.",
        file.string(), mistake.mark.line + 1, mistake.msg);
  }
}

std::string YamlValue::place() const {
  return fmt::format("{}:{}{}{}", *file_, line_, key_.empty() ? "" : ": ", key_);
}

void YamlValue::fail(std::string_view mistake) const {
  throw Error("{}: {}", place(), mistake);
}

const std::string& YamlValue::text() const {
  if (shape_ != Shape::scalar || text_.empty()) {
    fail("expected one value here.");
  }
  return text_;
}

const std::string& YamlValue::name() const {
  if (!std::ranges::all_of(text(), [](unsigned char character) {
        return std::isalnum(character) != 0 || character == '_' || character == '-';
      })) {
    fail(fmt::format("'{}' may hold only letters, digits, '_' and '-'.", text_));
  }
  return text_;
}

double YamlValue::number() const {
  const double value = number_from<double>(text()).value_or(NAN);
  if (!std::isfinite(value)) {
    fail(fmt::format("expected a number such as 12.5, not '{}'.", text_));
  }
  return value;
}

double YamlValue::percent() const {
  if (number() <= 0) {
    fail("a percentage must be above 0.");
  }
  return number();
}

int YamlValue::whole_number() const {
  const int value = number_from<int>(text()).value_or(-1);
  if (value < 0 || value > max_whole_number) {
    fail(fmt::format("expected a whole number from 0 to {}, not '{}'.", max_whole_number, text_));
  }
  return value;
}

bool YamlValue::flag() const {
  bool value = false;
  if (!YAML::convert<bool>::decode(YAML::Node(text()), value)) {
    fail(fmt::format("expected true or false, not '{}'.", text_));
  }
  return value;
}

Formula YamlValue::formula() const {
  const std::string& written = text();
  return blame([&] { return Formula(written); });
}

std::size_t YamlValue::one_of(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, text());
  if (found == choices.end()) {
    fail(fmt::format("expected {}, not '{}'.{}", listed(choices, "or"), text_,
                     suggestion(text_, choices)));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::filesystem::path YamlValue::file_under(const std::filesystem::path& folder) const {
  std::filesystem::path path = folder / text();
  require_file(path);
  return path;
}

void YamlValue::require_file(const std::filesystem::path& path) const {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path, ignored)) {
    return;
  }
  std::vector<std::string> neighbours;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), ignored)) {
    if (entry.path().extension() == path.extension()) {
      neighbours.push_back(entry.path().stem().string());
    }
  }
  fail(fmt::format("there is no file {}.{}", path.string(),
                   suggestion(path.stem().string(), neighbours)));
}

const std::vector<YamlValue>& YamlValue::items() const {
  if (shape_ != Shape::list || children_.empty()) {
    fail("expected a list with at least one item here.");
  }
  return children_;
}

const std::vector<YamlValue>& YamlValue::entries() const {
  if (shape_ != Shape::map) {
    fail("expected 'key: value' pairs here.");
  }
  return children_;
}

void YamlValue::allow_keys(const std::vector<std::string>& keys) const {
  for (const YamlValue& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) == keys.end()) {
      entry.fail(
          "unknown key." +
          suggestion(entry.key_, keys, fmt::format(" The keys here are {}.", listed(keys, "and"))));
    }
  }
}

bool YamlValue::has_flag(std::string_view key) const {
  return find(key) != nullptr && at(key).flag();
}

void YamlValue::require_format(int format) const {
  if (at("format").whole_number() != format) {
    at("format").fail(fmt::format("this labrun reads format {} only.", format));
  }
}

const YamlValue* YamlValue::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &YamlValue::key_);
  return found == children_.end() ? nullptr : &*found;
}

const YamlValue& YamlValue::at(std::string_view key) const {
  const YamlValue* const value = find(key);
  if (value == nullptr) {
    fail(fmt::format("the key '{}' is missing.", key));
  }
  return *value;
}

}  // namespace labrun
