#!/usr/bin/env bash
# `grade --slurm` against a real Slurm of one node, in a network and a process tree of its own, so
# that it meets no other Slurm and cannot outlive the test.
isolated=(unshare --net --pid --fork --kill-child --mount-proc --uts)
if [[ -z ${IS_ISOLATED:-} ]] && "${isolated[@]}" true 2>/dev/null; then
  IS_ISOLATED=1 exec "${isolated[@]}" bash "${BASH_SOURCE[0]}" "$@"
fi
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

PATH=$PATH:/usr/sbin:/sbin
for program in munged slurmctld slurmd sbatch ip; do
  command -v "$program" >/dev/null || skip "$program is not installed"
done
[[ -n ${IS_ISOLATED:-} ]] || skip "starting Slurm needs root, and namespaces"

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Without a second address, the resolver returns none.
mkdir state spool
export SLURM_CONF=$scratch/slurm.conf
sed "s|SCRATCH|$scratch|" "$root/tests/grading/fixtures/slurm.conf" >"$SLURM_CONF"
head -c 64 /dev/urandom >munge.key
munged --force --socket="$scratch/munge.socket" --key-file="$scratch/munge.key" \
  --pid-file="$scratch/munged.pid" --log-file="$scratch/munged.log" \
  --seed-file="$scratch/munged.seed" 2>/dev/null
slurmctld
slurmd -N localhost

node_is_idle() {
  [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]
}
queue_is_empty() {
  local jobs
  jobs=$(squeue --noheader) && [[ -z $jobs ]]
}
wait_until node_is_idle

for student in a b c d e; do
  hand_in "$student"
done
hand_in "f, the sixth" 's/i < n/i <= n/'
expect_status 0 "${grade[@]}" class --out alone

expect_status 2 "${grade[@]}" class --out "my out" --slurm --sbatch=--partition=none
expect_text "$errors" "Slurm did not accept the job array"

expect_status 0 "${grade[@]}" class --out "my out" --slurm --tasks 3
[[ $output =~ job\ array\ ([0-9]+)\ of\ 3\ tasks,\ and\ merge\ job\ ([0-9]+) ]] || fail "$output"
array=${BASH_REMATCH[1]}
merge=${BASH_REMATCH[2]}

# The partition is down so far. One task is lost, and the merge job judges its two files.
scancel "${array}_1"
scontrol update PartitionName=all State=UP
wait_until queue_is_empty
expect_text "$(<"my out/slurm/merge-$merge.log")" "2 judged now, 4 earlier"
diff alone/grades.csv "my out/grades.csv"
diff alone/results.jsonl "my out/results.jsonl"

# A task that Slurm requeues runs again, and changes nothing.
before=$(stat --format='%i %y' "my out"/.grading/records/*)
rm "my out/slurm/task-$array-0.log"
scontrol requeue "${array}_0"
# A run that starts in the same second as the last one ended fails with "Job credential revoked".
sleep 2
scontrol update JobId="${array}_0" StartTime=now
wait_until queue_is_empty
[[ -e "my out/slurm/task-$array-0.log" ]] || fail "the requeued task did not run"
expect_equal "$(stat --format='%i %y' "my out"/.grading/records/*)" "$before"

# A workspace that has joined `srun labrun` has its checks judged in a job.
"$labrun" init work >/dev/null
cd work
cp "$solution" lab1/copy.cu
unset XDG_CONFIG_HOME
expect_status 0 "$labrun" join --command "srun --job-name=far $labrun"
expect_status 0 "$labrun" check lab1/copy --json
expect_text "$output" '"judged_by": "localhost"'
wait_until queue_is_empty
expect_equal "$(squeue --noheader --states=COMPLETED --name=far | wc -l)" 2
