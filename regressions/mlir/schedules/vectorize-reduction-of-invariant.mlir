// wrong-result  transform-interpreter / vectorize_masked
// result 0 differs: expected 3, got 2
//
// A reduction combines its term once in each iteration, even if the term is the
// same in all. A term from outside the op is not broadcast to the loops, and so
// is added only once.
//
// passes: --transform-interpreter=entry-point=vectorize_masked
// target: rewrite
// signature: wrong-result vectorize_masked
// symptom: invalid-ir vectorize_masked on vector.multi_reduction
// symptom: wrong-result vectorize_and_forward_copies
// symptom: wrong-result vectorize_conv
// symptom: wrong-result vectorize_masked_extract
// features: compound-map convolution input1-reduced-earlier tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<i32>, %arg1: tensor<2xi32>) -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%arg1 : tensor<2xi32>) outs(%arg0 : tensor<i32>) {
  ^bb0(%in: i32, %out: i32):
    %1 = arith.addi %out, %c1_i32 : i32
    linalg.yield %1 : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<i32>, tensor<2xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [2] : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<i32>)
  call @check0(%results#0) : (tensor<i32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<i32>) {
  %wants = arith.constant dense<3> : tensor<i32>
  %got = tensor.extract %result[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
