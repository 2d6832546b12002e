// invalid-ir  transform-interpreter / memref_extract_address_computations on affine.for
// 'affine.for' op expected lower bound map to have at least one result
//
// In a loop with no trips, an inner bound loses all its results. A rewrite must
// leave valid IR.
//
// passes: --transform-interpreter=entry-point=memref_extract_address_computations
// target: rewrite
// signature: invalid-ir memref_extract_address_computations on affine.for

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=memref_extract_address_computations \
// RUN:   --symbol-dce

memref.global "private" constant @input : memref<1x1x1xi32> = dense<1>

func.func @kernel(%arg0: i32, %arg1: memref<1x1x1xi32>) {
  %c0 = arith.constant 0 : index
  memref.store %arg0, %arg1[%c0, %c0, %c0] : memref<1x1x1xi32>
  affine.for %arg2 = 0 to %c0 {
    affine.for %arg3 = max affine_map<(d0) -> (0, d0)>(%arg2) to 1 {
      %c0_i32 = arith.constant 0 : i32
      affine.store %c0_i32, %arg1[%arg2, 0, 0] : memref<1x1x1xi32>
    }
  }
  return
}

func.func @main() -> memref<1x1x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc() : memref<1x1x1xi32>
  %0 = memref.get_global @input : memref<1x1x1xi32>
  memref.copy %0, %alloc : memref<1x1x1xi32> to memref<1x1x1xi32>
  call @kernel(%c1_i32, %alloc) : (i32, memref<1x1x1xi32>) -> ()
  return %alloc : memref<1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @memref_extract_address_computations(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}
