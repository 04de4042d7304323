#!/usr/bin/env bash
# `join ssh://` against a real sshd, in a network and a process tree of its own.
isolated=(unshare --net --pid --fork --kill-child --mount-proc)
if [[ -z ${IS_ISOLATED:-} ]] && "${isolated[@]}" true 2>/dev/null; then
  IS_ISOLATED=1 exec "${isolated[@]}" bash "${BASH_SOURCE[0]}" "$@"
fi
# shellcheck source=tests/remote/joined.sh
source "${BASH_SOURCE[0]%/*}/joined.sh"

PATH=$PATH:/usr/sbin:/sbin
for program in sshd ssh ssh-keygen ip; do
  command -v "$program" >/dev/null || skip "$program is not installed"
done
[[ -n ${IS_ISOLATED:-} ]] || skip "starting sshd needs root, and namespaces"

ip link set lo up
mount -t tmpfs none /run
mkdir /run/sshd ../bin
for key in server student; do
  ssh-keygen -q -t ed25519 -N '' -f "$scratch/$key"
done
"$(command -v sshd)" -f /dev/null -h "$scratch/server" -p 2222 -o ListenAddress=127.0.0.1 \
  -o AuthorizedKeysFile="$scratch/student.pub" -o StrictModes=no -o PidFile="$scratch/sshd.pid" \
  -o SetEnv="LABRUN_COURSE=$LABRUN_COURSE XDG_CACHE_HOME=$HOME/.cache CUDA_VISIBLE_DEVICES=-1"
wait_until test -s "$scratch/sshd.pid"

# ssh finds the user's own settings whatever HOME says, so the test's are put in their place.
cat >../bin/ssh <<END
#!/bin/sh
exec $(command -v ssh) -F /dev/null -i "$scratch/student" -o BatchMode=yes -o IdentitiesOnly=yes \\
  -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile="$scratch/known" "\$@"
END
chmod +x ../bin/ssh
PATH=$scratch/bin:$PATH

expect_status 2 "$labrun" join ssh://root@127.0.0.1:2222/no/labrun
expect_text "$errors" /no/labrun
expect_status 0 "$labrun" join "ssh://root@127.0.0.1:2222$labrun"
expect_judge 0 127.0.0.1 lab1/copy

kill "$(<"$scratch/sshd.pid")"
wait_until test ! -e "$scratch/sshd.pid"
expect_judge 0 local lab1/copy
expect_text "$output" "Connection refused"
