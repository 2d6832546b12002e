// invalid-ir  plant / PlantedPattern on arith.subi
// 'arith.subi' op operand #1 must be signless-integer-like, but got 'f32'
//
// passes: --plant=fault=invalid
// target: rewrite
// signature: invalid-ir PlantedPattern on arith.subi

// RUN: mlir-opt %s --load-pass-plugin=%plugins/Planted.so \
// RUN:   --pass-pipeline='builtin.module(plant{fault=invalid})'

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
  %0 = arith.subi %arg0, %arg1 : tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
