// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @runs_one_branch
// CHECK-NEXT: index: 2
func.func @runs_one_branch() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c = arith.constant false
  %r = scf.if %c -> index {
    %q = arith.divui %c1, %c0 : index
    scf.yield %q : index
  } else {
    scf.yield %c2 : index
  }
  return %r : index
}

// CHECK-LABEL: @undefined_branch: undefined: {{.+}}
func.func @undefined_branch() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c = arith.constant true
  %r = scf.if %c -> index {
    %q = arith.divui %c1, %c0 : index
    scf.yield %q : index
  } else {
    scf.yield %c2 : index
  }
  return %r : index
}

// CHECK-LABEL: @no_else
// CHECK-NEXT: memref<2xi32>: 9 uninitialised
func.func @no_else() -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 9 : i32
  %true = arith.constant true
  %false = arith.constant false
  %m = memref.alloc() : memref<2xi32>
  scf.if %true {
    memref.store %v, %m[%c0] : memref<2xi32>
  }
  scf.if %false {
    memref.store %v, %m[%c1] : memref<2xi32>
  }
  return %m : memref<2xi32>
}

// CHECK-LABEL: @poison_condition: undefined: {{.+}}
func.func @poison_condition() -> index {
  %c0 = arith.constant 0 : index
  %p = ub.poison : i1
  scf.if %p {
  }
  return %c0 : index
}
