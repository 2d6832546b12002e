// wrong-result  transform-interpreter / MaterializeTransferMask on vector.transfer_write
// result 0 differs in 1 of 3 elements, first at [0, 2]: expected 6, got 9
//
// The mask that replaces the bounds check is computed from the last dimension
// of the memory, whichever one the vector runs along. Lanes that are in bounds
// must be written.
//
// passes: --transform-interpreter=entry-point=vector_materialize_masks
// target: rewrite
// signature: wrong-result MaterializeTransferMask on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_materialize_masks \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x3xi32>, %arg1: i32, %arg2: vector<1x3xi32>, %arg3: tensor<3x3xi32>) -> tensor<1x3xi32> {
  %alloc = memref.alloc() : memref<3x3xi32>
  bufferization.materialize_in_destination %arg3 in writable %alloc : (tensor<3x3xi32>, memref<3x3xi32>) -> ()
  %subview = memref.subview %alloc[0, 0] [3, 3] [1, 1] : memref<3x3xi32> to memref<3x3xi32, strided<[3, 1]>>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %cst = arith.constant dense<[[true, false, true]]> : vector<1x3xi1>
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg4 = %c0 to %c2 step %c1 iter_args(%arg5 = %arg2) -> (vector<1x3xi32>) {
    %2 = vector.transfer_read %subview[%arg4, %c0], %arg1, %cst {in_bounds = [true, true]} : memref<3x3xi32, strided<[3, 1]>>, vector<1x3xi32>
    %cst_0 = arith.constant dense<6> : vector<4xi32>
    vector.transfer_write %cst_0, %alloc[%c0, %c2] {permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xi32>, memref<3x3xi32>
    scf.yield %2 : vector<1x3xi32>
  }
  %1 = vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x3xi32>, tensor<1x3xi32>
  return %1 : tensor<1x3xi32>
}

func.func @main() -> tensor<1x3xi32> {
  %cst = arith.constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
  %c1_i32 = arith.constant 1 : i32
  %cst_0 = arith.constant dense<[[1, 2, 3]]> : vector<1x3xi32>
  %cst_1 = arith.constant dense<[[1, 2, 3], [4, 5, 9], [7, 8, 9]]> : tensor<3x3xi32>
  %0 = call @kernel(%cst, %c1_i32, %cst_0, %cst_1) : (tensor<1x3xi32>, i32, vector<1x3xi32>, tensor<3x3xi32>) -> tensor<1x3xi32>
  return %0 : tensor<1x3xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_materialize_masks(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x3xi32>)
  call @check0(%results#0) : (tensor<1x3xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x3xi32>) {
  %wants = arith.constant dense<[[4, 1, 6]]> : tensor<1x3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x3xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x3xi32>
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
