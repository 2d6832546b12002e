// invalid-ir  convert-vector-to-scf / TransferOpConversion on vector.transfer_read
// 'vector.transfer_read' op inferred mask type ('vector<1x1xi1>') and mask operand type ('vector<2x1xi1>') don't match
//
// The mask is unpacked along the dimensions of the vector. It is defined to
// have those of the memory, before any permutation.
//
// passes: --convert-vector-to-scf=target-rank=2
// target: rewrite
// signature: invalid-ir TransferOpConversion on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --convert-vector-to-scf=target-rank=2

func.func @kernel(%arg0: vector<1x1x2x1xi1>) -> tensor<2x1x1x1xi32> {
  %alloc = memref.alloc() : memref<2x2x2x2x1xi32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.transfer_read %alloc[%c1, %c0, %c0, %c0, %c0], %c1_i32, %arg0 {in_bounds = [true, true, true, true], permutation_map = affine_map<(d0, d1, d2, d3, d4) -> (d3, d2, d0, d4)>} : memref<2x2x2x2x1xi32>, vector<2x1x1x1xi32>
  %1 = tensor.empty() : tensor<2x1x1x1xi32>
  %2 = vector.transfer_write %0, %1[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<2x1x1x1xi32>, tensor<2x1x1x1xi32>
  return %2 : tensor<2x1x1x1xi32>
}

func.func @main() -> tensor<2x1x1x1xi32> {
  %cst = arith.constant dense<[[[[true], [false]]]]> : vector<1x1x2x1xi1>
  %0 = call @kernel(%cst) : (vector<1x1x2x1xi1>) -> tensor<2x1x1x1xi32>
  return %0 : tensor<2x1x1x1xi32>
}
