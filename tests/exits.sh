#!/usr/bin/env bash
# exits.sh STATUS COMMAND...: succeeds only if COMMAND exits with STATUS.
wanted=$1
shift
"$@"
status=$?
if ((status != wanted)); then
  echo "expected exit status $wanted, got $status" >&2
  exit 1
fi
