#include "classroom/routes.h"

#include <fmt/core.h>

#include "classroom/class_list.h"
#include "classroom/class_views.h"
#include "compile/source.h"
#include "report/html_page.h"
#include "report/json_document.h"
#include "report/render.h"
#include "serve/refusal.h"
#include "support/wording.h"

namespace labrun::classroom {
namespace {

using class_db::Account;
using serve::Method;
using serve::Refusal;
using serve::Reply;
using serve::Status;

// One request, once it is admitted.
struct Visit {
  HostParts host;
  std::optional<Account> student;  // Empty for the instructor.
  std::shared_ptr<void> opening;
  serve::Request request;

  const Account* asker() const { return student ? &*student : nullptr; }
};

enum class Audience { students, instructor, both };

struct ClassRoute {
  Method method = Method::get;
  const char* path = nullptr;
  Audience audience = Audience::instructor;
  Reply (*answer)(const Visit&) = nullptr;
};

// Empty for the instructor. Throws a Refusal for anyone else.
std::optional<Account> identify(HostParts host, const httplib::Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string header = request.get_header_value("Authorization");
  const std::string token =
      header.starts_with(scheme) ? header.substr(scheme.size()) : request.get_param_value("token");
  std::optional<Account> student = class_db::account_with_token(host.room.database(), token);
  if (!student && !host.links.is_instructor(token)) {
    throw Refusal(Status::unauthorized,
                  "This link is not one of this class's. Use the whole of it, up to the end of its "
                  "token. If it has been renewed or revoked, ask your instructor for a new one.");
  }
  return student;
}

Visit admit(HostParts host, const httplib::Request& request, Audience audience,
            serve::Request parsed) {
  Visit visit{host, identify(host, request), nullptr, std::move(parsed)};
  if (audience == Audience::instructor && visit.student) {
    throw Refusal(Status::forbidden, "That is for the instructor.");
  }
  if (audience == Audience::students && !visit.student) {
    throw Refusal(Status::unauthorized,
                  "That is the instructor's link. To work as a student, add one on its page.");
  }
  visit.opening = host.room.allowances().open_request(visit.student ? visit.student->number : 0);
  if (!visit.opening) {
    throw Refusal(
        Status::too_many,
        fmt::format("You have {} requests under way. Let them end first.", most_open_requests));
  }
  visit.request.course = {std::shared_ptr<void>(), &host.room.course()};
  return visit;
}

std::string optional_parameter(const Visit& visit, const std::string& name) {
  return visit.request.query.contains(name) ? visit.request.query.at(name) : "";
}

Account student_named(const Visit& visit) {
  if (const auto account = class_db::account_numbered(visit.host.room.database(),
                                                      number_in(visit.request, "student"))) {
    return *account;
  }
  throw Refusal(Status::not_found, "The class has no such student.");
}

// The workspace's name keeps apart the drafts of two students who share a browser.
Reply first_page(const Visit& visit) {
  if (visit.student) {
    return serve::lab_page(document(
        {{"workspace", fmt::format("class {} {}", visit.student->number, visit.student->alias)},
         {"student", visit.student->person.name}}));
  }
  return {assemble_page(
              text_of(classroom_files(), "instructor.html"),
              {{"report", report_files()}, {"lab", serve_files()}, {"class", classroom_files()}},
              document(Json::object())),
          "text/html; charset=utf-8"};
}

Reply show_leaderboard(const Visit& visit) {
  return {leaderboard_json(
      visit.host.room.leaderboard(optional_parameter(visit, "exercise"), visit.asker()))};
}

Reply show_version(const Visit& visit) {
  return {version_json(visit.host.room, number_in(visit.request, "version"), visit.asker())};
}

Reply show_standing(const Visit& visit) {
  return {standing_json(visit.host.room, visit.student.value())};
}

Reply choose_name(const Visit& visit) {
  visit.host.room.set_shows_name(visit.student.value().number,
                                 parameter(visit.request, "as") == "name");
  return {document(Json::object())};
}

Reply send_workspace(const Visit& visit) {
  return visit.host.labs.download(visit.student.value());
}

Reply show_class(const Visit& visit) {
  return {class_json(visit.host.room)};
}

Reply show_ladder(const Visit& visit) {
  return {ladder_json(visit.host.room, lab_in(visit.request))};
}

Reply add_student(const Visit& visit) {
  try {
    return {
        document({{"link", visit.host.links.add(completed(
                               {optional_parameter(visit, "id"), optional_parameter(visit, "name"),
                                optional_parameter(visit, "email")}))}})};
  } catch (const Error& mistake) {
    throw Refusal(Status::bad_request, as_sentence(mistake.what()));
  }
}

Reply renew_link(const Visit& visit) {
  return {document({{"link", visit.host.links.renew(student_named(visit))}})};
}

Reply revoke_link(const Visit& visit) {
  visit.host.links.revoke(student_named(visit));
  return {document(Json::object())};
}

Reply open_or_close(const Visit& visit) {
  visit.host.room.set_closed(lab_in(visit.request), parameter(visit.request, "state") == "closed");
  return {document(Json::object())};
}

constexpr auto class_routes = std::to_array<ClassRoute>({
    {Method::get, "/", Audience::both, first_page},
    {Method::get, "/api/leaderboard", Audience::both, show_leaderboard},
    {Method::get, "/api/version", Audience::both, show_version},
    {Method::get, "/api/standing", Audience::students, show_standing},
    {Method::post, "/api/show-me", Audience::students, choose_name},
    {Method::get, "/api/download", Audience::students, send_workspace},
    {Method::get, "/api/class", Audience::instructor, show_class},
    {Method::get, "/api/class/ladder", Audience::instructor, show_ladder},
    {Method::post, "/api/class/add", Audience::instructor, add_student},
    {Method::post, "/api/class/renew", Audience::instructor, renew_link},
    {Method::post, "/api/class/revoke", Audience::instructor, revoke_link},
    {Method::post, "/api/class/lab", Audience::instructor, open_or_close},
});

// The student has hung up. It is no Error, since those become answers.
struct HungUp : std::exception {};

bool stream_answer(const Visit& visit, httplib::DataSink& sink) {
  const auto send_line = [&](const remote::Reply& reply) {
    if (const std::string line = line_of(reply); !sink.write(line.data(), line.size())) {
      throw HungUp();
    }
  };
  remote::Answer answer;
  try {
    answer = visit.host.room.answer(visit.student.value(), remote::request_in(visit.request.body),
                                    [&](const std::string& step) { send_line({step}); });
  } catch (const HungUp&) {
    return false;
  } catch (const std::exception& failure) {
    answer.refusal = as_sentence(failure.what());
  }
  const std::string line = line_of(remote::Reply{.answer = std::move(answer)});
  sink.write(line.data(), line.size());
  sink.done();
  return true;
}

void add_request_route(httplib::Server& server, HostParts host) {
  const httplib::Server::Handler handler = [host](const httplib::Request& request,
                                                  httplib::Response& response) {
    serve::attempt(response, [&] {
      const auto visit = std::make_shared<const Visit>(
          admit(host, request, Audience::students, {.body = request.body}));
      response.set_chunked_content_provider(
          "application/x-ndjson",
          [visit](std::size_t, httplib::DataSink& sink) { return stream_answer(*visit, sink); });
    });
  };
  server.Post(std::string(remote::request_path), handler);
}

}  // namespace

void add_routes(httplib::Server& server, HostParts host) {
  // A stranger's body is never read.
  serve::guard(server, remote::max_request_bytes,
               [host](const httplib::Request& request) { identify(host, request); });
  add_request_route(server, host);
  for (const ClassRoute& route : class_routes) {
    add_route(server, route.method, route.path,
              [host, &route](const httplib::Request& request, serve::Request parsed) {
                return route.answer(admit(host, request, route.audience, std::move(parsed)));
              });
  }
  for (const serve::Route& route : serve::routes()) {
    if (std::string_view(route.path) == "/") {
      continue;
    }
    add_route(server, route.method, route.path,
              [host, &route](const httplib::Request& request, serve::Request parsed) {
                if (parsed.body.size() > max_source_bytes) {
                  throw Refusal(Status::too_large,
                                "That is larger than the 1 MiB that labrun reads.");
                }
                const Visit visit = admit(host, request, Audience::students, std::move(parsed));
                return host.labs.answer(visit.student.value(), route, visit.request);
              });
  }
}

}  // namespace labrun::classroom
