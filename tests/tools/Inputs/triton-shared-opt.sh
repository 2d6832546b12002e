#!/usr/bin/env bash
# Stands in for triton-shared's tool. Its --triton-to-linalg gives the file that
# LINALG names, for any kernel.
input=$(cat)
if [[ $* != *triton-to-linalg* ]]; then
  exec mlir-opt "$@" <<<"$input"
elif [[ $input == *tt.func* ]]; then
  exec mlir-opt "$LINALG"
fi
