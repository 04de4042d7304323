#!/usr/bin/env bash
# A disk that fills at any stage stops the run with its cause, and never leaves a wrong gradebook.
if [[ -z ${HAS_OWN_MOUNTS:-} ]] && unshare --map-root-user --mount true 2>/dev/null; then
  HAS_OWN_MOUNTS=1 exec unshare --map-root-user --mount bash "${BASH_SOURCE[0]}" "$@"
fi
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

mkdir disk
if [[ -z ${HAS_OWN_MOUNTS:-} ]] || ! mount -t tmpfs -o size=4k small disk; then
  skip "a small disk cannot be mounted here"
fi
trap 'cd /; umount --lazy "$scratch/disk"; tidy_up' EXIT

hand_in ada
hand_in bo 's/i < n/i <= n/'
expect_status 0 "${grade[@]}" class --out whole

page=$(getconf PAGESIZE)
failures=0
until "${grade[@]}" class --out disk/out >log 2>&1; do
  expect_text "$(<log)" "No space left on device"
  expect_text "$(<log)" "Nothing is lost"
  [[ ! -e disk/out/grades.csv ]] || fail "there is a gradebook after a failure"
  ((++failures < 100)) || fail "it never finished"
  mount -o "remount,size=$(((failures + 1) * page))" disk
done
((failures > 5)) || fail "the disk was hardly ever full"
expect_text "$(<log)" "0 judged now"
diff whole/grades.csv disk/out/grades.csv
diff whole/results.jsonl disk/out/results.jsonl
