// The bytes of a Region. They are its own, unless a program that runs natively has lent them.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace labrun::sim {

class RegionBytes {
 public:
  RegionBytes() = default;
  RegionBytes(std::vector<std::byte> own) : own_(std::move(own)), bytes_(own_) {}
  explicit RegionBytes(std::span<std::byte> lent) : bytes_(lent) {}
  RegionBytes(RegionBytes&&) = default;
  RegionBytes& operator=(RegionBytes&&) = default;

  bool is_lent() const { return bytes_.data() != own_.data(); }

  // Only for its own.
  void resize(std::size_t size, std::byte value = {}) {
    own_.resize(size, value);
    bytes_ = own_;
  }

  std::byte* data() const { return bytes_.data(); }
  std::byte* begin() const { return bytes_.data(); }
  std::byte* end() const { return bytes_.data() + bytes_.size(); }
  std::byte& operator[](std::size_t index) const { return bytes_[index]; }
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }

 private:
  std::vector<std::byte> own_;
  std::span<std::byte> bytes_;
};

}  // namespace labrun::sim
