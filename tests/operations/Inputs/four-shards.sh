#!/usr/bin/env bash
# Usage: four-shards.sh WORKDIR FLAG...
# Submits four shards, and kills the second once it has saved some work.
set -euo pipefail
workdir=$1

ids=$("$(dirname "$0")/../../../scripts/slurm" --shards 4 --workdir "$@")
array=${ids%$'\n'*}
until misfold findings --workdir "$workdir/shard-2" --json 2>/dev/null | grep '"runs": 1' >/dev/null; do
  [[ -n $(squeue --noheader --jobs "${array}_2") ]]
  sleep 0.2
done
scancel --signal=KILL --batch "${array}_2"
while [[ -n $(squeue --noheader) ]]; do
  sleep 0.5
done
scontrol show job --oneliner | grep -oE '(ArrayTaskId|JobName|ExitCode)=\S+' | paste -s
