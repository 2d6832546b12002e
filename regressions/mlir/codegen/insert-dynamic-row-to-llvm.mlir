// crash  convert-vector-to-llvm / VectorInsertOpConversion on vector.insert
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// An insert at a dynamic position that is not in the last dimension has no
// lowering. The pattern must decline it, and crashes instead.
//
// target: cpu
// signature: crash VectorInsertOpConversion on vector.insert

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm

func.func @kernel(%arg0: tensor<1x1x1x1xi32>, %arg1: index, %arg2: vector<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<1> : vector<1x1xi32>
  %0 = vector.insert %cst, %arg2 [0, %arg1] : vector<1x1xi32> into vector<1x1x1x1xi32>
  %c0 = arith.constant 0 : index
  %1 = vector.transfer_write %0, %arg0[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x1x1xi32>, tensor<1x1x1x1xi32>
  return %1 : tensor<1x1x1x1xi32>
}

func.func @main() -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %c1 = arith.constant 1 : index
  %cst_0 = arith.constant dense<1> : vector<1x1x1x1xi32>
  %0 = call @kernel(%cst, %c1, %cst_0) : (tensor<1x1x1x1xi32>, index, vector<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}
