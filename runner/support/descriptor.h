// An open file descriptor, which is closed with its owner.
#pragma once

#include <unistd.h>

#include <utility>

namespace labrun {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) {
      close(number_);
    }
  }

  // Negative if there is none.
  int number() const { return number_; }

 private:
  int number_;
};

}  // namespace labrun
