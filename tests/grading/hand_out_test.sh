#!/usr/bin/env bash
# The student edition goes out, a student packs their work, and the grader credits all of it.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

printf 'format: 1\nquestions: [{id: lanes, ask: "How many lanes has a warp?"}]\n' >course/labs/lab1/questions.yaml
printf 'format: 1\nanswers: [{id: lanes, answer: 32, explanation: Always.}]\n' >course/solutions/lab1/answers.yaml
echo "answer lanes: 32" >course/labs/lab1/notebook.txt
echo "Mine." >course/labs/lab1/notes.md
cp "$solution" course/labs/lab1/copy.cu.bak
cp "$solution" course/graders/spare.cu
hand_in ada
expect_status 0 "${grade[@]}" class --out course/labs/marks
rm -r class

expect_status 0 "$labrun" handout edition
expect_text "$output" "labs/lab1/notes.md"
expect_text "$output" "copy.cu earns 1 of 7 points as it is"
expect_equal "$(cd edition && find . -type f | LC_ALL=C sort | xargs)" \
  "./course.yaml ./graders/copy.compiled ./graders/copy.yaml ./labs/lab1/copy.cu ./labs/lab1/copy.md ./labs/lab1/questions.yaml"
expect_status 2 "$labrun" handout edition
expect_text "$errors" "new or empty folder"

# The compiled reference judges as its source does, and is no answer.
expect_status 0 "$labrun" check "$solution" --as lab1/copy --course edition --backend sim
expect_status 1 "$labrun" check edition/graders/copy.compiled --as lab1/copy --course edition --backend sim
expect_status 0 "$labrun" doctor --course edition
expect_status 0 "$labrun" export "$solution" --as lab1/copy --course edition --out alone.cu
expect_text "$(<alone.cu)" "replay.launch("

expect_status 0 "$labrun" init work --course edition
expect_status 0 env -C work -u LABRUN_COURSE "$labrun" pack lab1
expect_text "$output" "lab1/copy  the starter, unchanged"

cp "$solution" edition/labs/lab1/mine.cuh
echo '#include "mine.cuh"' >edition/labs/lab1/copy.cu
printf 'answer lanes: 32\nprediction copy: 90\n' >edition/labs/lab1/notebook.txt
echo "My report." >report.pdf
expect_status 0 "$labrun" pack lab1 --course edition --with report.pdf
expect_text "$output" "lab1.zip holds 4 files"
expect_text "$output" "found; this version has not been checked"
expect_text "$output" "1 of 1 questions answered, 1 of 1 predictions made"
for mine in report.pdf edition/labs/lab1/copy.cu edition/labs/lab1/copy.md; do
  cp $mine before
  expect_status 2 "$labrun" pack lab1 --course edition --with report.pdf --out $mine
  cmp before $mine
done
expect_status 0 "$labrun" pack lab1 --course edition

mkdir class
cp lab1.zip class/lovelaceada_LATE_1815_7_lab1-1.zip
printf 'format: 1\nnotebook: {answer: 0.5, prediction: 0.25}\n' >rules.yaml
expect_status 0 "${grade[@]}" class --out out --adjustments rules.yaml
expect_status 0 "${grade[@]}" class --out out
expect_text "$(<out/grades.csv)" "lovelaceada,1815,3,3.75,late,1,1,"

{ echo "// TODO" && cat "$solution"; } >course/labs/lab1/copy.cu
expect_status 2 "$labrun" handout second
expect_text "$errors" "holds the solution in place of the starter"
sed -i 's/i < n/n > i/' course/labs/lab1/copy.cu
expect_status 2 "$labrun" handout second
expect_text "$errors" "earns 3 of 7 points as it is"
[[ ! -e second ]] || fail "a refused edition was written"

# The real course's edition can build labrun, and has none of the places where answers lie.
expect_status 0 "$labrun" handout real --course "$root"
[[ -x real/labrun && -d real/runner ]] || fail "the edition cannot build labrun"
expect_equal "$(find real -name solutions -o -name tests -o -name bench -o -name .git -o -name answers.yaml)" ""
expect_equal "$(find real/graders -name '*.cu' -o -name '*.cuh')" ""
[[ $output != *"as it is"* ]] || fail "a starter earns points: $output"
expect_status 0 "$labrun" check "$root/solutions/patterns/spmv.cu" --as patterns/spmv --course real --backend sim
expect_status 0 "$labrun" export real/labs/lab2/round_trip.cu --as lab2/round_trip --course real --out trip.cu
expect_text "$(<trip.cu)" "replay.copy("
