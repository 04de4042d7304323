#!/usr/bin/env bash
# A program that cannot be run, or is interrupted, says why and leaves nothing behind.
# shellcheck source=tests/native/running.sh
source "${BASH_SOURCE[0]%/*}/running.sh"

export TMPDIR=$scratch/temporary
mkdir "$TMPDIR"

expect_run 0 lacking.cu
expect_run 2 lacking.cu -- now
expect_equal "$printed" before
expect_text "$said" "stopped at lacking.cu:5. The program calls \`cudaIpcCloseMemHandle\`"

expect_run 134 uncaught.cu
expect_text "$said" "nobody catches this"
# It must not use labrun's C++ library, which may be older than its compiler needs.
if [[ $(g++ -print-file-name=libstdc++.a) == /* ]]; then
  expect_equal "${printed##*/}" program
fi

expect_run 2 lacking.cu 1000
expect_text "$said" "Arguments for your program go after --"
cp lacking.cu "\$(touch made).cu"
expect_run 2 "\$(touch made).cu"
expect_text "$said" "nvcc cannot take the \$"
[[ ! -e made ]] || fail "a file's name was run as a command"
iconv -t UTF-16 lacking.cu >wide.cu
expect_run 2 wide.cu
expect_text "$said" "Save it as UTF-8"
expect_run 2 absent.cu
expect_text "$said" "there is no file absent.cu"
expect_run 2 several/first.cu
expect_text "$said" "add -I FOLDER"
expect_run 2 several/first.cu -I several/include
expect_text "$said" "has no \`main\`"
expect_run 2 lacking.cu --backend gpu
expect_text "$said" "there is no GPU"
PATH=/absent expect_status 2 "$labrun" run lacking.cu
expect_text "$errors" "labrun fetch-nvcc"

"$labrun" run endless.cu 2>said &
while [[ ! -e started ]] && kill -0 $!; do
  sleep 0.05
done
kill -INT $!
status=0
wait $! || status=$?
expect_equal "$status" 130
expect_equal "$(ls -A "$TMPDIR")" ""
