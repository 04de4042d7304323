// A page's data, and the XSLT template in assets/ that makes HTML of it. Data only ever enters as
// the value of an attribute, so the library escapes all of it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "support/embedded_file.h"

struct _xmlDoc;
struct _xmlNode;

namespace labrun {

// The files of assets/.
std::span<const EmbeddedFile> grading_files();

namespace grading {

// It points into its Document.
class Element {
 public:
  explicit Element(_xmlNode* node) : node_(node) {}

  Element add(const char* name) const;

  // Control characters are shown as text. An empty value sets nothing.
  const Element& set(const char* name, std::string_view text) const;
  const Element& set(const char* name, double number) const;

 private:
  _xmlNode* node_;
};

class Document {
 public:
  Document();

  Element root() const;
  std::string render(const std::string& template_name) const;

 private:
  std::unique_ptr<_xmlDoc, void (*)(_xmlDoc*)> data_;
};

}  // namespace grading
}  // namespace labrun
