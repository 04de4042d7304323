#!/usr/bin/env bash
# The autograder, unpacked as Gradescope lays it out, with no GPU and 768 MB.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

command -v unzip >/dev/null || skip "unzip is not installed"

cat >rules.yaml <<'END'
late: {percent_per_day: 10, reason: The syllabus.}
students: [{student: ada@example.org, extension_days: 1, reason: Illness.}]
END
expect_status 2 "$labrun" gradescope --out rules.yaml
expect_text "$errors" "is not an autograder that labrun made"
expect_status 0 "$labrun" gradescope --only lab1 --allow-unconfined --adjustments rules.yaml
mkdir -p image/autograder/{submission/Lab\ 1,results}
autograder=$scratch/image/autograder
unzip -q autograder.zip -d "$autograder/source"
[[ -x $autograder/source/run_autograder ]] || fail "run_autograder is not executable"
[[ ! -e $autograder/source/course/solutions/lab1/copy.cu ]] || fail "the zip holds a solution"
cp "$autograder/source/run_autograder" "$autograder"
{ echo '#include <cuda_fp16.h>' && cat "$solution"; } >"$autograder/submission/Lab 1/Copy.cu"
rm -r course
unset LABRUN_COURSE
expect_status 0 bash "$autograder/source/setup.sh"

# The limit binds each process. The sum over them all is watched too, as a container's limit is.
run_autograder() {
  local limit=$((768 * 1024)) used processes
  (ulimit -v "$limit" && exec setsid "$autograder/run_autograder") &
  while processes=$(pgrep --session $!) || kill -0 $! 2>/dev/null; do
    used=$(for process in $processes; do cat "/proc/$process/status" 2>/dev/null || true; done |
      awk '/^VmRSS:/ { sum += $2 } END { print sum + 0 }')
    ((used < limit)) || fail "the autograder used $used kB"
    kill -0 $! 2>/dev/null || break
    sleep 0.02
  done
  wait $!
  results=$(<"$autograder/results/results.json")
}

# handed_in TIME: as Gradescope describes a submission that was due on the first of March.
handed_in() {
  printf '{"created_at": "%s", "assignment": {"due_date": "%s"}, "users": [{"email": "%s"}]}' \
    "$1" 2026-03-01T23:59:00.000000-08:00 ada@example.org >"$autograder/submission_metadata.json"
}

handed_in 2026-03-04T09:00:00.365935-08:00
run_autograder
expect_text "$results" $'{\n  "score": 2.4,'
expect_text "$results" "2 days late: 20%"

handed_in 2026-03-01T09:00:00.365935-08:00
run_autograder
expect_text "$results" $'{\n  "score": 3.0,'
expect_text "$results" '"output_format": "text"'

sed -i 's/i < n/i <= n/' "$autograder/submission/Lab 1/Copy.cu"
run_autograder
expect_text "$results" $'{\n  "score": 0.0,'
expect_text "$results" "line 5: "

# A failure of the autograder's own gives no score at all.
echo "broken" >>"$autograder/source/course/graders/copy.cu"
expect_status 2 "$autograder/run_autograder"
! grep -q '"score"' "$autograder/results/results.json" || fail "a failure was scored"
