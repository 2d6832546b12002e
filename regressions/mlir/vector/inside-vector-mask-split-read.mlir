// crash  transform-interpreter / VectorTransferFullPartialRewriter on vector.transfer_read
// died of signal 11 (Segmentation fault)
//
// A read inside a vector.mask is split there, and the pass crashes. The region
// of a vector.mask may hold only the one maskable op, and a pattern must leave
// valid IR.
//
// passes: --transform-interpreter=entry-point=vector_split_transfer_full_partial
// target: rewrite
// signature: crash VectorTransferFullPartialRewriter on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_split_transfer_full_partial \
// RUN:   --symbol-dce

memref.global "private" constant @input : memref<1xi32> = dense<1>

func.func @kernel(%arg0: tensor<2xi32>, %arg1: i32, %arg2: memref<1xi32, strided<[1]>>, %arg3: vector<2xi1>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.mask %arg3 { vector.transfer_read %arg2[%c0], %arg1 : memref<1xi32, strided<[1]>>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  %1 = vector.transfer_write %0, %arg0[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func @main() -> (tensor<2xi32>, memref<1xi32, strided<[1]>>) {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc() : memref<1xi32>
  %0 = memref.get_global @input : memref<1xi32>
  memref.copy %0, %alloc : memref<1xi32> to memref<1xi32>
  %cast = memref.cast %alloc : memref<1xi32> to memref<1xi32, strided<[1]>>
  %cst_0 = arith.constant dense<[true, false]> : vector<2xi1>
  %1 = call @kernel(%cst, %c1_i32, %cast, %cst_0) : (tensor<2xi32>, i32, memref<1xi32, strided<[1]>>, vector<2xi1>) -> tensor<2xi32>
  return %1, %cast : tensor<2xi32>, memref<1xi32, strided<[1]>>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_split_transfer_full_partial(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}
