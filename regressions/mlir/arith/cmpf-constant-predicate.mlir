// crash  canonicalize / CmpFIntToFPConst on arith.cmpf
// died of signal 11 (Segmentation fault)
//
// The pattern for a compare of a converted integer with a constant crashes on
// the predicate `false`, which is valid.
//
// passes: --canonicalize
// target: rewrite
// signature: crash CmpFIntToFPConst on arith.cmpf

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: i1) -> tensor<1xi32> {
  %0 = tensor.empty() : tensor<1xi32>
  %cst = arith.constant 1.000000e+00 : f32
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<1xi32>) {
  ^bb0(%out: i32):
    %2 = arith.sitofp %arg0 : i1 to f32
    %3 = arith.cmpf false, %2, %cst : f32
    %4 = arith.extsi %3 : i1 to i32
    linalg.yield %4 : i32
  } -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %true = arith.constant true
  %0 = call @kernel(%true) : (i1) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
