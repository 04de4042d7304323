#!/usr/bin/env bash
# After kill -9, of labrun or of one of its workers, the same command gives the same gradebook.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

for student in a b c d e f; do
  hand_in "$student"
done
hand_in g 's/i < n/i <= n/'
expect_status 0 "${grade[@]}" class --out whole

has_records() {
  (($(records) >= $1))
}
kill_worker_unless_done() {
  pkill -9 --parent $! --full -- --pool-worker || ! kill -0 $! 2>/dev/null
}
kill_labrun() {
  kill -9 $! 2>/dev/null || true
  wait $! 2>/dev/null || true
}

for moment in 0 0.01 0.02 0.04 0.1; do
  "${grade[@]}" class --out out --jobs 1 >/dev/null &
  sleep "$moment"
  kill_labrun
done
"${grade[@]}" class --out out --jobs 1 >/dev/null &
wait_until has_records 3
kill_labrun

# A power cut can leave a renamed file empty.
: >"$(find out/.grading/records -name '*.json' -print -quit)"
: >"$(find out/sources -name copy.cu -print -quit)"
left=$((7 - $(records) + 1))
expect_status 0 "${grade[@]}" class --out out
expect_text "$output" "$left judged now"
diff whole/grades.csv out/grades.csv
diff whole/results.jsonl out/results.jsonl
diff -r whole/feedback out/feedback

for student in x y z; do
  hand_in "$student"
done
"${grade[@]}" class --out out --jobs 1 >log &
wait_until kill_worker_unless_done
wait $!
expect_text "$(<log)" "10 with a total. 10 distinct files: 3 judged now, 7 earlier"
expect_equal "$(head -n 8 out/grades.csv)" "$(<whole/grades.csv)"
expect_equal "$(grep -c '^[xyz],,3,3,' out/grades.csv)" 3
