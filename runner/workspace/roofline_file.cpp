// A Roofline as a file.
#include <fmt/core.h>

#include "support/error.h"
#include "support/files.h"
#include "support/json.h"
#include "workspace/rooflines.h"

namespace labrun {
namespace {

constexpr int format = 1;

Json kernel_json(const TimedKernel& kernel) {
  return {{"exercise", kernel.exercise},
          {"author", name_of(kernel.author)},
          {"rung", kernel.rung},
          {"case", kernel.test_case},
          {"flops", kernel.work.flops},
          {"bytes", kernel.work.bytes},
          {"launches", kernel.work.launches},
          {"arithmetic", name_of(kernel.work.arithmetic)},
          {"ms", kernel.ms},
          {"percent_of_baseline", kernel.percent_of_baseline.value_or(0)}};
}

double positive(const Json& number) {
  const double value = number.get<double>();
  if (value <= 0) {
    throw std::domain_error(fmt::format("{} is not a valid time or rate", value));
  }
  return value;
}

TimedKernel kernel_in(const Json& json, Provenance provenance) {
  return {.exercise = json.at("exercise"),
          .author = json.at("author") == "given" ? Authorship::given : Authorship::solution,
          .provenance = provenance,
          .rung = json.at("rung"),
          .test_case = json.at("case"),
          .work = {json.at("flops"), json.at("bytes"), json.at("launches"),
                   json.at("arithmetic") == "tensor" ? Arithmetic::tensor : Arithmetic::fp32},
          .ms = positive(json.at("ms")),
          .percent_of_baseline = json.at("percent_of_baseline").get<double>()};
}

Roofline roofline_in(const Json& json, Provenance provenance) {
  if (json.at("format") != format) {
    throw std::domain_error("another version of labrun wrote it");
  }
  Roofline roofline{.roofs = {json.at("device"), provenance, positive(json.at("bandwidth")),
                              positive(json.at("fp32")), json.at("tensor"), json.at("tensor_type"),
                              positive(json.at("launch_ms"))}};
  for (const Json& kernel : json.at("kernels")) {
    roofline.kernels.push_back(kernel_in(kernel, provenance));
  }
  return roofline;
}

}  // namespace

std::optional<Roofline> read_roofline(const std::filesystem::path& file, Provenance provenance) {
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
    return std::nullopt;
  }
  const std::string text = read_file(file);
  try {
    return roofline_in(parse_json(text), provenance);
  } catch (const std::exception& fault) {
    throw Error("cannot use {} ({}). `labrun {}` on a GPU writes a new one.", file.string(),
                fault.what(),
                provenance == Provenance::recorded ? "record" : "roofline --remeasure");
  }
}

void write_roofline(const std::filesystem::path& file, const Roofline& roofline) {
  const Roofs& roofs = roofline.roofs;
  Json json{{"format", format},
            {"device", roofs.device},
            {"bandwidth", roofs.bandwidth},
            {"fp32", roofs.fp32},
            {"tensor", roofs.tensor},
            {"tensor_type", roofs.tensor_type},
            {"launch_ms", roofs.launch_ms},
            {"kernels", Json::array()}};
  for (const TimedKernel& kernel : roofline.kernels) {
    json["kernels"].push_back(kernel_json(kernel));
  }
  write_file(file, json_text(json, 1, JsonText::strict) + "\n");
}

}  // namespace labrun
