#!/usr/bin/env bash
# The archive of scripts/package works for an ordinary user with no network and no environment
# variables, on a system that has glibc 2.28 and nothing else. That glibc is the build's own sysroot.
#
# Usage: LABRUN_TEST_ARCHIVE=FILE bash tests/install/portable_test.sh "$PWD" "$PWD/build-package"
if [[ -n ${LABRUN_TEST_ARCHIVE:-} && -z ${IS_ISOLATED:-} ]] && unshare --mount --net true; then
  LABRUN_TEST_ARCHIVE=$(readlink -f -- "$LABRUN_TEST_ARCHIVE") IS_ISOLATED=1 \
    exec unshare --mount --net --pid --fork bash "$0" "$@"
fi
# shellcheck source=tests/install/expectations.sh
source "${BASH_SOURCE[0]%/*}/expectations.sh"

[[ -n ${LABRUN_TEST_ARCHIVE:-} ]] ||
  skip "packaging takes minutes; run scripts/package, and name its archive in LABRUN_TEST_ARCHIVE"
[[ -n ${IS_ISOLATED:-} ]] || skip "making a bare system needs root, and namespaces"
sysroot=$(echo "$(cached LABRUN_ENVIRONMENT "$root/build-package")"/*-conda-linux-gnu/sysroot)

mkdir -p system/{dev,proc,lib64,usr/lib/locale,"opt/any folder"}
install -d -m 1777 system/tmp
install -d -o 61001 system/home
cp -L "$sysroot"/lib64/{ld-linux*,lib{anl,c,dl,m,pthread,resolv,rt,util}}.so.? system/lib64
cp -r "$sysroot"/usr/lib/locale/C.utf8 system/usr/lib/locale
cp -a /dev/{null,urandom} system/dev
mount -t proc proc system/proc
trap 'umount --lazy "$scratch/system/proc"; tidy_up' EXIT
ip link set lo up

# in_system COMMAND...: runs it in /home there.
in_system() {
  env -i "$(command -v unshare)" --root system --wd /home --setuid 61001 --setgid 61001 "$@"
}
expect_status 0 in_system /lib64/libc.so.6
expect_text "$output" "version 2.28"

start=$(date +%s%3N)
tar --extract --file "$LABRUN_TEST_ARCHIVE" --directory "system/opt/any folder"
unpacked=$(date +%s%3N)
program=$(cd system && echo "opt/any folder"/labrun-*/bin/labrun)
labrun=(in_system "/$program")
expect_main_job "${labrun[@]}"
echo "Unpacking took $((unpacked - start)) ms, and the first verdict $(($(date +%s%3N) - unpacked)) ms."

# The toolkit's headers are there, and so are the commands that start workers.
expect_status 0 "${labrun[@]}" init .
cp "$root/tests/install/fixtures/vector_add.cu" answer.cu
printf '#include <%s>\n' cuda_fp16.h cooperative_groups.h cub/cub.cuh curand_kernel.h mma.h |
  cat - answer.cu >system/home/lab2/vector_add.cu
expect_status 0 "${labrun[@]}" check lab2/vector_add.cu
for command in doctor "verify lab2/vector_add" "report --out report.html" "show lab2/vector_add" \
  "export lab2/vector_add.cu" "pack lab2/vector_add" "profile lab3/transpose.cu"; do
  read -ra words <<<"$command"
  expect_status 0 "${labrun[@]}" "${words[@]}"
done

mkdir -p class/{müller,wrong}
cp answer.cu class/müller/vector_add.cu
sed 's/+ b/- b/' answer.cu >class/wrong/vector_add.cu
tar --create --file system/home/class.tar --directory class müller wrong
expect_status 0 "${labrun[@]}" grade class.tar --only lab2/vector_add --out grades \
  --backend sim --allow-unconfined
expect_text "$(grep -F 'm\u00fcller' system/home/grades/results.jsonl)" '"passed"'
expect_text "$(grep wrong system/home/grades/results.jsonl)" '"failed"'
expect_text "$(cat system/home/grades/*.html)" müller

# The lab ends with this script, which is the first process of its namespace.
"${labrun[@]}" serve --port 0 >welcome &
until address=$(grep -o 'http://[^ ]*' welcome); do
  kill -0 $! || fail "the lab did not start"
  sleep 0.1
done
expect_status 0 curl --silent --fail "$address"
expect_text "$output" "<html"
expect_status 0 curl --silent --fail --data "" \
  "${address%%\?*}api/check?exercise=lab3/transpose&${address#*\?}"
expect_text "$output" uncoalesced
