#include "classroom/host.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "classroom/routes.h"
#include "compile/confinement.h"
#include "compile/toolkit.h"
#include "grading/judging/machine.h"
#include "model/cards.h"
#include "remote/command_side.h"
#include "remote/local_worker.h"
#include "support/wording.h"
#include "workspace/lookup.h"

namespace labrun::classroom {
namespace {

namespace fs = std::filesystem;

constexpr int usual_host_port = 8800;
constexpr int host_ports_to_try = 50;
constexpr unsigned host_seats_on_a_gpu = 4;
// Compile bombs and endless loops each hold a worker for seconds, so a small machine has spares.
constexpr unsigned fewest_local_workers = 4;
// Each student who waits holds a thread. Debian's HTTP library can watch 1,024 descriptors.
constexpr std::size_t fewest_threads = 96;
constexpr std::size_t most_threads = 800;

void require_fit_host() {
  if (!can_confine()) {
    throw Error(
        "this system cannot confine the compiler, because its kernel offers no Landlock (Linux "
        "5.13 or later). A student's file could #include the solutions or a classmate's work, so "
        "the "
        "host does not start. Use another machine.");
  }
  if (toolkit_include_folders().empty()) {
    throw Error(
        "this machine lacks the CUDA toolkit's headers, so a right file that includes one would "
        "fail. `labrun doctor` says more.");
  }
}

// Held for as long as the host runs.
Descriptor claim_state(const Course& course, const fs::path& state) {
  if (lies_under(state, course.labs_folder())) {
    throw Error("--state must not be inside the course's labs/, which students get.");
  }
  if (!fs::exists(class_db::database_file(state))) {
    for (const fs::path& file : {links_file(state), state / "course", state / "workspaces"}) {
      if (fs::exists(fs::symlink_status(file))) {
        throw Error(
            "{} is there, and the class's database is not. Put {} back, or "
            "name a new folder with --state.",
            file.string(), class_db::database_file(state).string());
      }
    }
  }
  std::error_code failure;
  fs::create_directories(state, failure);
  Descriptor lock(
      open((state / "host.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (lock.number() < 0) {
    throw Error("cannot write in {}: {}.", state.string(),
                failure ? failure.message() : std::strerror(errno));
  }
  // One that has just been killed may take a moment to let go.
  for (int looks = 40; flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
    if (--looks == 0) {
      throw Error("another labrun host is using {}.", state.string());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return lock;
}

// Students' links hold the port, so unless another is named, only the last one will do.
int bind_host(httplib::Server& server, const HostOptions& options, class_db::Database& database) {
  const std::string stored = database.setting("port");
  const int last = stored.empty() ? 0 : std::stoi(stored);
  std::vector<int> ports{options.port.value_or(last)};
  if (options.port == 0) {
    ports = {last, 0};
  } else if (ports.front() == 0) {
    ports.resize(host_ports_to_try);
    std::iota(ports.begin(), ports.end(), usual_host_port);
  }
  for (const int port : ports) {
    if (const int bound = serve::try_port(server, options.listen, port); bound > 0) {
      database.set("port", std::to_string(bound));
      return bound;
    }
  }
  throw Error(
      "cannot listen on port {} of {}: it is in use, or not yours to take. --port names another.",
      ports.front(), options.listen);
}

std::string with_port(const std::string& host, int port) {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

remote::ClassLink address_for(const HostOptions& options, int port, class_db::Database& database) {
  const std::string url = options.url.value_or(database.setting("url"));
  const bool is_everywhere = options.listen == "0.0.0.0" || options.listen == "::";
  database.set("url", url);
  return remote::class_link_in(url).value_or(remote::ClassLink{
      "http", with_port(is_everywhere ? remote::machine_name() : options.listen, port)});
}

// This machine's GPUs, which are not looked for if commands do the work.
struct LocalGpus {
  Tour card;
  std::vector<std::string> visible;
  unsigned seats_on_each = 1;
};

LocalGpus find_local_gpus(const HostOptions& options) {
  if (options.backend == Backend::sim || !options.commands.empty()) {
    return {{course_card(), "it was started with --backend sim"}};
  }
  const grading::Gpus gpus = grading::find_gpus("");
  if (!gpus.visible.empty()) {
    return {{gpus.properties}, gpus.visible, seats_on_each(gpus, host_seats_on_a_gpu)};
  }
  if (options.backend == Backend::gpu) {
    throw Error(
        "there is no usable GPU: {}. Name workers elsewhere with --worker, or "
        "host on the simulator with --backend sim.",
        gpus.absence);
  }
  return {{course_card(), gpus.absence}};
}

// Returns a sentence on them.
std::string start_workers(Classroom& room, const HostOptions& options, const LocalGpus& gpus,
                          const GpuSeats& seats) {
  remote::Request greeting = remote::request_for(remote::Ask::greeting, room.course());
  if (!options.commands.empty()) {
    greeting.standards = room.standards();
    const std::string backend =
        options.backend ? fmt::format("--backend {}", name_of(*options.backend)) : "";
    for (const std::string& command : options.commands) {
      room.dispatcher().add_worker(std::make_shared<remote::CommandSide>(command, command, backend),
                                   greeting);
    }
    return fmt::format("Files go to {}.", counted(options.commands.size(), "worker command"));
  }
  const unsigned count = options.local_workers.value_or(
      std::max(default_workers(), fewest_local_workers) + static_cast<unsigned>(seats.gpus.size()));
  for (unsigned index = 0; index < count; ++index) {
    room.dispatcher().add_worker(
        std::make_shared<remote::LocalWorker>(room.course().root, gpus.card, seats), greeting);
  }
  return gpus.visible.empty()
             ? fmt::format("Files go to {} on the simulator, which measures no speeds: {}.",
                           counted(count, "worker"), gpus.card.no_gpu)
             : fmt::format("Files go to {} on {} × {}.", counted(count, "worker"),
                           gpus.visible.size(), gpus.card.device.name);
}

}  // namespace

void run_host(const Course& course, const HostOptions& options, const HostListener& listener) {
  require_fit_host();
  const LocalGpus gpus = find_local_gpus(options);
  const SharedGpus shared(gpus.visible, gpus.seats_on_each);
  // A worker's command that passes its environment on, as srun does, then has the same course.
  setenv("LABRUN_COURSE", course.root.c_str(), 1);
  umask(S_IRWXG | S_IRWXO);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size is then a full disk like any other.
  const fs::path state = fs::absolute(options.state).lexically_normal();
  const Descriptor lock = claim_state(course, state);
  class_db::Database database(state);
  Classroom room(course, database, listener.log);
  StudentLabs labs(room, state);

  httplib::Server server;
  const int port = bind_host(server, options, database);
  const remote::ClassLink address = address_for(options, port, database);
  Links links(state, database, address);
  HostSummary summary{
      .listening = with_port(options.listen, port),
      .address = address.text(),
      .uses_machine_name = address.authority == with_port(remote::machine_name(), port),
      .links_file = links_file(state),
      .instructor_file = instructor_link_file(state),
      .instructor_link = links.instructor_link()};
  serve::hold_stop_signals();
  summary.enrolment = links.enrol(options.list);
  summary.students = class_db::all_accounts(database).size();
  add_routes(server, {room, links, labs});
  const std::size_t threads = std::min(fewest_threads + 2 * summary.students, most_threads);
  server.new_task_queue = [threads] { return new httplib::ThreadPool(threads); };

  summary.workers = start_workers(room, options, gpus, shared.seats());
  listener.started(summary);
  serve::serve_until_stopped(server, [&] { room.dispatcher().stop(); });
  // So that class.db alone is the whole of it.
  database.run("PRAGMA wal_checkpoint(TRUNCATE)");
  // A job in hand is not waited for: it is handed in, and runs again at the next start.
  std::_Exit(0);
}

}  // namespace labrun::classroom
