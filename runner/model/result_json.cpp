#include "model/result_json.h"

namespace labrun {

static void fields(JsonFields& json, FindingThread& thread) {
  json.field("thread", thread.thread);
  json.field("block", thread.block);
}

static void fields(JsonFields& json, FindingElement& element) {
  json.required("buffer", element.buffer);
  json.required("index", element.index);
  json.field("got", element.got);
  json.field("expected", element.expected);
}

static void fields(JsonFields& json, FindingGrid& grid) {
  json.required("title", grid.title);
  json.required("marks", grid.marks);
  json.field("values", grid.values);
  json.hidden("names", grid.names);
  json.field("legend", grid.legend);
}

static void fields(JsonFields& json, FindingStep& step) {
  json.nullable("line", step.where.line);
  json.hidden("column", step.where.column);
  json.nullable("header", step.where.file);
  json.nullable("thread", step.thread);
  json.required("text", step.text);
}

void fields(JsonFields& json, Finding& finding) {
  json.derived("severity", severity_of(finding.kind));
  json.required("kind", finding.kind);
  json.nullable("line", finding.where.line);
  json.nullable("column", finding.where.column);
  json.nullable("header", finding.where.file);
  json.nullable("other_line", finding.other.line);
  json.hidden("other_column", finding.other.column);
  json.nullable("other_header", finding.other.file);
  json.derived("threads", array_of(finding.threads, std::mem_fn(&FindingThread::in_words)));
  json.field("thread_ids", finding.threads);
  json.field("elements", finding.elements);
  json.nullable("case", finding.test_case);
  json.required("message", finding.message);
  json.field("missing_inputs", finding.missing_inputs);
  json.field("extra_inputs", finding.extra_inputs);
  json.field("grids", finding.grids);
  json.field("steps", finding.steps);
}

static void fields(JsonFields& json, Evidence& evidence) {
  json.required("measure", evidence.measure);
  json.field("value", evidence.value);
  json.field("at_least", evidence.at_least);
  json.field("at_most", evidence.at_most);
  json.required("holds", evidence.holds);
  json.nullable("line", evidence.line);
  json.hidden("remedy", evidence.remedy);
}

static void fields(JsonFields& json, RungResult& rung) {
  json.required("name", rung.name);
  json.required("state", rung.state);
  json.required("points", rung.points);
  std::optional<double> percent = rung.mark ? std::optional(rung.mark->percent) : std::nullopt;
  bool provisional = rung.mark && rung.mark->provisional;
  json.field("pass_mark", percent);
  json.field("provisional", provisional);
  if (json.is_reading() && percent) {
    rung.mark = PassMark{*percent, provisional};
  }
  json.field("evidence", rung.evidence);
  json.nullable("reason", rung.reason);
}

void fields(JsonFields& json, Timing& timing) {
  json.derived("percent", timing.percent());
  json.required("baseline", timing.baseline);
  json.required("ms", timing.ms);
  json.required("baseline_ms", timing.baseline_ms);
  json.required("spread", timing.spread);
  json.required("samples", timing.samples);
  json.hidden("launches", timing.launches);
}

void fields(JsonFields& json, Figures& figures) {
  json.field("case", figures.test_case);
  json.hidden("bytes", figures.bytes);
  json.field("footprint_bytes", figures.footprint_bytes);
  json.field("relative_error", figures.relative_error);
}

Json figures_json(const std::optional<Figures>& figures, const std::optional<Timing>& speed) {
  Json json = json_of(figures);
  if (figures) {
    json["bytes_per_second"] = speed ? Json(figures->bytes_per_second(speed->ms)) : Json();
  }
  return json;
}

// The true count is the student's to find.
static void fields(JsonFields& json, Count& count) {
  json.nullable("written", count.written);
  json.hidden("truth", count.truth);
  json.field("right", count.right);
  json.nullable("remark", count.remark);
}

static void fields(JsonFields& json, WorksheetRow& row) {
  json.field("case", row.label);
  json.hidden("sizes", row.sizes);
  json.field("flops", row.flops);
  json.field("bytes", row.bytes);
  json.field("regime", row.predicted);
}

void fields(JsonFields& json, Result& result) {
  json.nullable("exercise", result.exercise);
  json.field("file", result.file);
  json.hidden("sources", result.sources);
  json.field("backend", result.backend);
  json.nullable("device", result.device);
  json.nullable("no_gpu", result.no_gpu);
  json.field("judged_by", result.judged_by);
  json.field("seed", result.seed);
  json.required("verdict", result.verdict);
  json.nullable("error", result.error);
  json.field("cases_passed", result.cases_passed);
  json.hidden("simulated", result.simulated);
  json.required("points", result.points);
  json.required("pending_points", result.pending_points);
  json.derived("proven_points", result.points + result.untimed_points());
  json.required("max_points", result.max_points);
  json.required("rungs", result.rungs);
  json.field("speed", result.speed);
  json.nullable("timed_case", result.timed_case);
  json.derived("figures", figures_json(result.figures, result.speed));
  json.hidden("figures", result.figures);
  json.nullable("summary", result.summary);
  json.hidden("summary_line", result.summary_line);
  json.required("findings", result.findings);
  json.field("prediction", result.prediction);
  json.field("worksheet", result.worksheet);
  json.field("pictures", result.pictures);
  json.field("printed", result.printed);
  json.field("notes", result.notes);
  json.hidden("next_step", result.next_step);
}

}  // namespace labrun
