// wrong-result  canonicalize / PadSliceOptimization on tosa.slice
// result 0 differs in 2 of 2 elements, first at [0, 0]: expected 2, got 1
//
// A size of -1 means the rest of the dimension, to the verifier, shape
// inference and the lowering. The pattern takes it for a number.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result PadSliceOptimization on tosa.slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1x2xi8>) -> tensor<1x2xi8> {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.const_shape  {values = dense<[0, 0, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %2 = tosa.pad %arg0, %1, %0 : (tensor<1x2xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<1x3xi8>
  %3 = tosa.const_shape  {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.const_shape  {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %5 = tosa.slice %2, %3, %4 : (tensor<1x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi8>
  return %5 : tensor<1x2xi8>
}

func.func @main() -> tensor<1x2xi8> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %0 = call @kernel(%cst) : (tensor<1x2xi8>) -> tensor<1x2xi8>
  return %0 : tensor<1x2xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2xi8>)
  call @check0(%results#0) : (tensor<1x2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2xi8>) {
  %wants = arith.constant dense<[[2, 1]]> : tensor<1x2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x2xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi8>
      %same = arith.cmpi eq, %got, %want : i8
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i8
      }
    }
  }
  return
}
