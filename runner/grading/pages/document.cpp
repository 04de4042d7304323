#include "grading/pages/document.h"

#include <libxml/parser.h>
#include <libxslt/documents.h>
#include <libxslt/transform.h>
#include <libxslt/xsltutils.h>

#include <map>

#include "grading/grades/grade.h"
#include "report/text.h"
#include "support/error.h"

namespace labrun::grading {
namespace {

const xmlChar* as_xml(const char* text) {
  return reinterpret_cast<const xmlChar*>(text);
}

xmlDoc* parse_template(const char* name) {
  const std::string_view text = text_of(grading_files(), name);
  return xmlReadMemory(text.data(), static_cast<int>(text.size()), name, nullptr, 0);
}

// Each is compiled once, and kept. What one includes comes from the binary too, never from disk.
xsltStylesheet* template_named(const std::string& name) {
  static std::map<std::string, xsltStylesheet*> compiled;
  if (!compiled.contains(name)) {
    xsltSetLoaderFunc([](const xmlChar* included, xmlDictPtr, int, void*, xsltLoadType) {
      return parse_template(reinterpret_cast<const char*>(included));
    });
    compiled[name] = xsltParseStylesheetDoc(parse_template(name.c_str()));
  }
  return compiled[name];
}

}  // namespace

Element Element::add(const char* name) const {
  return Element(xmlNewChild(node_, nullptr, as_xml(name), nullptr));
}

const Element& Element::set(const char* name, std::string_view text) const {
  if (!text.empty()) {
    xmlSetProp(node_, as_xml(name), as_xml(printable(text).c_str()));
  }
  return *this;
}

const Element& Element::set(const char* name, double number) const {
  return set(name, points_text(number));
}

Document::Document() : data_(xmlNewDoc(as_xml("1.0")), xmlFreeDoc) {
  xmlDocSetRootElement(data_.get(), xmlNewNode(nullptr, as_xml("page")));
  root().set("style", text_of(grading_files(), "pages.css"));
}

Element Document::root() const {
  return Element(xmlDocGetRootElement(data_.get()));
}

std::string Document::render(const std::string& template_name) const {
  xsltStylesheet* const stylesheet = template_named(template_name);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> page(
      xsltApplyStylesheet(stylesheet, data_.get(), nullptr), xmlFreeDoc);
  xmlChar* bytes = nullptr;
  int size = 0;
  if (!page || xsltSaveResultToString(&bytes, &size, page.get(), stylesheet) != 0) {
    throw Error("cannot make a page from the template " + template_name);
  }
  std::string html(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size));
  xmlFree(bytes);
  return html;
}

}  // namespace labrun::grading
