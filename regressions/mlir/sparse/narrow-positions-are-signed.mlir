// wrong-result  sparsification-and-bufferization on memref.load
// introduces undefined behaviour: memref.load: [-129] is out of the bounds [128]
//
// Positions and coordinates are unsigned. A position of 8 bits is extended as a
// signed number, so one above 127 becomes negative.
//
// passes: --sparsification-and-bufferization
// target: rewrite
// signature: wrong-result sparsification-and-bufferization on memref.load

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @crd() -> tensor<135xi32> {
  %cst = arith.constant dense<3> : tensor<135xi32>
  %0 = sparse_tensor.convert %cst : tensor<135xi32> to tensor<135xi32, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), posWidth = 8, crdWidth = 8 }>>
  %1 = sparse_tensor.convert %0 : tensor<135xi32, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), posWidth = 8, crdWidth = 8 }>> to tensor<135xi32>
  return %1 : tensor<135xi32>
}

func.func @main() -> tensor<135xi32> {
  %0 = call @crd() : () -> tensor<135xi32>
  return %0 : tensor<135xi32>
}
