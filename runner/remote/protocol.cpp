#include "remote/protocol.h"

#include <fmt/core.h>

#include <array>

#include "model/leaderboard_json.h"
#include "model/result_json.h"
#include "support/base64.h"
#include "support/error.h"

namespace labrun {

static void fields(JsonFields& json, DeviceProperties& card) {
  json.required("name", card.name);
  json.required("major", card.major);
  json.required("minor", card.minor);
  json.required("multiprocessors", card.multiprocessors);
  json.field("max_threads_per_block", card.max_threads_per_block);
  json.field("max_threads_per_multiprocessor", card.max_threads_per_multiprocessor);
  json.field("max_blocks_per_multiprocessor", card.max_blocks_per_multiprocessor);
  json.field("registers_per_block", card.registers_per_block);
  json.field("registers_per_multiprocessor", card.registers_per_multiprocessor);
  json.field("shared_bytes_per_block", card.shared_bytes_per_block);
  json.field("shared_bytes_per_block_opt_in", card.shared_bytes_per_block_opt_in);
  json.field("shared_bytes_per_multiprocessor", card.shared_bytes_per_multiprocessor);
  json.field("reserved_shared_bytes_per_block", card.reserved_shared_bytes_per_block);
  json.field("l2_bytes", card.l2_bytes);
  json.field("clock_khz", card.clock_khz);
  json.field("memory_clock_khz", card.memory_clock_khz);
  json.field("memory_bus_bits", card.memory_bus_bits);
  json.field("memory_bytes", card.memory_bytes);
}

static void fields(JsonFields& json, Tour& tour) {
  json.required("device", tour.device);
  json.nullable("no_gpu", tour.no_gpu);
}

static void fields(JsonFields& json, Roofs& roofs) {
  json.required("device", roofs.device);
  json.required("bandwidth", roofs.bandwidth);
  json.required("fp32", roofs.fp32);
  json.required("tensor", roofs.tensor);
  json.required("tensor_type", roofs.tensor_type);
  json.required("launch_ms", roofs.launch_ms);
}

static void fields(JsonFields& json, CountedFile& file) {
  json.required("exercise", file.exercise);
  json.required("is_correct", file.is_correct);
  json.required("points", file.points);
  json.required("pending_points", file.pending_points);
  json.required("handed_in", file.handed_in);
}

static void fields(JsonFields& json, ClassStanding& standing) {
  json.required("files", standing.files);
  json.required("closed_labs", standing.closed_labs);
  json.field("notebooks", standing.notebooks);
}

namespace remote {
namespace {

// Deeper JSON than any that labrun writes could overflow the stack when it is copied.
constexpr int deepest_json = 16;

// A saved file need not be UTF-8, and JSON must be.
void files_field(JsonFields& json, const char* key, SourceTexts& files) {
  SourceTexts coded;
  for (const auto& [name, bytes] : files) {
    coded[name] = base64(bytes);
  }
  json.field(key, coded);
  if (json.is_reading()) {
    for (const auto& [name, text] : coded) {
      files[name] = from_base64(text);
    }
  }
}

// Not an object if the line is not labrun's.
Json message_in(std::string_view line) {
  Json json = json_in(line, deepest_json);
  return json.contains("format") && json.at("format").is_number() ? json : Json();
}

}  // namespace

static std::string_view name_of(Ask ask) {
  static constexpr std::array names{"greeting", "check",       "trial",   "save",
                                    "roofs",    "leaderboard", "standing"};
  return names.at(static_cast<std::size_t>(ask));
}

static void fields(JsonFields& json, OwnVerdict& own) {
  json.required("verdict", own.verdict);
  json.omittable("finding", own.finding);
  json.field("points", own.points);
  json.field("pending_points", own.pending_points);
}

static void fields(JsonFields& json, Request& request) {
  json.derived("format", protocol_format);
  json.required("ask", request.ask);
  json.required("version", request.version);
  json.required("course", request.course);
  json.field("standards", request.standards);
  json.nullable("exercise", request.exercise);
  files_field(json, "sources", request.sources);
  files_field(json, "project", request.project);
  json.omittable("seed", request.seed);
  json.nullable("sizes", request.sizes);
  json.nullable("lab", request.lab);
  std::optional<std::string> notebook;
  if (request.notebook) {
    notebook = base64(*request.notebook);
  }
  json.omittable("notebook", notebook);
  if (json.is_reading() && notebook) {
    request.notebook = from_base64(*notebook);
  }
  json.nullable("notebook_before", request.notebook_before);
  json.nullable("notebook_typed", request.notebook_typed);
  json.omittable("own_verdict", request.own_verdict);
  json.omittable("shows_name", request.shows_name);
}

static void fields(JsonFields& json, Answer& answer) {
  json.nullable("refusal", answer.refusal);
  json.nullable("wait_seconds", answer.wait_seconds);
  json.nullable("remark", answer.remark);
  json.nullable("machine", answer.machine);
  json.nullable("student", answer.student);
  json.omittable("card", answer.card);
  json.field("confined", answer.confined);
  json.omittable("result", answer.result);
  json.field("is_settled", answer.is_settled);
  json.omittable("roofs", answer.roofs);
  json.omittable("leaderboard", answer.leaderboard);
  json.omittable("standing", answer.standing);
  files_field(json, "notebooks", answer.notebooks);
}

static void fields(JsonFields& json, Reply& reply) {
  json.derived("format", protocol_format);
  json.required("step", reply.step);
  json.omittable("answer", reply.answer);
}

std::string line_of(const Request& request) {
  return compact_text(json_of(request, Detail::whole)) + "\n";
}

std::string line_of(const Reply& reply) {
  return compact_text(json_of(reply, Detail::whole)) + "\n";
}

Request request_in(std::string_view line) {
  const Json json = message_in(line);
  if (json.is_object() && json.at("format") != protocol_format) {
    throw Error(
        "This request is in format {}, and the far side's labrun reads format {}. Install the same "
        "version of labrun on both.",
        compact_text(json.at("format")), protocol_format);
  }
  std::optional<Request> request = value_in<Request>(json);
  if (!request) {
    throw Error("That is not a request that labrun can read.");
  }
  return std::move(*request);
}

std::optional<Reply> reply_in(std::string_view line) {
  const Json json = message_in(line);
  if (json.is_object() && json.at("format") != protocol_format) {
    return Reply{.answer = Answer{.refusal = fmt::format(
                                      "Its labrun answers in format {}, and yours reads format {}. "
                                      "Install the same version of labrun on both.",
                                      compact_text(json.at("format")), protocol_format)}};
  }
  return value_in<Reply>(json);
}

}  // namespace remote
}  // namespace labrun
