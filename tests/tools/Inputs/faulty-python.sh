#!/usr/bin/env bash
# Runs a driver as PYTHON does, with the sed scripts BEFORE on what it reads and
# AFTER on what it prints.
set -o pipefail
driver=$1
shift
if [[ -f ${1:-} ]]; then
  exec <"$1"
  shift
fi
sed "${BEFORE:-}" | "$PYTHON" "$driver" "$@" | sed "${AFTER:-}"
