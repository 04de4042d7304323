#!/usr/bin/env bash
# What `grade --slurm` says to sbatch, and from where.
# shellcheck source=tests/grading/classroom.sh
source "${BASH_SOURCE[0]%/*}/classroom.sh"

hand_in ada
mkdir bin
cp "$root/tests/grading/fixtures/sbatch" bin
export PATH=$scratch/bin:$PATH

submit() {
  rm -f sbatch.log
  expect_status 0 "$labrun" grade class --out out --slurm "$@"
  said=$(<sbatch.log)
}

submit --sbatch=--gres=tmp:10G --sbatch=--error=errors.log
expect_text "$said" "--gpus=1 --gres=tmp:10G --error=errors.log"
expect_text "$said" "--output=$(pwd -P)/out/slurm/task-"
[[ $said != *--chdir* ]] || fail "the jobs start in another folder: $said"
for options in --sbatch=--gres=tmp:1G,gpu:2 "--sbatch=--gres --sbatch=gpu:1" --sbatch=--gpus-per-node=2; do
  # shellcheck disable=SC2086
  submit $options
  [[ $said != *--gpus=1* ]] || fail "a GPU was asked for twice: $said"
done
