# shellcheck shell=bash
# The start of each script test of `join`: a workspace of the tiny course, with a right file in it.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/../grading/classroom.sh"

unset XDG_CONFIG_HOME
"$labrun" init work >/dev/null
cd work || exit
cp "$solution" lab1/copy.cu

# expect_judge STATUS NAME WORD...: `labrun check` ends so, with a Result from that side.
expect_judge() {
  expect_status "$1" "$labrun" check --json "${@:3}"
  expect_text "$output" "\"judged_by\": \"$2\""
}
