// invalid-ir  linalg-fold-unit-extent-dims / DropUnitDims on linalg.generic
// offset 0 is out-of-bounds: 0 >= 0
//
// Dropping a unit dimension of an empty tensor makes a slice that the verifier
// rejects. A pass must turn valid IR into valid IR, or fail.
//
// passes: --linalg-fold-unit-extent-dims=use-rank-reducing-slices
// target: rewrite
// signature: invalid-ir DropUnitDims on linalg.*
// symptom: invalid-ir pad_operands
// symptom: invalid-ir pad_tiling_interface
// symptom: invalid-ir rewrite_in_destination_passing_style
// symptom: invalid-ir tile_using_for
// symptom: invalid-ir tile_pack
// symptom: invalid-ir tile_using_forall
// symptom: invalid-ir tile_unpack
// symptom: invalid-ir tile_softmax
// symptom: invalid-ir tile_reduction_using_forall
// symptom: invalid-ir lower_unpack
// symptom: invalid-ir one-shot-bufferize
// symptom: invalid-ir fuse_producers
// features: contraction elementwise input0-reduced-earlier input0-reduced-last input1-reduced-earlier linalg.pack linalg.softmax reduction scf.for scf.while tensor.concat tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices

func.func @kernel(%arg0: tensor<0x0x1xi32>) -> tensor<0x0xi32> {
  %0 = tensor.empty() : tensor<0x0xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1, 0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<0x0x1xi32>) outs(%0 : tensor<0x0xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<0x0xi32>
  return %1 : tensor<0x0xi32>
}

func.func @main() -> tensor<0x0xi32> {
  %cst = arith.constant dense<> : tensor<0x0x1xi32>
  %0 = call @kernel(%cst) : (tensor<0x0x1xi32>) -> tensor<0x0xi32>
  return %0 : tensor<0x0xi32>
}
