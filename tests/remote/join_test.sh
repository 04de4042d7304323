#!/usr/bin/env bash
# `join --command`, with a second labrun on this machine as the far side.
# shellcheck source=tests/remote/joined.sh
source "${BASH_SOURCE[0]%/*}/joined.sh"

far=$(uname -n)
cat >../far <<END
#!/bin/sh
echo "Welcome to the cluster"
echo started >>"$scratch/starts"
[ -e "$scratch/away" ] && { echo "no route to the cluster" >&2; exit 255; }
exec "$labrun" "\$@"
END
chmod +x ../far

expect_status 2 "$labrun" join --command no-such-program
expect_text "$errors" "not found"
cp -r "$scratch/course" "$scratch/other"
sed -i 's/n: 300/n: 301/' "$scratch/other/graders/copy.yaml"
expect_status 2 "$labrun" join --command "$labrun --course $scratch/other"
expect_text "$errors" "differs from yours in lab1/copy"
expect_judge 0 local lab1/copy

expect_status 0 "$labrun" join --command "$scratch/far"
expect_judge 0 "$far" lab1/copy --seed 7
expect_text "$output" '"seed": 7'
expect_judge 0 "$far" lab1/copy --size n=5
expect_judge 0 local lab1/copy --backend sim
expect_judge 2 local lab1/copy --backend gpu
grep -rq "$scratch/far" . && fail "the workspace holds the command"

# A wrong file starts nothing, and a whole lab starts one far side.
rm ../starts
sed 's/i < n/i <= n/' "$solution" >lab1/copy.cu
expect_judge 1 local lab1/copy
[[ ! -e ../starts ]] || fail "a wrong file went to the far side"
{ printf '#include "mine.cuh" // \xe9\r\n' && cat "$solution"; } >lab1/copy.cu
echo "constexpr int mine = 1;" >lab1/mine.cuh
expect_judge 0 "$far" lab1/copy lab1/copy
expect_equal "$(<../starts)" started

touch ../away
expect_judge 0 local lab1/copy
expect_text "$output" "no route to the cluster"
expect_status 0 "$labrun" device
expect_text "$output" "no route to the cluster"
rm ../away

# A project takes its grader along.
expect_status 0 "$labrun" new mine --from "$solution"
expect_judge 0 "$far" mine

# Somebody else who is given this workspace runs no command of its owner's.
HOME=$scratch/elsewhere expect_judge 0 local lab1/copy

expect_status 0 "$labrun" leave
expect_judge 0 local lab1/copy
expect_status 2 "$labrun" leaderboard
