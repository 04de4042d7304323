// Reading .npy files. NumPy 2.5 wrote the fixtures.
#include "course/npy.h"

#include "framework/catch.h"
#include "framework/scratch_folder.h"
#include "support/files.h"
#include "support/lines.h"

using namespace labrun;
using test::says;

namespace {

using Numbers = std::vector<long double>;
using Shape = std::vector<std::size_t>;

fs::path npy_fixture(const std::string& name) {
  return LABRUN_SOURCE_DIR "/tests/course/fixtures/npy/" + name + ".npy";
}

Numbers numbers_in(const std::string& name, const Shape& shape) {
  const NpyArray array(npy_fixture(name));
  CHECK(array.shape() == shape);
  Numbers numbers(array.size());
  for (std::size_t index = 0; index < array.size(); ++index) {
    numbers[index] = array[index];
  }
  return numbers;
}

}  // namespace

TEST_CASE("an array reads the same in every dtype, order and version") {
  for (const std::string form :
       {"f2", "big_f4", "f8", "i1", "big_i2", "i8", "fortran", "version_2", "version_3"}) {
    INFO(form);
    CHECK(numbers_in("plain_" + form, {2, 3}) == Numbers{0, 1, -2, 3, -4, 100});
  }
  CHECK(numbers_in("bool", {2, 3}) == Numbers{0, 1, 0, 1, 0, 1});
  CHECK(numbers_in("scalar", {}) == Numbers{0x1p64L - 1});
  const Numbers counted = numbers_in("fortran_3d", {2, 3, 4});
  for (std::size_t index = 0; index < counted.size(); ++index) {
    CHECK(counted[index] == static_cast<long double>(index));
  }
  CHECK(numbers_in("structured", {2, 5}) == Numbers{0, 0, 0, 0, 0, 1, 1, 2, 3, 4});
  CHECK(NpyArray(npy_fixture("structured")).columns().at(2).name == "pos.1");
}

TEST_CASE("a file that is no array of numbers is refused with its cause") {
  const test::ScratchFolder scratch;
  const std::string good = read_file(npy_fixture("plain_f8"));
  const auto read = [&](const std::string& text) { return NpyArray(scratch.write("x.npy", text)); };
  CHECK_THROWS_WITH(NpyArray(npy_fixture("pickle")), says("pickled Python objects"));
  CHECK_THROWS_WITH(NpyArray(npy_fixture("text")), says("the dtype '<U1'"));
  CHECK_THROWS_WITH(read("PK\3\4"), says("np.savez and torch.save"));
  CHECK_THROWS_WITH(read("1,2,3\n"), says("x.npy is not a .npy file"));
  CHECK_THROWS_WITH(read(good + good), says("176 bytes after its array"));
  CHECK_THROWS_WITH(read(replaced(good, "NUMPY\1", "NUMPY\4")), says("version 4"));
  CHECK_THROWS_WITH(read(replaced(good, "(2, 3)", "(0, 3)")), says("no elements"));
  CHECK_THROWS_WITH(read(replaced(good, "(2, 3)", "(-2,3)")), says("damaged header"));
  CHECK_THROWS_WITH(read(replaced(good, "3), }" + std::string(18, ' '), "9223372036854775811), }")),
                    says("cut short"));
  for (std::size_t length = 6; length < good.size(); ++length) {
    CHECK_THROWS_WITH(read(good.substr(0, length)), says("cut short"));
  }
  fs::resize_file(scratch.path() / "x.npy", max_npy_bytes + 1);
  CHECK_THROWS_WITH(NpyArray(scratch.path() / "x.npy"), says("over the 64 MiB"));
}
