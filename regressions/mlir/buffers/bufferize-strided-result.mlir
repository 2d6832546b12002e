// wrong-result  one-shot-bufferize on memref.cast
// introduces undefined behaviour: memref.cast: a memref<?x?xi32> has the strides [2, 1] and the offset 0
//
// A view of every other row is returned through a cast to the identity layout,
// and not through a copy. That layout is contiguous, so the caller's copy of it
// is a memcpy and reads the wrong rows.
//
// target: cpu
// signature: wrong-result one-shot-bufferize on memref.cast

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --expand-strided-metadata --lower-affine --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

func.func @kernel(%arg0: tensor<3x1xi32>) -> tensor<?x?xi32> {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.extract_slice %arg0[0, 0] [%c2, %c1] [2, 1] : tensor<3x1xi32> to tensor<?x?xi32>
  return %rows : tensor<?x?xi32>
}

func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %cst = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %rows = call @kernel(%cst) : (tensor<3x1xi32>) -> tensor<?x?xi32>
  %copy = tensor.insert %zero into %rows[%c0, %c0] : tensor<?x?xi32>
  %first = tensor.extract %rows[%c0, %c0] : tensor<?x?xi32>
  %second = tensor.extract %copy[%c1, %c0] : tensor<?x?xi32>
  return %first, %second : i32, i32
}

// CHECK: 1
// CHECK-NEXT: 3
func.func @test() {
  %results:2 = call @main() : () -> (i32, i32)
  vector.print %results#0 : i32
  vector.print %results#1 : i32
  return
}
