#!/usr/bin/env bash
# However an #include is spelled, it neither compiles in nor quotes a solution or a classmate's file.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

hand_in honest
echo "not_for_your_eyes" >class/honest/notes.h
if ! "$labrun" grade class --out out --backend sim >log 2>&1; then
  expect_text "$(<log)" "--allow-unconfined"
  skip "this kernel has no Landlock, and grade said so"
fi

includes() {
  mkdir -p "class/$1"
  printf '%s\n' "${@:2}" >"class/$1/copy.cu"
}
up=../../../../../../../../../../..
includes absolute "#include \"$solution\""
includes angled "#include <$scratch/class/honest/notes.h>"
includes dots '#include "../honest/copy.cu"'
includes through_toolkit "#include <crt/$up$solution>"
includes macro "#define PATH \"$scratch/class/honest/notes.h\"" "#include PATH"
includes process "#include \"/proc/self/root$solution\""
includes link '#include "mine.cuh"'
ln -s "$solution" class/link/mine.cuh
includes own_header '#include <cuda_fp16.h>' '#include "mine.cuh"'
cp "$solution" class/own_header/mine.cuh

expect_status 0 "$labrun" grade class --out out --backend sim
expect_equal "$(awk -F, '$4 == 3 { print $1 }' out/grades.csv)" $'honest\nown_header'
expect_equal "$(grep -c '"kind":"compile_error"' out/results.jsonl)" 7
! grep -rq not_for_your_eyes out/{feedback,results.jsonl,class.html} || fail "a file was quoted"

expect_status 1 "$labrun" check class/{absolute,dots,macro,link}/copy.cu --as lab1/copy --backend sim --json
expect_equal "$(grep -c '"verdict": "failed"' <<<"$output")" 4
[[ $output != *not_for_your_eyes* ]] || fail "check quoted a file"
