// wrong-result  transform-interpreter / vectorize_extract
// result 0 differs in 1 of 2 elements, first at [1]: expected 4, got 3
//
// An `extract` may become a contiguous read only if its last index rises by 1
// in each iteration. Here it rises by 2.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: wrong-result vectorize_extract

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<4xi32>) -> tensor<2xi32> {
  %0 = tensor.empty() : tensor<2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<2xi32>) {
  ^bb0(%out: i32):
    %2 = linalg.index 0 : index
    %3 = linalg.index 0 : index
    %4 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 - ((s0 + s1 + 1) floordiv 6) * 6 + 1)>()[%2, %3]
    %extracted = tensor.extract %arg0[%4] : tensor<4xi32>
    linalg.yield %extracted : i32
  } -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = call @kernel(%cst) : (tensor<4xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi32>)
  call @check0(%results#0) : (tensor<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[2, 4]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
