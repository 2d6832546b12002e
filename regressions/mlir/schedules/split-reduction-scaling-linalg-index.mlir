// wrong-result  transform-interpreter / split_reduction_by_scaling
// result 0 differs in 2 of 2 elements, first at [0]: expected 2, got 1
//
// `linalg.index` gives the position in the original loop. With scaling,
// `linalg.index` counts only one of the two loops that a reduction is split
// into.
//
// passes: --transform-interpreter=entry-point=split_reduction_by_scaling
// target: rewrite
// signature: wrong-result split_reduction_by_scaling

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=split_reduction_by_scaling \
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

func.func @kernel(%arg0: tensor<2x2xbf16>, %arg1: tensor<2xbf16>) -> tensor<2xbf16> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<2x2xbf16>) outs(%arg1 : tensor<2xbf16>) {
  ^bb0(%in: bf16, %out: bf16):
    %1 = linalg.index 1 : index
    %2 = arith.index_cast %1 : index to i64
    %3 = arith.sitofp %2 : i64 to bf16
    %4 = arith.addf %out, %3 : bf16
    linalg.yield %4 : bf16
  } -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

func.func @main() -> tensor<2xbf16> {
  %cst = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xbf16>
  %cst_0 = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xbf16>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x2xbf16>, tensor<2xbf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction_by_scaling(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 1, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xbf16>)
  call @check0(%results#0) : (tensor<2xbf16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xbf16>) {
  %wants = arith.constant dense<[2.000000e+00, 3.000000e+00]> : tensor<2xbf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xbf16>
    %want = tensor.extract %wants[%i0] : tensor<2xbf16>
    %got_bits = arith.bitcast %got : bf16 to i16
    %want_bits = arith.bitcast %want : bf16 to i16
    %same = arith.cmpi eq, %got_bits, %want_bits : i16
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : bf16
    }
  }
  return
}
