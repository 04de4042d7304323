# shellcheck shell=bash
# The start of each script test of grading: a copy of the tiny course, and a class to fill.
# shellcheck source=tests/install/expectations.sh
source "${BASH_SOURCE[0]%/*}/../install/expectations.sh"

cp -r "$root/tests/cli/fixtures/course" course
export LABRUN_COURSE=$scratch/course CUDA_VISIBLE_DEVICES='' COLUMNS=1000
labrun=$build/bin/labrun
solution=$scratch/course/solutions/lab1/copy.cu
# Without Landlock in the kernel, the tests that are not about it still run.
# shellcheck disable=SC2034
grade=("$labrun" grade --backend sim --seed 7 --allow-unconfined)

# hand_in STUDENT [SED_SCRIPT]: the solution, changed by the script, in a file like no other.
hand_in() {
  mkdir -p "class/$1"
  { sed -e "${2:-}" "$solution" && echo "// $1"; } >"class/$1/copy.cu"
}

# How many files have been judged.
records() {
  find out/.grading/records -name '*.json' 2>/dev/null | wc -l
}

# wait_until COMMAND...: for a minute at most.
wait_until() {
  for _ in {1..3000}; do
    "$@" && return
    sleep 0.02
  done
  fail "never came true: $*"
}
