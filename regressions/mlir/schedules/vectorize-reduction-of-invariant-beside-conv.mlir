// wrong-result  transform-interpreter / vectorize_conv
// result 0 differs in 1 of 1 elements, first at [0, 0, 0, 0]: expected 3, got 2
//
// A reduction combines its term once in each iteration, even if the term is the
// same in all. A term from outside the op is not broadcast to the loops, and so
// is added only once. The convolution beside it is vectorized correctly.
//
// passes: --transform-interpreter=entry-point=vectorize_conv
// target: rewrite
// signature: wrong-result vectorize_conv

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_conv \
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

func.func @kernel(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<2x1x1xf16>) -> (tensor<1x1x1x1xi32>, tensor<2x1x1xf16>) {
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf16>
  %0 = tensor.empty() : tensor<1x1x2x1xi8>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d4, d5, d6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%0 : tensor<1x1x2x1xi8>) outs(%arg0 : tensor<1x1x1x1xi32>) {
  ^bb0(%in: i8, %out: i32):
    %3 = arith.addi %out, %c1_i32 : i32
    linalg.yield %3 : i32
  } -> tensor<1x1x1x1xi32>
  %2 = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%arg1, %cst : tensor<2x1x1xf16>, tensor<1x1x1xf16>) outs(%arg1 : tensor<2x1x1xf16>) -> tensor<2x1x1xf16>
  return %1, %2 : tensor<1x1x1x1xi32>, tensor<2x1x1xf16>
}

func.func @main() -> (tensor<1x1x1x1xi32>, tensor<2x1x1xf16>) {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %cst_0 = arith.constant dense<[[[1.000000e+00]], [[2.000000e+00]]]> : tensor<2x1x1xf16>
  %0:2 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1xi32>, tensor<2x1x1xf16>) -> (tensor<1x1x1x1xi32>, tensor<2x1x1xf16>)
  return %0#0, %0#1 : tensor<1x1x1x1xi32>, tensor<2x1x1xf16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_conv(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1x1x1x1xi32>, tensor<2x1x1xf16>)
  call @check0(%results#0) : (tensor<1x1x1x1xi32>) -> ()
  call @check1(%results#1) : (tensor<2x1x1xf16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1x1xi32>) {
  %wants = arith.constant dense<3> : tensor<1x1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}

func.func @check1(%result: tensor<2x1x1xf16>) {
  %wants = arith.constant dense<[[[2.000000e+00]], [[4.000000e+00]]]> : tensor<2x1x1xf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x1x1xf16>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x1xf16>
        %got_bits = arith.bitcast %got : f16 to i16
        %want_bits = arith.bitcast %want : f16 to i16
        %same = arith.cmpi eq, %got_bits, %want_bits : i16
        scf.if %same {} else {
          vector.print str "mismatch in result 1 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : f16
        }
      }
    }
  }
  return
}
