// invalid-ir  canonicalize / unnamed pattern on linalg.unpack
// expected 'tensor<0x2x1xi32>' for the packed domain value, got 'tensor<1x2x1xi32>'
//
// A slice is folded into an unpack although it cuts a dimension that is not
// tiled. A pass must turn valid IR into valid IR, or fail.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir unnamed pattern on linalg.unpack in canonicalize
// symptom: invalid-ir unnamed pattern on linalg.unpack in inline
// symptom: invalid-ir unnamed pattern on linalg.unpack in transform-interpreter
// symptom: invalid-ir unnamed pattern on linalg.unpack in remove-dead-values

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x2x1xi32>) -> tensor<0x2xi32> {
  %0 = tensor.empty() : tensor<1x2xi32>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [1] inner_tiles = [1] into %0 : tensor<1x2x1xi32> -> tensor<1x2xi32>
  %extracted_slice = tensor.extract_slice %unpack[0, 0] [0, 2] [1, 1] : tensor<1x2xi32> to tensor<0x2xi32>
  return %extracted_slice : tensor<0x2xi32>
}

func.func @main() -> tensor<0x2xi32> {
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x2x1xi32>) -> tensor<0x2xi32>
  return %0 : tensor<0x2xi32>
}
