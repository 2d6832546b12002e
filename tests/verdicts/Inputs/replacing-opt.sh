#!/usr/bin/env bash
# mlir-opt, but its cse also applies the sed script $EDIT to the program.
input=$(cat)
if [[ $*$input == *cse* ]]; then
  input=$(sed "$EDIT" <<<"$input")
fi
exec mlir-opt "$@" <<<"$input"
