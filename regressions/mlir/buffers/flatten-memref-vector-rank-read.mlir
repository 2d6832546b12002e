// invalid-ir  flatten-memref / MemRefRewritePattern on vector.transfer_read
// 'vector.transfer_write' op requires a permutation_map with result dims of the same rank as the vector type
//
// The buffer of a transfer becomes one-dimensional, while its vector keeps its
// rank. A pass must decline, or leave valid IR.
//
// passes: --one-shot-bufferize --flatten-memref
// target: rewrite
// signature: invalid-ir MemRefRewritePattern on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --flatten-memref

func.func @kernel(%arg0: index, %arg1: tensor<1x1x1xi32>, %arg2: tensor<1x1x1xi8>, %arg3: i1, %arg4: vector<1x1x1xi8>) -> i1 {
  %true = arith.constant true
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %0:2 = scf.index_switch %arg0 -> i1, i1 
  case 0 {
    %false = arith.constant false
    scf.yield %false, %true : i1, i1
  }
  default {
    %c0_0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg1[%c0, %c0, %c0], %c0_i32 {in_bounds = [true, true, true]} : tensor<1x1x1xi32>, vector<1x1x1xi32>
    %cst = arith.constant dense<0> : vector<1x1x1xi32>
    %2 = arith.cmpi ne, %1, %cst : vector<1x1x1xi32>
    %3 = vector.transfer_write %arg4, %arg2[%c0_0, %c0, %c0], %2 {in_bounds = [true, true, true]} : vector<1x1x1xi8>, tensor<1x1x1xi8>
    %extracted = tensor.extract %3[%c0, %c0, %c0] : tensor<1x1x1xi8>
    %4 = arith.trunci %extracted : i8 to i1
    scf.yield %arg3, %4 : i1, i1
  }
  return %0#0 : i1
}

func.func @main() -> i1 {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1x1xi8>
  %true = arith.constant true
  %cst_1 = arith.constant dense<1> : vector<1x1x1xi8>
  %0 = call @kernel(%c1, %cst, %cst_0, %true, %cst_1) : (index, tensor<1x1x1xi32>, tensor<1x1x1xi8>, i1, vector<1x1x1xi8>) -> i1
  return %0 : i1
}
