// invalid-ir  transform-interpreter / convert_to_loops on affine.load
// 'affine.load' op operand cannot be used as a symbol
//
// An index in the body of a linalg op is used as an affine symbol, and is
// replaced by the counter of an scf.for, which is none. A transform must leave
// valid IR.
//
// passes: --one-shot-bufferize --affine-raise-from-memref --transform-interpreter=entry-point=convert_to_loops
// target: rewrite
// signature: invalid-ir convert_to_loops on affine.load

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --affine-raise-from-memref \
// RUN:   --transform-interpreter=entry-point=convert_to_loops --symbol-dce

func.func @kernel() -> tensor<1xi32> {
  %alloc = memref.alloc() : memref<i32>
  %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [1], strides: [1] : memref<i32> to memref<1xi32, strided<[1]>>
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    %0 = memref.load %reinterpret_cast[%arg0] : memref<1xi32, strided<[1]>>
    tensor.yield %0 : i32
  } : tensor<1xi32>
  return %generated : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %0 = call @kernel() : () -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @convert_to_loops(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.map", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
