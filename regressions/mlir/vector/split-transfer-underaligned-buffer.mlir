// crash  compiled-code
// died of signal 11 (Segmentation fault)
//
// The pattern aligns its buffer to 32 bytes whatever the vector's size. It then
// stores the vector through `vector.type_cast`, and that store is lowered with the
// alignment of a row, here 64 bytes. With AVX-512 the store faults whenever the
// stack happens not to be so aligned, so this test checks the IR instead.
// The signature is `none`, because the real one fits every crash of compiled code.
//
// passes: --transform-interpreter
// target: cpu
// signature: none

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter | FileCheck %s

// CHECK-NOT: memref.alloca() {alignment = 32 : i64} : memref<2x16xf32>

func.func @kernel(%source: memref<?x?xf32>, %row: index) -> vector<2x16xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %0 = vector.transfer_read %source[%row, %c0], %pad : memref<?x?xf32>, vector<2x16xf32>
  return %0 : vector<2x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield
  }
}
