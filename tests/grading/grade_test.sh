#!/usr/bin/env bash
# A class from its download to the gradebook, with the real binary.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

hand_in ada
cp -r class/ada class/twin
mkdir class/starter class/absent
cp course/labs/lab1/copy.cu class/starter
hand_in overrun 's/i < n/i <= n/'
hand_in noisy 's/out\[i\] = in\[i\];/printf("\\x1b[2J<b>");/'
hand_in unsure
echo "// Another." >"class/unsure/copy (2).cu"
echo "prediction copy: 80" >class/ada/notebook.txt

expect_status 2 "$labrun" grade class --out out --allow-unconfined
expect_text "$errors" "--backend sim"
[[ ! -e out ]] || fail "a run that was refused left a folder"
expect_status 2 "${grade[@]}" class --out class/out
expect_text "$errors" "mistaken for a student"

expect_status 0 "${grade[@]}" class --out out
expect_text "$output" "7 students (a folder each), 6 with a total. 4 distinct files: 4 judged now"
expect_text "$output" "evidence alone earns a rung"
expect_equal "$(cut -d, -f1-7 out/grades.csv)" "student,id,lab1/copy,total,late,lab1 answers,lab1 predictions
absent,,0,0,,0,0
ada,,3,3,,0,1
noisy,,0,0,,0,0
overrun,,0,0,,0,0
starter,,1,1,,0,0
twin,,3,3,,0,0
unsure,,,,,0,0"
expect_text "$(<out/attention.txt)" "unsure: lab1/copy: It is ambiguous"
expect_text "$(<out/feedback/noisy.html)" '\x1b[2J&lt;b&gt;'
expect_text "$(<out/class.html)" "out of bounds"
! grep -rq $'\x1b' out/{feedback,class.html,results.jsonl} || fail "an escape got through"

# An appeal is replayed from what the result records.
line=$(grep '"student":"overrun"' out/results.jsonl)
expect_text "$line" "\"file_hash\":\"$(sha256sum <class/overrun/copy.cu | cut -c1-64)\""
kept=${line#*\"source\":\"}
expect_status 1 "$labrun" check "out/${kept%%\"*}" --as lab1/copy --seed 7 --backend sim --json
expect_text "$line" "$(sed -n 's/.*"message": //p' <<<"$output" | head -n 1)"

# A decision, a late student and a roster cost one more file's judging.
echo "students: [{student: unsure, exercise: copy, points: 2.5, reason: Talked it over.}]" >>out/adjustments.yaml
hand_in zoe
rm -r class/absent
printf 'Student;ID;Lab 1 (5)\r\nZoe;1;\r\nUnsure;2;\r\n' >roster.csv
expect_status 0 "${grade[@]}" class --out out --roster roster.csv --hide-names
expect_text "$output" "1 judged now, 4 earlier"
expect_equal "$(<out/roster-filled.csv)" $'Student,ID,Lab 1 (5)\nZoe,1,3\nUnsure,2,2.5'
expect_text "$(<out/feedback/unsure.html)" "Talked it over."
[[ ! -e out/feedback/absent.html ]] || fail "a page outlived its student"
! grep -qE 'zoe|twin|unsure' out/class.html || fail "the class page shows a name"

# `reset` puts a header back too, and keeps the student's.
echo "// Given." >course/labs/lab1/given.cuh
sed -i '1i #include "given.cuh"' course/labs/lab1/copy.cu
expect_status 0 "$labrun" init work
echo "broken" >work/lab1/given.cuh
expect_status 0 env -C work "$labrun" reset lab1/copy
expect_equal "$(cat work/lab1/given.cuh work/.labrun/backups/lab1/given.1.cuh)" $'// Given.\nbroken'

# A failure that is not the student's is tried again, reported, and not scored.
rm -r class/{noisy,overrun,starter,twin,unsure,zoe}
sed -i '$d' out/adjustments.yaml
cp course/graders/copy.cu reference.cu
echo "broken" >>course/graders/copy.cu
expect_status 2 "${grade[@]}" class --out out
expect_text "$output" "Not judged, and not scored"
expect_text "$(<out/grades.csv)" "ada,,,,"
cp reference.cu course/graders/copy.cu
expect_status 0 "${grade[@]}" class --out out
expect_text "$output" "0 judged now"
