#include "report/report_page.h"

#include "model/result_json.h"
#include "report/html_page.h"
#include "report/page_json.h"

namespace labrun {
namespace {

Json gallery_json(const Gallery& gallery) {
  const auto image_json = [](const Gallery::Image& image) -> Json {
    return {{"argument", image.picture.argument},
            {"stage", image.picture.stage},
            {"url", data_url("image/png", image.png)}};
  };
  return {{"exercise", gallery.exercise},
          {"stale", gallery.stale},
          {"pictures", array_of(gallery.images, image_json)}};
}

Json source_json(const AnnotatedSource& source) {
  const SourceTexts& texts = source.result.sources;
  return {{"text", texts.contains("") ? texts.at("") : ""},
          {"result", json_of(source.result)},
          {"case", source.counted.test_case},
          {"lines", line_costs_json(source.counted.profile)}};
}

}  // namespace

std::string render_report(const Report& report) {
  const Json data{{"overview", overview_json(report.overview)},
                  {"galleries", array_of(report.galleries, gallery_json)},
                  {"sources", array_of(report.sources, source_json)},
                  {"stories", array_of(report.stories, story_json)}};
  return assemble_page(text_of(report_files(), "report.html"), {{"report", report_files()}},
                       document(data));
}

}  // namespace labrun
