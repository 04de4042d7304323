#include "execute/gpu_seats.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>

#include "support/error.h"

namespace labrun {
namespace {

int seat_file(int opened) {
  if (opened < 0) {
    throw Error("cannot share out the GPUs: {}", std::strerror(errno));
  }
  return opened;
}

}  // namespace

// The file is in memory, so that a killed labrun leaves nothing behind.
SharedGpus::SharedGpus(const std::vector<std::string>& gpus, std::size_t seats_on_each)
    : file_(seat_file(memfd_create("labrun-gpu-seats", MFD_CLOEXEC))),
      seats_{fmt::format("/proc/{}/fd/{}", getpid(), file_.number())} {
  for (std::size_t round = 0; round < seats_on_each; ++round) {
    seats_.gpus.insert(seats_.gpus.end(), gpus.begin(), gpus.end());
  }
}

// Each seat is a lock on one byte. The byte after them is the head of the queue, for which the
// kernel lets the others sleep.
TakenSeat::TakenSeat(const GpuSeats& seats)
    : file_(seat_file(open(seats.lock_file.c_str(), O_RDWR | O_CLOEXEC))) {
  const auto lock = [this](int command, short type, std::size_t byte) {
    const struct flock range { .l_type = type, .l_start = static_cast<off_t>(byte), .l_len = 1 };
    return fcntl(file_.number(), command, &range) == 0;
  };
  lock(F_SETLKW, F_WRLCK, seats.gpus.size());
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    for (std::size_t seat = 0; seat < seats.gpus.size(); ++seat) {
      if (lock(F_SETLK, F_WRLCK, seat)) {
        lock(F_SETLK, F_UNLCK, seats.gpus.size());
        gpu_ = seats.gpus[seat];
        return;
      }
    }
  }
}

}  // namespace labrun
