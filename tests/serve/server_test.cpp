// The real server on the tiny course: whom it lets in, and what it does to files.
#include <httplib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "framework/catch.h"
#include "framework/tiny_course.h"

using namespace labrun;
using test::says;
namespace fs = std::filesystem;

namespace {

// A `labrun serve`, with what it printed up to its address or its end.
class Process {
 public:
  Process(const fs::path& course, const std::string& port) {
    const std::string command = "cd '" + course.string() + "' && echo $$ && exec '" +
                                LABRUN_PROGRAM "' serve --course . --backend sim 2>&1 --port " +
                                port;
    pipe_ = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    std::array<char, 1024> line{};
    while (printed.find("Ctrl+C") == std::string::npos &&
           std::fgets(line.data(), line.size(), pipe_) != nullptr) {
      printed += line.data();
    }
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(); }

  int stop() {
    if (pipe_ == nullptr) {
      return 0;
    }
    kill(std::atoi(printed.c_str()), SIGTERM);  // NOLINT(cert-err34-c)
    return pclose(std::exchange(pipe_, nullptr));
  }

  std::string after(const std::string& mark, std::size_t count) const {
    return printed.substr(printed.find(mark) + mark.size(), count);
  }

  std::string printed;

 private:
  std::FILE* pipe_;
};

// The body of a request to write one.
std::string prediction(const nlohmann::json& text, const std::string& replaces) {
  const nlohmann::json change{
      {"subject", "lab1/notebook.txt#prediction copy"}, {"text", text}, {"replaces", replaces}};
  return nlohmann::json{{"changes", {change}}}.dump();
}

struct Served : test::TinyCourse {
  Process process{root, "0"};
  int port = std::stoi(process.after("http://127.0.0.1:", 5));
  std::string token = process.after("/?token=", 32);
  fs::path file = root / "labs/lab1/copy.cu";
  const std::string file_route = "/api/file?exercise=lab1/copy";

  httplib::Response send(const std::string& method, const std::string& path,
                         const httplib::Headers& headers = {}, const std::string& body = "") const {
    httplib::Request request;
    request.method = method;
    request.path = path;
    request.headers = headers;
    request.body = body;
    httplib::Client client("127.0.0.1", port);
    client.set_read_timeout(120);
    const httplib::Result result = client.send(request);
    REQUIRE(result);
    return *result;
  }

  httplib::Response ask(const std::string& method, const std::string& path,
                        const httplib::Headers& headers = {}, const std::string& body = "") const {
    const char joint = path.find('?') == std::string::npos ? '?' : '&';
    return send(method, path + joint + "token=" + token, headers, body);
  }

  nlohmann::json json(const std::string& method, const std::string& path) const {
    const httplib::Response response = ask(method, path);
    INFO(response.body);
    REQUIRE(response.status == 200);
    return nlohmann::json::parse(response.body);
  }

  std::string version() const { return ask("GET", file_route).get_header_value("ETag"); }

  nlohmann::json prediction_field() const {
    return json("GET", "/api/exercise?exercise=lab1/copy").at("prediction").at("percent");
  }

  std::string backup(const std::string& name) const {
    return read_file(root / "labs/.labrun/backups/lab1" / name);
  }
};

}  // namespace

TEST_CASE_METHOD(Served, "nothing is served without the token") {
  CHECK(ask("GET", "/").status == 200);
  for (const std::string path : {"/", "/api/overview", "/api/status", "/nothing"}) {
    CHECK(send("GET", path).status == 401);
    CHECK(send("GET", path + "?token=").status == 401);
    CHECK(send("GET", path + "?token=" + std::string(32, '0')).status == 401);
    CHECK(send("GET", path + "?token=" + token.substr(1)).status == 401);
  }
  CHECK(send("POST", "/api/check?exercise=lab1/copy").status == 401);
  CHECK_FALSE(fs::exists(root / "labs/.labrun/history.jsonl"));
  CHECK(Process(root, "0").after("/?token=", 32) != token);
}

TEST_CASE_METHOD(Served, "a foreign Origin or Host is refused, token or not") {
  const std::string own = "127.0.0.1:" + std::to_string(port);
  CHECK(ask("GET", "/api/status", {{"Origin", "http://" + own}}).status == 200);
  for (const std::string& origin : std::vector<std::string>{
           "http://example.test", "null", "http://127.0.0.1:1", "http://" + own + ".test"}) {
    CHECK(ask("GET", "/api/status", {{"Origin", origin}}).status == 403);
    CHECK(ask("POST", "/api/check?exercise=lab1/copy", {{"Origin", origin}}).status == 403);
  }
  for (const std::string host : {"example.test", "127.0.0.1.test:80", "localhost:1@example.test"}) {
    CHECK(ask("GET", "/", {{"Host", host}, {"Origin", "http://" + host}}).status == 403);
  }
  CHECK_FALSE(fs::exists(root / "labs/.labrun/history.jsonl"));
}

TEST_CASE_METHOD(Served, "a tunnel may end at another port") {
  CHECK_THAT(process.printed, says("ssh -N -L " + std::to_string(port) + ":127.0.0.1:"));
  for (const std::string host : {"localhost:9000", "127.0.0.1:9000", "[::1]:9000", "LocalHost"}) {
    CHECK(ask("GET", "/api/status", {{"Host", host}, {"Origin", "http://" + host}}).status == 200);
  }
}

TEST_CASE_METHOD(Served, "a path outside the workspace is refused") {
  const fs::path outside = scratch.write("outside.png", "private");
  write_file(root / "labs/pictures/own.png", "own");
  fs::create_symlink(outside, root / "labs/pictures/link.png");
  write_file(root / "labs-too/beside.png", "private");
  CHECK(ask("GET", "/api/picture?path=pictures/own.png").body == "own");
  for (const std::string& path : std::vector<std::string>{
           "../../outside.png", "pictures/../../../outside.png", outside.string(),
           "pictures/link.png", "../labs-too/beside.png", "../solutions/lab1/copy.cu"}) {
    CHECK(ask("GET", "/api/picture?path=" + path).status == 403);
  }
  CHECK(ask("GET", "/api/picture?path=lab1/copy.cu").status == 404);
  CHECK(ask("GET", "/api/file?exercise=../solutions/lab1/copy").status == 404);
  CHECK(ask("PUT", "/api/file?exercise=../../outside", {}, "text").status == 404);
  for (const std::string name : {"../../outside.h", "notebook.txt", "other.cu", "copy/notes.md"}) {
    CHECK(ask("PUT", file_route + "&name=" + name, {}, "text").status == 403);
  }
  CHECK(ask("POST", "/api/draft/keep?subject=../x.cu&tab=a&time=1&view=v&base=b", {}, "text")
            .status == 403);
  CHECK(ask("GET", "/../course.yaml").status == 404);

  fs::remove(file);
  fs::create_symlink(outside, file);
  CHECK(ask("GET", file_route).status == 403);
  CHECK(ask("PUT", file_route, {}, "text").status == 403);
  CHECK(ask("POST", "/api/check?exercise=lab1/copy").status == 403);
  CHECK(ask("GET", "/api/trace?exercise=lab1/copy&line=1").status == 403);
  CHECK(read_file(outside) == "private");
}

TEST_CASE_METHOD(Served, "a body is limited, and must be well formed") {
  const std::string before = read_file(file);
  const std::string mebibyte(std::size_t{1} << 20, ' ');
  CHECK(ask("PUT", file_route, {{"If-Match", version()}}, mebibyte + " ").status == 413);
  CHECK(ask("PUT", file_route, {{"Content-Encoding", "gzip"}}).status == 411);
  for (const std::string& body :
       {std::string(), std::string("[]"), prediction(5, ""), prediction("fast", "")}) {
    CHECK(ask("POST", "/api/notebook?lab=lab1", {}, body).status == 400);
  }
  CHECK(ask("GET", "/api/trace?exercise=lab1/copy&line=-1").status == 400);
  CHECK(read_file(file) == before);
  CHECK_FALSE(fs::exists(root / "labs/lab1/notebook.txt"));
  CHECK(ask("PUT", file_route, {{"If-Match", version()}}, mebibyte).status == 200);
}

TEST_CASE_METHOD(Served, "a save never overwrites an edit that the page has not seen") {
  const std::string seen = version();
  write_file(file, "// theirs\r\n");
  CHECK(ask("PUT", file_route, {{"If-Match", seen}}, "// mine\n").status == 412);
  CHECK(ask("PUT", file_route, {}, "// mine\n").status == 412);
  CHECK(ask("GET", file_route).body == "// theirs\r\n");

  const httplib::Response saved = ask("PUT", file_route, {{"If-Match", version()}}, "// mine\n");
  CHECK(saved.get_header_value("ETag") == version());
  CHECK(read_file(file) == "// mine\n");
  CHECK(backup("copy.1.cu") == "// theirs\r\n");
}

TEST_CASE_METHOD(Served, "a save that another editor writes over stays in the backups") {
  ask("PUT", file_route, {{"If-Match", version()}}, "// first\n");
  ask("PUT", file_route + "&continues=yes", {{"If-Match", version()}}, "// second\n");
  CHECK_FALSE(fs::exists(root / "labs/.labrun/backups/lab1/copy.2.cu"));
  write_file(file, "// theirs\n");
  CHECK(backup("copy.last.cu") == "// second\n");
  ask("PUT", file_route, {{"If-Match", version()}}, "// third\n");
  CHECK(backup("copy.draft.1.cu") == "// second\n");
  CHECK(backup("copy.2.cu") == "// theirs\n");
}

TEST_CASE_METHOD(Served, "a write to the notebook says which entry it replaces") {
  const fs::path notebook = root / "labs/lab1/notebook.txt";
  const auto write = [&](const std::string& replaces) {
    return ask("POST", "/api/notebook?lab=lab1", {}, prediction("90", replaces)).status;
  };
  const std::string none = prediction_field().at("version");
  write_file(notebook, "prediction copy: 50\n");
  CHECK(write(none) == 412);
  const std::string fifty = prediction_field().at("version");
  write_file(notebook, "# Mine.\nprediction copy: 50\n");
  CHECK(write(fifty) == 200);
  CHECK(read_file(notebook) == "# Mine.\nprediction copy: 90\n");
  CHECK(backup("notebook.1.txt") == "# Mine.\nprediction copy: 50\n");
}

TEST_CASE_METHOD(Served, "a draft keeps its format, and no late request undoes a later version") {
  const std::string stored = read_file(LABRUN_SOURCE_DIR "/tests/serve/fixtures/draft-1.json");
  const auto post = [&](const std::string& action, int time, const std::string& text = "") {
    const std::string query = "?subject=lab1/copy.cu&tab=one&view=exercise/lab1/copy&base=v&time=";
    return ask("POST", "/api/draft/" + action + query + std::to_string(time), {}, text).status;
  };
  const auto drafts = [&] { return json("GET", "/api/drafts").at("drafts"); };
  post("keep", 2, "// Newer.\n");
  const fs::path kept = fs::directory_iterator(root / "labs/.labrun/drafts")->path();
  CHECK(read_file(kept) == stored);
  write_file(kept.parent_path() / "damaged.json", "{");
  for (const std::string action : {"keep", "withdraw", "retire"}) {
    CHECK(post(action, 1, "// Older.\n") == 200);
    CHECK(drafts() == nlohmann::json::array({nlohmann::json::parse(stored)}));
  }
  post("retire", 2);
  CHECK(drafts().empty());
  CHECK(backup("copy.draft.1.cu") == "// Newer.\n");
}

TEST_CASE_METHOD(Served, "a check counts, and a trace shows each warp's own addresses") {
  const nlohmann::json checked = json("POST", "/api/check?exercise=lab1/copy");
  CHECK(checked.at("texts").at("") == read_file(file));
  CHECK(checked.at("result").at("verdict") == "partial");
  CHECK(json("GET", "/api/overview").at("points") == 1);
  CHECK(json("GET", "/api/exercise?exercise=lab1/copy").at("checked") == checked);

  write_file(file,
             "__global__ void copy(const float* in, float* out) {\n"
             "  out[threadIdx.x] = in[2 * threadIdx.x];\n"
             "}\n"
             "void solve(const float* in, float* out, int) { copy<<<1, 40>>>(in, out); }\n");
  const nlohmann::json steps = json("GET", "/api/trace?exercise=lab1/copy&line=2").at("steps");
  const auto read = std::ranges::find_if(steps, [](const nlohmann::json& step) {
    return step.at("warp") == 1 && !step.at("access").is_null() && step["access"].at("load");
  });
  REQUIRE(read != steps.end());
  CHECK(read->at("active_lanes") == 0xff);
  const nlohmann::json& access = read->at("access");
  CHECK(access.at("buffer") == "in");
  CHECK(access.at("offsets").at(7) == 4 * 2 * 39);
  CHECK(access.at("offsets").at(8).is_null());
  CHECK(access.at("cost") == 2);
}

TEST_CASE_METHOD(Served, "a port that is in use is refused, and a signal ends the lab cleanly") {
  CHECK_THAT(Process(root, std::to_string(port)).printed, says("--port 0 picks a free one"));
  CHECK_THAT(Process(root, "70000").printed, says("from 0 to 65535"));
  CHECK(process.stop() == 0);
}
