#!/usr/bin/env bash
# mlir-opt, but with the fault that $FAULT names whenever the pass $IN (by
# default cse) meets an arith.subi.
input=$(cat)
if [[ $*$input != *"${IN:-cse}"* || $input != *arith.subi* ]]; then
  exec mlir-opt "$@" <<<"$input"
fi
set -o pipefail
case $FAULT in
  add) mlir-opt "$@" <<<"$input" | sed 's/arith\.subi/arith.addi/' ;;
  asan)
    echo "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x10" >&2
    exit 1
    ;;
  ubsan)
    echo "CSE.cpp:12:3: runtime error: signed integer overflow" >&2
    mlir-opt "$@" <<<"$input"
    ;;
  fatal)
    echo "LLVM ERROR: out of memory" >&2
    exit 1
    ;;
  assert)
    echo "mlir-opt: CSE.cpp:12: void f(): Assertion \`x' failed." >&2
    exit 134
    ;;
  odd) exit 42 ;;
  decline)
    echo '<stdin>:1:1: error: no rule for "LLVM ERROR: x"' >&2
    exit 1
    ;;
esac
