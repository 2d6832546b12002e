// wrong-result  transform-interpreter / hoist_pad on tensor.extract_slice
// introduces undefined behaviour: tensor.extract_slice: the slice [2, 0] [1, 1] [1, 1] is out of the bounds [2, 2]
//
// Hoisting a pad must keep the result. The padded tile is carried through the
// loop, and then unpadded at the offsets that the tile has in the whole tensor,
// and not at zero.
//
// passes: --transform-interpreter=entry-point=pad_tiling_interface --transform-interpreter=entry-point=hoist_pad
// target: rewrite
// signature: wrong-result hoist_pad on tensor.extract_slice

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=pad_tiling_interface \
// RUN:   --transform-interpreter=entry-point=hoist_pad --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @tiled(%arg0: tensor<3x1xi32>, %arg1: index) -> tensor<3x1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %arg0) -> (tensor<3x1xi32>) {
    %1 = scf.for %arg4 = %c0 to %c1 step %c1 iter_args(%arg5 = %arg3) -> (tensor<3x1xi32>) {
      %cst = arith.constant dense<28> : tensor<1x1xi32>
      %cst_0 = arith.constant dense<32> : tensor<1x1xi32>
      %extracted_slice = tensor.extract_slice %arg5[%arg2, 0] [1, 1] [1, 1] : tensor<3x1xi32> to tensor<1x1xi32>
      %2 = linalg.matmul ins(%cst, %cst_0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%extracted_slice : tensor<1x1xi32>) -> tensor<1x1xi32>
      %inserted_slice = tensor.insert_slice %2 into %arg5[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<3x1xi32>
      scf.yield %inserted_slice : tensor<3x1xi32>
    }
    scf.yield %1 : tensor<3x1xi32>
  }
  return %0 : tensor<3x1xi32>
}

func.func @main() -> tensor<3x1xi32> {
  %cst = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %c3 = arith.constant 3 : index
  %0 = call @tiled(%cst, %c3) : (tensor<3x1xi32>, index) -> tensor<3x1xi32>
  return %0 : tensor<3x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_tiling_interface(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.pad_tiling_interface %op to padding_sizes [2, 2, 2] pad_to_multiple_of {padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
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
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<3x1xi32>)
  call @check0(%results#0) : (tensor<3x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<3x1xi32>) {
  %wants = arith.constant dense<[[897], [898], [899]]> : tensor<3x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<3x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<3x1xi32>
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
