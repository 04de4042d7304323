#!/bin/sh
# What `labrun grade --slurm` gives to sbatch. Running it twice does no harm.
#
# Usage: slurm-job.sh TASKS|merge COMMAND...
role=$1
shift
if [ "$role" != merge ]; then
  set -- "$@" --task "${SLURM_ARRAY_TASK_ID:?}/$role"
fi
exec "$@" --jobs "${SLURM_CPUS_ON_NODE:-1}"
