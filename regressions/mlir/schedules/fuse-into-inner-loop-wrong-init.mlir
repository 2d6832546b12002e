// wrong-result  transform-interpreter / transform.structured.fuse_into_containing_op
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got 5
//
// A producer that is fused into an inner loop takes an iteration argument of
// that loop for its init, though that argument starts from another tensor: the
// one beside the init among the outer loop's arguments. The fused op must
// compute a slice of what the producer did.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: wrong-result transform.structured.fuse_into_containing_op

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : tensor<1xi32>) {
  ^bb0(%out: i32):
    linalg.yield %out : i32
  } -> tensor<1xi32>
  %1:2 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg1, %arg4 = %arg0) -> (tensor<1xi32>, tensor<1xi32>) {
    %2 = scf.for %arg5 = %c0 to %c1 step %c1 iter_args(%arg6 = %arg3) -> (tensor<1xi32>) {
      %extracted_slice = tensor.extract_slice %0[0] [1] [1] : tensor<1xi32> to tensor<1xi32>
      scf.yield %extracted_slice : tensor<1xi32>
    }
    scf.yield %2, %arg4 : tensor<1xi32>, tensor<1xi32>
  }
  return %1#0 : tensor<1xi32>
}

module @schedule attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_into_containing_op(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.split_handle %1 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %0 into %2#0 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<5> : tensor<1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
