// invalid-ir  optimize-allocation-liveness
// operand #0 does not dominate this use
//
// A memref.realloc is taken for a deallocation, and moved past the uses of its
// result. A pass must leave valid IR.
//
// passes: --optimize-allocation-liveness
// target: rewrite
// signature: invalid-ir optimize-allocation-liveness

// XFAIL: *
// RUN: mlir-opt %s --optimize-allocation-liveness

func.func @kernel() -> i32 {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<1xi32>
  %0 = memref.realloc %alloc : memref<1xi32> to memref<1xi32>
  %1 = memref.load %0[%c0] : memref<1xi32>
  return %1 : i32
}

func.func @main() -> i32 {
  %0 = call @kernel() : () -> i32
  return %0 : i32
}
