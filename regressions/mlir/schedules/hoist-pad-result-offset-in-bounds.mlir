// wrong-result  transform-interpreter / hoist_pad
// result 0 differs in 2 of 4 elements, first at [1, 0]: expected 10, got 0
//
// Hoisting a pad must keep the result. The padded tile is carried through the
// loop, and then unpadded at the offsets that the tile has in the whole tensor,
// and not at zero. Here that gives the padding.
//
// passes: --transform-interpreter=entry-point=pad_tiling_interface --linalg-block-pack-matmul=block-factors=3,1,4 --transform-interpreter=entry-point=hoist_pad
// target: rewrite
// signature: wrong-result hoist_pad

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pad_tiling_interface \
// RUN:   --linalg-block-pack-matmul=block-factors=3,1,4 \
// RUN:   --transform-interpreter=entry-point=hoist_pad \
// RUN:   --transform-interpreter=entry-point=lower_pack \
// RUN:   --transform-interpreter=entry-point=lower_unpack --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @tiled(%arg0: tensor<2x2xi32>, %arg1: tensor<1x2xi32>) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg0) -> (tensor<2x2xi32>) {
    %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %extracted_slice = tensor.extract_slice %arg3[1, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<1x2xi32>
    %1 = linalg.matmul ins(%arg1, %cst : tensor<1x2xi32>, tensor<2x2xi32>) outs(%extracted_slice : tensor<1x2xi32>) -> tensor<1x2xi32>
    %inserted_slice = tensor.insert_slice %1 into %arg3[1, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<2x2xi32>
    scf.yield %inserted_slice : tensor<2x2xi32>
  }
  return %0 : tensor<2x2xi32>
}

func.func @main() -> tensor<2x2xi32> {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %cst_0 = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = call @tiled(%cst, %cst_0) : (tensor<2x2xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_tiling_interface(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.pad_tiling_interface %op to padding_sizes [3, 3, 0] {padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @hoist_pad(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.pad", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %before_op:2, %op, %after_op = transform.split_handle %every_op {overflow_result = 3} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.hoist_pad %op by 1 loops : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
  transform.named_sequence @lower_pack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x2xi32>)
  call @check0(%results#0) : (tensor<2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2xi32>) {
  %wants = arith.constant dense<[[1, 2], [10, 14]]> : tensor<2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<2x2xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x2xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
