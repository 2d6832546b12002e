// invalid-ir  canonicalize / FoldContiguousGather on vector.gather
// 'vector.mask' op expects a MaskableOpInterface within the mask region
//
// A gather inside a vector.mask is replaced by a masked load. The region of a
// vector.mask may hold only the one maskable op, and a pattern must leave valid
// IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir FoldContiguousGather on vector.gather

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: vector<1xi1>, %arg1: vector<1xi32>) -> vector<1xi32> {
  %alloc = memref.alloc() : memref<1xi32>
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<0> : vector<1xindex>
  %0 = vector.mask %arg0 { vector.gather %alloc[%c0] [%cst], %arg0, %arg1 : memref<1xi32>, vector<1xindex>, vector<1xi1>, vector<1xi32> into vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  return %0 : vector<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<true> : vector<1xi1>
  %cst_0 = arith.constant dense<1> : vector<1xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<1xi1>, vector<1xi32>) -> vector<1xi32>
  %1 = vector.extract %0[0] : i32 from vector<1xi32>
  %from_elements = tensor.from_elements %1 : tensor<1xi32>
  return %from_elements : tensor<1xi32>
}
