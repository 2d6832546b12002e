// RUN: misfold eval %s --function apply --input 1 --input 5 | FileCheck %s --check-prefix=TWICE
// RUN: misfold eval %s --function apply --input 0 --input 5 | FileCheck %s --check-prefix=SQUARE

func.func private @twice(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}

func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}

// TWICE: i32: 10
// SQUARE: i32: 25
func.func @apply(%doubles: i1, %x: i32) -> i32 {
  %twice = func.constant @twice : (i32) -> i32
  %square = func.constant @square : (i32) -> i32
  %chosen = scf.if %doubles -> ((i32) -> i32) {
    scf.yield %twice : (i32) -> i32
  } else {
    scf.yield %square : (i32) -> i32
  }
  %r = func.call_indirect %chosen(%x) : (i32) -> i32
  return %r : i32
}
