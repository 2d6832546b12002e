// wrong-result  canonicalize / fold on tensor.collapse_shape
// result 0 is 1x0xi32, expected 2x0xi32
//
// The result has the sizes that the expansion gave it. A collapse of an
// expansion folds to its source, though an empty tensor has got another dynamic
// size on the way.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on tensor.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<?x0xi32>) -> tensor<?x0xi32> {
  %expanded = tensor.expand_shape %arg0 [[0], [1, 2]] output_shape [1, 2, 0] : tensor<?x0xi32> into tensor<?x2x0xi32>
  %collapsed = tensor.collapse_shape %expanded [[0, 1], [2]] : tensor<?x2x0xi32> into tensor<?x0xi32>
  return %collapsed : tensor<?x0xi32>
}

func.func @main() -> tensor<?x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %cast = tensor.cast %cst : tensor<1x0xi32> to tensor<?x0xi32>
  %0 = call @kernel(%cast) : (tensor<?x0xi32>) -> tensor<?x0xi32>
  return %0 : tensor<?x0xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x0xi32>)
  call @check0(%results#0) : (tensor<?x0xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x0xi32>) {
  %wants = arith.constant dense<> : tensor<2x0xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x0xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 0 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<?x0xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x0xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
