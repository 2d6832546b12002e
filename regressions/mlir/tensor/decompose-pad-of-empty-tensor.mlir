// invalid-ir  convert-tensor-to-linalg
// offset 0 is out-of-bounds: 1 >= 1
//
// A pad becomes an insert into a filled tensor. For an empty source at the end,
// that is a slice which the verifier rejects.
//
// passes: --convert-tensor-to-linalg
// target: rewrite
// signature: invalid-ir convert-tensor-to-linalg

// XFAIL: *
// RUN: mlir-opt %s --convert-tensor-to-linalg

func.func @kernel(%arg0: tensor<0xi32>) -> tensor<1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %padded = tensor.pad %arg0 low[1] high[0] {
  ^bb0(%arg1: index):
    tensor.yield %c1_i32 : i32
  } : tensor<0xi32> to tensor<1xi32>
  return %padded : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<> : tensor<0xi32>
  %0 = call @kernel(%cst) : (tensor<0xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
