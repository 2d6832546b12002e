// crash  arith-int-range-narrowing
// died of signal 11 (Segmentation fault)
//
// Integer range analysis crashes on a constant with no elements, which is valid
// IR.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32
// target: rewrite
// signature: crash arith-int-range-narrowing
// features: elementwise input0-reduced-earlier reduction

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --arith-int-range-narrowing=int-bitwidths-supported=8,16,32

func.func @kernel(%arg0: tensor<1x0xi32>) -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = arith.divsi %arg0, %cst : tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}

func.func @main() -> tensor<1x0xi32> {
  %cst = arith.constant dense<> : tensor<1x0xi32>
  %0 = call @kernel(%cst) : (tensor<1x0xi32>) -> tensor<1x0xi32>
  return %0 : tensor<1x0xi32>
}
