# shellcheck shell=bash
# The start of every script test: its arguments, a scratch folder to work in, and its assertions.
set -euo pipefail

root=${1:?The checkout}
build=${2:?The build folder}
# shellcheck source=scripts/build-stamp.sh
source "$root/scripts/build-stamp.sh"

# A process that outlives the test can still be writing, so tidying up has no say in the result. In a
# process tree of its own the test is process 1, and first ends the servers that it has started.
tidy_up() {
  if [[ -n ${IS_ISOLATED:-} ]] && (($$ == 1)); then
    kill -KILL -1 2>/dev/null || true
  fi
  chmod -R u+w "$scratch" || true
  rm -rf "$scratch" || true
}

scratch=$(mktemp -d)
trap tidy_up EXIT
cd "$scratch"
export HOME=$scratch/home CCACHE_DIR=${CCACHE_DIR:-$(ccache --get-config cache_dir 2>/dev/null)}
unset XDG_CACHE_HOME XDG_STATE_HOME LABRUN_TOOLCHAIN
mkdir "$HOME"

fail() {
  echo "${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

skip() {
  echo "Skipped: $*"
  exit 77
}

expect_equal() {
  [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"
}

expect_text() {
  [[ $1 == *"$2"* ]] || fail "expected '$2' in: $1"
}

# expect_status STATUS COMMAND...: leaves what the command printed in $output and $errors.
expect_status() {
  local expected=$1 status=0
  shift
  output=$("$@" 2>"$scratch/errors") || status=$?
  errors=$(<"$scratch/errors")
  ((status == expected)) || fail "'$*' ended with $status, not $expected: $output $errors"
}

# expect_main_job COMMAND...: the command is a labrun that finds its course and judges the starter.
expect_main_job() {
  expect_status 0 "$@" check lab3/transpose.cu --backend sim --json
  expect_text "${output//[[:space:]]/}" '"verdict":"partial"'
  expect_text "$output" uncoalesced
}

# install_into PREFIX [BUILD_FOLDER]
install_into() {
  "$(cached CMAKE_COMMAND "${2:-$build}")" --install "${2:-$build}" --prefix "$1" >/dev/null
}

# expect_stands_alone PREFIX: the labrun there reads the course beside it, and loads no library from
# the checkout.
expect_stands_alone() {
  expect_main_job "$1/bin/labrun"
  sed -i 's/title: Transpose a matrix/title: The installed copy/' "$1/share/labrun/labs/lab3/lab.yaml"
  expect_status 0 "$1/bin/labrun" list
  expect_text "$output" "The installed copy"
  expect_status 0 ldd "$1/bin/labrun"
  [[ $output != *"=> $root/"* ]] || fail "a library comes from the checkout: $output"
}
