# shellcheck shell=bash
# The start of each test of `labrun run`: a copy of the programs, and a way to run one.
# shellcheck source=tests/install/expectations.sh
source "${BASH_SOURCE[0]%/*}/../install/expectations.sh"

cp -r "$root/tests/native/fixtures/." .
export CUDA_VISIBLE_DEVICES='' COLUMNS=1000
labrun=$build/bin/labrun

# expect_run STATUS WORDS...: leaves what the program printed in $printed, and the rest in $said.
expect_run() {
  local status=0
  "$labrun" run "${@:2}" >printed 2>said || status=$?
  printed=$(<printed)
  said=$(<said)
  if [[ $said == *"this machine has no"* ]]; then
    skip "labrun run needs nvcc and g++."
  fi
  ((status == $1)) || fail "expected status $1, got $status from ${*:2}: $printed"$'\n'"$said"
}

# expect_marked_findings FILE...: the findings are just those that comments such as
# "// error: race" and "// advice" mark.
expect_marked_findings() {
  expect_equal "$(grep -E '^[^ ]+:[0-9]+: ' said | sort)" \
    "$(grep -Hn -E '// (error: |advice)' "$@" | sed -E 's|^([^:]+:[0-9]+:).*//|\1|' | sort)"
}
