#!/usr/bin/env bash
# Downloads as the platforms make them, on the real course.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

cp "$root"/tests/grading/fixtures/downloads/* .
grade+=(--course "$root" --only lab2/vector_add)

# afresh STATUS ARGUMENT...: grades into a new folder, which has the stored results of the last.
afresh() {
  [[ ! -d out/.grading/records ]] || cp -r out/.grading/records .
  rm -rf out
  mkdir -p out/.grading records
  cp -r records out/.grading
  expect_status "$1" "${grade[@]}" --out out "${@:2}"
}
# expect_cells TABLE FIELDS TEXT: those fields of the rows below the header.
expect_cells() {
  expect_equal "$(sed '1d; s/, / /; s/"//g' "out/$1" | cut -d, -f"$2" | xargs)" "$3"
}

# The machine's limit gives no grade, and so a rerun mends it.
(
  ulimit -v 260000
  "${grade[@]}" moodle_one.zip --out out >/dev/null 2>&1 || true
)
! grep -qs ',0,0,' out/grades.csv || fail "a lack of memory was scored"
expect_status 0 "${grade[@]}" moodle_one.zip --out out
expect_cells grades.csv 2,4 "11,5"

afresh 0 moodle_teams.zip --roster moodle_teams.csv
expect_cells roster-filled.csv 2,6 "Ann One,5 Bob Two,0 Cy Three,5 Di Four,0"

for roster in canvas_quiz_column.csv canvas_other_lab.csv; do
  afresh 2 canvas_plain.zip --roster $roster
  expect_text "$errors" "Say which column to fill in"
  [[ ! -e out/roster-filled.csv ]] || fail "another assignment was filled in"
done
afresh 0 canvas_plain.zip --roster canvas_quiz_column.csv --column 55
expect_cells roster-filled.csv 2,6 ",5.00 1815,5 1816,0"

afresh 0 canvas_plain.zip --roster canvas.csv
expect_text "$output" "5 marks in the column 'Lab 2 (55)'"
expect_equal "$(head -n 1 out/roster-filled.csv)" "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (55)"
expect_cells roster-filled.csv 2,6 ",5.00 1815,5 1816,0 1817,0 1818,0 1819,5"
afresh 0 canvas_plain.zip --roster canvas_split_names.csv
expect_cells roster-filled.csv 3,7 ",5.00 1815,5 1816,0"

# The next exercise starts from this one's solution. That holds up only a copy of its starter.
mkdir -p outer/submissions/{copier,honest,reader}
cp "$root/labs/lab2/round_trip.cu" outer/submissions/copier/vector_add.cu
cp "$root/solutions/lab2/vector_add.cu" outer/submissions/honest
cp "$root/graders/vector_add.cu" outer/submissions/reader
truncate -s 300M outer/submissions/honest/log.txt
afresh 0 outer
expect_cells grades.csv 1,4 "copier, honest,5 reader,5"
expect_text "$output" "has the code of graders/vector_add.cu"

afresh 0 canvas_quiz.zip
expect_cells grades.csv 2,4 "1815,5 1816,0"
afresh 0 canvas_groups.zip
expect_cells grades.csv 2,4 "1815,5 1816,5"

afresh 0 moodle_one.zip --roster moodle_late.csv --adjustments late.yaml
expect_cells roster-filled.csv 6 2.5
expect_status 0 "${grade[@]}" moodle_one.zip --out out
expect_cells grades.csv 4,5 2.5,late
echo "students: [{student: ann@example.edu, extension_days: 1, reason: Ill.}]" >out/adjustments.yaml
expect_status 0 "${grade[@]}" moodle_one.zip --out out
expect_cells roster-filled.csv 6 3

afresh 0 moodle_one.zip --roster moodle_on_time.csv --adjustments bonus.yaml
expect_cells roster-filled.csv 6 5
expect_text "$output" "7 is over the maximum of 5"

afresh 0 canvas_plain.zip --adjustments two_documents.yaml
expect_cells grades.csv 2,4 "1818,0 1819,5 1815,3 1817,0 1816,4"
afresh 0 canvas_plain.zip --adjustments question_mark.yaml
expect_text "$(<out/feedback/oneann-1815.html)" "Why not?"
