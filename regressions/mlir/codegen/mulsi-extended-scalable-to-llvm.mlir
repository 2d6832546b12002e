// invalid-ir  convert-arith-to-llvm
// input and output vectors are of incompatible shape
//
// An `arith.mulsi_extended` of scalable vectors is extended to vectors of a
// fixed size. A pass must leave valid IR.
//
// target: cpu
// signature: invalid-ir convert-arith-to-llvm
// features: scalable scf.forall tensor.parallel_insert_slice vector.create_mask vector.mask vector.transfer_read vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm

func.func @kernel(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = ub.poison : f32
  %1 = vector.create_mask %c1 : vector<[1]xi1>
  %2 = vector.mask %1 { vector.transfer_read %arg1[%c0], %0 {in_bounds = [true]} : tensor<1xf32>, vector<[1]xf32> } : vector<[1]xi1> -> vector<[1]xf32>
  %3 = arith.fptosi %2 : vector<[1]xf32> to vector<[1]xi32>
  %cst = arith.constant dense<1> : vector<[1]xi32>
  %low, %high = arith.mulsi_extended %3, %cst : vector<[1]xi32>
  %4 = arith.sitofp %low : vector<[1]xi32> to vector<[1]xf32>
  %5 = vector.mask %1 { vector.transfer_write %4, %arg0[%c0] {in_bounds = [true]} : vector<[1]xf32>, tensor<1xf32> } : vector<[1]xi1> -> tensor<1xf32>
  return %5 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
