// wrong-result  transform-interpreter / convert_conv2d_to_img2col
// result 0 differs in 1 of 1 elements, first at [0, 0, 0, 0]: expected 1, got 0
//
// A convolution of `i1` adds with `or`, as its region says. The matrix product
// that replaces it adds with `addi`, so that 1 + 1 is 0.
//
// passes: --transform-interpreter=entry-point=convert_conv2d_to_img2col
// target: rewrite
// signature: wrong-result convert_conv2d_to_img2col

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=convert_conv2d_to_img2col \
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

func.func @kernel(%arg0: tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xi1> {
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg0 : tensor<1x1x1x1xi1>, tensor<1x1x1x1xi1>) outs(%arg0 : tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xi1>
  return %0 : tensor<1x1x1x1xi1>
}

func.func @main() -> tensor<1x1x1x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1x1x1xi1>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xi1>
  return %0 : tensor<1x1x1x1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @convert_conv2d_to_img2col(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:2 = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1x1xi1>)
  call @check0(%results#0) : (tensor<1x1x1x1xi1>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1x1xi1>) {
  %wants = arith.constant dense<true> : tensor<1x1x1x1xi1>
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
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xi1>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xi1>
          %same = arith.cmpi eq, %got, %want : i1
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i1
          }
        }
      }
    }
  }
  return
}
