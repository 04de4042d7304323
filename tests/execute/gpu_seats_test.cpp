// Checks take turns on the seats of several GPUs.
#include "execute/gpu_seats.h"

#include "framework/catch.h"
#include "support/child.h"

using namespace labrun;

TEST_CASE("every GPU is used, by no more checks than it has seats") {
  const SharedGpus shared({"3", "5"}, 1);
  const auto sit = [&](Channel& test) {
    const TakenSeat seat(shared.seats());
    test.send(seat.gpu());
    test.receive<std::string>();
  };
  Child first("a check", {}, sit);
  CHECK(first.receive<std::string>(60) == "3");
  Child second("a check", {}, sit);
  CHECK(second.receive<std::string>(60) == "5");
  Child third("a check", {}, sit);
  CHECK_THROWS_AS(third.receive<std::string>(0.05), ChildLost);
  second.send(std::string("leave"), 60);
  CHECK(third.receive<std::string>(60) == "5");
}
