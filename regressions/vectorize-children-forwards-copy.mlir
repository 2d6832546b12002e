// wrong-result  transform-interpreter / vectorize_and_forward_copies
// result 0 differs: expected 7, got 4
//
// A read may take the source of a copy in place of its target, but the copy
// must stay while its target has other uses. Here that buffer is returned, and
// the copy into it is erased.
//
// passes: --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: wrong-result vectorize_and_forward_copies

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_and_forward_copies \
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

func.func @kernel(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<2xi32>) -> tensor<i32> {
  %c3_i32 = arith.constant 3 : i32
  %0:2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%arg2 : tensor<2xi32>) outs(%arg1, %arg0 : tensor<i32>, tensor<i32>) {
  ^bb0(%in: i32, %out: i32, %out_0: i32):
    %1 = arith.addi %out, %c3_i32 : i32
    %2 = arith.addi %out_0, %in : i32
    linalg.yield %1, %2 : i32, i32
  } -> (tensor<i32>, tensor<i32>)
  return %0#0 : tensor<i32>
}

func.func @main() -> tensor<i32> {
  %cst = arith.constant dense<1> : tensor<i32>
  %cst_0 = arith.constant dense<1> : tensor<i32>
  %cst_1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<i32>, tensor<i32>, tensor<2xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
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
  %wants = arith.constant dense<7> : tensor<i32>
  %got = tensor.extract %result[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
