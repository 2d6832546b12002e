#!/usr/bin/env bash
# An mlir-opt whose cse turns arith.subi into arith.addi, but only in a program
# on its standard input. A lit test is passed as a file, and so does not show the
# bug. With $FAULT set to "unread", it cannot parse a file at all.
if [[ -f $1 && ${FAULT:-} == unread ]]; then
  echo "$1:1:1: error: expected operation name" >&2
  exit 1
elif [[ -f $1 || ($* != *cse* && $* != *--run-reproducer*) ]]; then
  exec mlir-opt "$@"
fi
set -o pipefail
mlir-opt "$@" | sed 's/arith\.subi/arith.addi/'
