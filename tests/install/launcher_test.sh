#!/usr/bin/env bash
# The launchers, around a stand-in for the runner.
# shellcheck source=tests/install/expectations.sh
source "${BASH_SOURCE[0]%/*}/expectations.sh"

[[ -z $(cached LABRUN_ENVIRONMENT "$build") ]] || skip "this machine has no toolchain of its own"
CUDAToolkit_ROOT=$(cached CUDAToolkit_BIN_DIR "$build")/..
export CUDAToolkit_ROOT LABRUN_TOOLCHAIN=system

checkout="$scratch/my course"
cp -r "$root/tests/install/fixtures/project" "$checkout"
cp -r "$root"/{labrun,run-tests,scripts,cmake} "$checkout"
ln -s "$checkout/labrun" link
source_file=$checkout/runner/main.cpp

# A machine that lacks something says what.
CXX=/no/compiler expect_status 2 ./link
expect_text "$errors" "/no/compiler"
expect_text "$errors" "docs/student/install.md"

# Two first launches at once, after that unfinished set-up: one builds, and both run.
./link --read <<<"typed" >first 2>first_errors &
expect_status 0 ./link "two words" ""
wait $!
expect_equal "$output" "version 1 in $scratch [two words] []"
expect_equal "$(<first)" "version 1 in $scratch [--read] typed"
expect_equal "$(cat first_errors errors | grep -c Building)" 1

# Course files cause no build, and the runner's exit status is passed on.
mkdir "$checkout/labs"
touch "$checkout/labs/new.cu" "$checkout/course.yaml"
expect_status 1 ./link --fail
expect_equal "$errors" ""

# A source that does not compile never lets the old runner answer.
sed -i 's/return count/retrun count/; s/version 1/version 2/' "$source_file"
for _ in 1 2; do
  expect_status 2 ./link
  expect_equal "$output" ""
  expect_text "$errors" "retrun"
  expect_text "$errors" "build/set-up.log"
done
sed -i 's/retrun/return/' "$source_file"
expect_status 0 ./link
expect_text "$output" "version 2"

# A copy builds its own source, not that of the checkout that it came from.
cp -a "$checkout" copy
sed -i 's/version 2/version 3/' copy/runner/main.cpp
touch -r "$source_file" copy/runner/main.cpp
expect_status 0 copy/labrun
expect_text "$output" "version 3"

# If an update needs what the tools of the last build lack, the tools are chosen again.
sed -i 's/^project.*/&\nif(DEFINED CACHE{OLD_TOOLS})\n  message(FATAL_ERROR lacking)\nendif()/' copy/CMakeLists.txt
echo "OLD_TOOLS:BOOL=ON" >>copy/build/CMakeCache.txt
touch copy/cmake/Dependencies.cmake
expect_status 0 copy/labrun
expect_text "$errors" "Using this machine's compiler"

expect_status 0 "$checkout/run-tests" -R passes
expect_status 8 "$checkout/run-tests" -DCHOSEN=yes
expect_text "$output" "skips: it needs a GPU"
expect_equal "$(cached CHOSEN "$checkout/build")" yes
