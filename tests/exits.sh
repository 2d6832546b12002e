#!/usr/bin/env bash
# exits.sh STATUS COMMAND...: succeeds only if COMMAND exits with STATUS,
# which may be a list such as 0,1.
wanted=$1
shift
"$@"
status=$?
if [[ ,$wanted, != *,$status,* ]]; then
  echo "expected exit status $wanted, got $status" >&2
  exit 1
fi
