#!/usr/bin/env bash
# The instructor's recipes: the Caddyfile in front of the systemd unit's own command, over real TLS,
# in a network and a process tree of their own.
isolated=(unshare --net --pid --fork --kill-child --mount-proc)
if [[ -z ${IS_ISOLATED:-} ]] && "${isolated[@]}" true 2>/dev/null; then
  IS_ISOLATED=1 exec "${isolated[@]}" bash "${BASH_SOURCE[0]}" "$@"
fi
# shellcheck source=tests/remote/joined.sh
source "${BASH_SOURCE[0]%/*}/../remote/joined.sh"

PATH=$PATH:/usr/sbin:/sbin
for program in caddy ip; do
  command -v "$program" >/dev/null || skip "$program is not installed"
done
[[ -n ${IS_ISOLATED:-} ]] || skip "a network of its own needs root, and namespaces"
ip link set lo up
recipes=$root/docs/instructor/hosting

sed "s|/usr/local/bin/labrun|$labrun|; s|/var/lib/labrun|$scratch|; s|gpu.example.edu|localhost|
     s|--backend gpu|--backend sim|" "$recipes/labrun-host.service" >../labrun-host.service
if command -v systemd-analyze >/dev/null; then
  expect_status 0 systemd-analyze verify ../labrun-host.service
  [[ $errors != *labrun-host* ]] || fail "$errors"
fi
echo "Ann Lee" >../roster.csv
CREDENTIALS_DIRECTORY=$scratch sh -c "$(sed -n '/^ExecStart=/,/[^\\]$/p' ../labrun-host.service |
  sed 's/^ExecStart=/exec /')" >../host.log 2>&1 &
host=$!

# For localhost Caddy signs with an authority of its own, which this machine is not to trust.
sed 's/gpu.example.edu/localhost/; s/^{$/{\n\tskip_install_trust/' "$recipes/Caddyfile" >../Caddyfile
XDG_DATA_HOME=$scratch caddy run --config ../Caddyfile --adapter caddyfile >../caddy.log 2>&1 &
wait_until grep -q "certificate obtained" ../caddy.log
wait_until grep -q "Ctrl+C" ../host.log

link=$(tail -n 1 ../class/links.csv | tr -d '\r' | cut -d , -f 3)
expect_text "$link" "https://localhost/?token="
expect_status 2 "$labrun" join "$link"
expect_text "$errors" certificate
export SSL_CERT_FILE=$scratch/caddy/pki/authorities/local/root.crt
expect_status 0 "$labrun" join "$link"
expect_judge 0 localhost lab1/copy

kill "$host"
wait "$host"
expect_judge 0 local lab1/copy
expect_text "$output" 502
expect_status 1 python3 -c "import sys, urllib.request as web; web.urlopen(sys.argv[1])" "$link"
expect_text "$errors" 502
wait_until grep -q '"status":502' ../caddy.log
! grep "${link#*=}" ../caddy.log ../host.log || fail "a log holds the link"
