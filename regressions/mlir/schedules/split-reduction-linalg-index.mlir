// wrong-result  transform-interpreter / split_reduction
// result 0 differs: expected 2, got 1
//
// `linalg.index` gives the position in the whole loop. Splitting makes two
// loops of that one and copies the body as it is, so that the index counts only
// one of them.
//
// passes: --transform-interpreter=entry-point=split_reduction
// target: rewrite
// signature: wrong-result split_reduction
// features: tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=split_reduction \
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

func.func @kernel(%arg0: tensor<f64>, %arg1: tensor<2xf64>) -> tensor<f64> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%arg1 : tensor<2xf64>) outs(%arg0 : tensor<f64>) {
  ^bb0(%in: f64, %out: f64):
    %1 = linalg.index 0 : index
    %2 = arith.index_cast %1 : index to i64
    %3 = arith.sitofp %2 : i64 to f64
    %4 = arith.addf %out, %3 : f64
    linalg.yield %4 : f64
  } -> tensor<f64>
  return %0 : tensor<f64>
}

func.func @main() -> tensor<f64> {
  %cst = arith.constant dense<1.000000e+00> : tensor<f64>
  %cst_0 = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf64>
  %0 = call @kernel(%cst, %cst_0) : (tensor<f64>, tensor<2xf64>) -> tensor<f64>
  return %0 : tensor<f64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0, inner_parallel} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<f64>)
  call @check0(%results#0) : (tensor<f64>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<f64>) {
  %wants = arith.constant dense<2.000000e+00> : tensor<f64>
  %got = tensor.extract %result[] : tensor<f64>
  %want = tensor.extract %wants[] : tensor<f64>
  %got_bits = arith.bitcast %got : f64 to i64
  %want_bits = arith.bitcast %want : f64 to i64
  %same = arith.cmpi eq, %got_bits, %want_bits : i64
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : f64
  }
  return
}
