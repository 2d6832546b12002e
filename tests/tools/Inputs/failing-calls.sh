#!/usr/bin/env bash
# failing-calls.sh STATUS FILE CALL...: has each call of the fake driver fail in
# turn, and checks that misfold names it and exits with STATUS.
wanted=$1 file=$2
shift 2
for call in "$@"; do
  output=$(FAKE_CUDA_FAIL=$call misfold check "$file" --target gpu --device cuda 2>&1)
  status=$?
  if ((status != wanted)) || [[ $output != *"$call: CUDA_ERROR_UNKNOWN"* ]]; then
    echo "$call: exit status $status: $output" >&2
    exit 1
  fi
done
