// invalid-ir  expand-realloc
// slice along dimension 0 runs out-of-bounds: 1 >= 1
//
// A realloc may shrink a buffer. The branch for growing is emitted anyway, with
// a static subview that the verifier rejects. A pass must leave valid IR.
//
// passes: --expand-realloc
// target: rewrite
// signature: invalid-ir expand-realloc
// features: memref.store

// XFAIL: *
// RUN: mlir-opt %s --expand-realloc

func.func @kernel() -> memref<1xi32> {
  %alloc = memref.alloc() : memref<2xi32>
  %0 = memref.realloc %alloc : memref<2xi32> to memref<1xi32>
  return %0 : memref<1xi32>
}

func.func @main() -> memref<1xi32> {
  %0 = call @kernel() : () -> memref<1xi32>
  return %0 : memref<1xi32>
}
