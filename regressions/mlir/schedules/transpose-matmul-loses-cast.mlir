// wrong-result  transform-interpreter / transpose_matmul
// result 0 differs in 1 of 2 elements, first at [1, 0]: expected 4294967229, got -67
//
// The transposed matmul is to compute what the original does. It lacks
// `cast_unsigned`, and so converts its operands as signed.
//
// passes: --transform-interpreter=entry-point=transpose_matmul
// target: rewrite
// signature: wrong-result transpose_matmul

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=transpose_matmul \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<2x1xf64>) -> tensor<2x1xf64> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : tensor<2x1xi32>, tensor<1x1xi32>) outs(%arg2 : tensor<2x1xf64>) -> tensor<2x1xf64>
  return %0 : tensor<2x1xf64>
}

func.func @main() -> tensor<2x1xf64> {
  %cst = arith.constant dense<[[1], [-69]]> : tensor<2x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %cst_1 = arith.constant dense<[[1.000000e+00], [2.000000e+00]]> : tensor<2x1xf64>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<2x1xi32>, tensor<1x1xi32>, tensor<2x1xf64>) -> tensor<2x1xf64>
  return %0 : tensor<2x1xf64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @transpose_matmul(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.transpose_matmul %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x1xf64>)
  call @check0(%results#0) : (tensor<2x1xf64>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x1xf64>) {
  %wants = arith.constant dense<[[2.000000e+00], [0x41EFFFFFF7A00000]]> : tensor<2x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<2x1xf64>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x1xf64>
      %got_bits = arith.bitcast %got : f64 to i64
      %want_bits = arith.bitcast %want : f64 to i64
      %same = arith.cmpi eq, %got_bits, %want_bits : i64
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : f64
      }
    }
  }
  return
}
