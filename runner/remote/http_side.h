// An HttpSide: a class's host, asked over HTTP with the secret of a student's link.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "remote/far_side.h"

namespace labrun::remote {

inline constexpr std::string_view request_path = "/api/request";

// https://gpu.example.edu/cuda/?token=SECRET, in its parts.
struct ClassLink {
  std::string scheme;
  std::string authority;  // "gpu.example.edu", with any port.
  std::string path;       // "/cuda", with no slash at its end.
  std::string token;      // May be empty.

  std::string text() const;
  bool is_loopback() const;
};

// Empty unless it starts with http:// or https:// and a host.
std::optional<ClassLink> class_link_in(std::string_view typed);

class HttpSide : public FarSide {
 public:
  explicit HttpSide(ClassLink link) : FarSide(link.authority), link_(std::move(link)) {}

  bool is_host() const override { return true; }
  Answer ask(const Request& request, const StepReport& report) override;

 private:
  ClassLink link_;
};

}  // namespace labrun::remote
