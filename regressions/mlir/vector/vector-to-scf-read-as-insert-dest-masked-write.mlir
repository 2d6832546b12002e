// crash  convert-vector-to-scf / UnrollTransferWriteConversion on vector.transfer_write
// died of signal 11 (Segmentation fault)
//
// An unrolled read whose one use is a vector.insert is taken for the value that
// is inserted, though here it is the destination. A pass must not crash on
// valid IR. The write is blamed since it is first unrolled inside its
// vector.mask; the pass crashes without it too.
//
// passes: --convert-vector-to-scf='full-unroll lower-tensors'
// target: rewrite
// signature: crash UnrollTransferWriteConversion on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf='full-unroll lower-tensors'

func.func @kernel(%arg0: tensor<1x1x1x1xf32>, %arg1: vector<1x1x1xi32>, %arg2: vector<1x1x1xi1>, %arg3: vector<1x1x1xf32>) -> vector<1x1x1x1xf32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 0.000000e+00 : f32
  %0 = vector.transfer_read %arg0[%c0, %c0, %c0, %c0], %cst {in_bounds = [true, true, true, true]} : tensor<1x1x1x1xf32>, vector<1x1x1x1xf32>
  %1 = vector.insert %arg3, %0 [0] : vector<1x1x1xf32> into vector<1x1x1x1xf32>
  %alloc = memref.alloc() : memref<1x1x1xi32>
  vector.mask %arg2 { vector.transfer_write %arg1, %alloc[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x1x1xi32>, memref<1x1x1xi32> } : vector<1x1x1xi1>
  return %1 : vector<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %cst_0 = arith.constant dense<1> : vector<1x1x1xi32>
  %cst_1 = arith.constant dense<true> : vector<1x1x1xi1>
  %cst_2 = arith.constant dense<1.000000e+00> : vector<1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2) : (tensor<1x1x1x1xf32>, vector<1x1x1xi32>, vector<1x1x1xi1>, vector<1x1x1xf32>) -> vector<1x1x1x1xf32>
  %1 = vector.extract %0[0, 0, 0, 0] : f32 from vector<1x1x1x1xf32>
  %from_elements = tensor.from_elements %1 : tensor<1x1x1x1xf32>
  return %from_elements : tensor<1x1x1x1xf32>
}
