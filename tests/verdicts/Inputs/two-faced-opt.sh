#!/usr/bin/env bash
# mlir-opt, but it treats a lit test, which it gets as a file, otherwise than the
# same program on its standard input. There its cse turns arith.subi into
# arith.addi. With $FAULT set to "unread", it cannot parse the file.
if [[ -f $1 && ${FAULT:-} == unread ]]; then
  echo "$1:1:1: error: expected operation name" >&2
  exit 1
elif [[ -f $1 || ($* != *cse* && $* != *--run-reproducer*) ]]; then
  exec mlir-opt "$@"
fi
set -o pipefail
mlir-opt "$@" | sed 's/arith\.subi/arith.addi/'
