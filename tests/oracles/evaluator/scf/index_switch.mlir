// RUN: misfold eval %s | FileCheck %s --match-full-lines

func.func private @pick(%i: index) -> i32 {
  %r = scf.index_switch %i -> i32
  case 5 {
    %v = arith.constant 10 : i32
    scf.yield %v : i32
  }
  case -1 {
    %v = arith.constant 20 : i32
    scf.yield %v : i32
  }
  default {
    %v = arith.constant 30 : i32
    scf.yield %v : i32
  }
  return %r : i32
}

// CHECK-LABEL: @cases
// CHECK-NEXT: i32: 10
// CHECK-NEXT: i32: 20
// CHECK-NEXT: i32: 30
func.func @cases() -> (i32, i32, i32) {
  %cm1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %a = call @pick(%c5) : (index) -> i32
  %b = call @pick(%cm1) : (index) -> i32
  %c = call @pick(%c0) : (index) -> i32
  return %a, %b, %c : i32, i32, i32
}

// CHECK-LABEL: @compares_all_bits
// CHECK-NEXT: i32: 30
func.func @compares_all_bits() -> i32 {
  %i = arith.constant 4294967301 : index
  %r = call @pick(%i) : (index) -> i32
  return %r : i32
}

// CHECK-LABEL: @poison: undefined: {{.+}}
func.func @poison() -> i32 {
  %p = ub.poison : index
  %r = call @pick(%p) : (index) -> i32
  return %r : i32
}
