// invalid-ir  canonicalize / MaskedLoadFolder on vector.maskedload
// 'vector.load' op most minor memref dim must have unit stride
//
// A contiguous gather becomes a masked load, and that a vector.load, though the
// last stride of the buffer is not known to be 1. The verifier of vector.load
// demands that, and a pattern must leave valid IR.
//
// passes: --one-shot-bufferize --canonicalize
// target: rewrite
// signature: invalid-ir MaskedLoadFolder on vector.maskedload

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --canonicalize

func.func @kernel(%arg0: tensor<1x1x3xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[0, 1]> : vector<2xindex>
  %cst_0 = arith.constant dense<true> : vector<2xi1>
  %cst_1 = arith.constant dense<[1, 2]> : vector<2xi32>
  %0 = vector.gather %arg0[%c0, %c0, %c1] [%cst], %cst_0, %cst_1 : tensor<1x1x3xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %1 = tensor.empty() : tensor<2xi32>
  %2 = vector.transfer_write %0, %1[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %2 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[[[1, 2, 3]]]> : tensor<1x1x3xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x3xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
