#include "compile/edits.h"

#include <algorithm>

namespace labrun {

void Edits::replace(std::size_t first, std::size_t last, std::string text) {
  const std::size_t start = file_.tokens[first].offset;
  const std::size_t end = file_.tokens[last].end();
  std::erase_if(edits_,
                [&](const Edit& inner) { return start < inner.offset && inner.offset < end; });
  edits_.push_back({start, first, last + 1, std::move(text)});
}

void Edits::insert_before(std::size_t token, std::string text) {
  edits_.push_back({file_.tokens[token].offset, 0, 0, std::move(text)});
}

void Edits::insert_after(std::size_t token, std::string text) {
  edits_.push_back({file_.tokens[token].end(), 0, 0, std::move(text)});
}

bool Edits::replaces(std::size_t token) const {
  return std::ranges::any_of(
      edits_, [&](const Edit& edit) { return edit.first <= token && token < edit.end; });
}

StudentFile Edits::apply() const {
  std::string blanked = file_.file.text;
  for (const Edit& edit : edits_) {
    for (std::size_t token = edit.first; token < edit.end; ++token) {
      if (!file_.tokens[token].in_directive) {
        blank(blanked, file_.tokens[token].offset, file_.tokens[token].end());
      }
    }
  }
  std::vector<Edit> in_order = edits_;
  std::ranges::stable_sort(in_order, {}, &Edit::offset);
  StudentFile edited{file_.file.name};
  std::size_t copied = 0;
  for (const Edit& edit : in_order) {
    edited.text += blanked.substr(copied, edit.offset - copied) + edit.text;
    copied = edit.offset;
  }
  edited.text += blanked.substr(copied);
  return edited;
}

}  // namespace labrun
