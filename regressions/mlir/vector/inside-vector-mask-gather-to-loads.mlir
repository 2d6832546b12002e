// invalid-ir  xegpu-vector-linearize / Gather1DToConditionalLoads on vector.gather
// 'vector.mask' op expects only one operation to mask
//
// A gather becomes conditional loads inside its `vector.mask`. A pass must
// leave valid IR.
//
// passes: --xegpu-vector-linearize
// target: rewrite
// signature: invalid-ir Gather1DToConditionalLoads on vector.gather

// XFAIL: *
// RUN: mlir-opt %s --xegpu-vector-linearize

memref.global "private" constant @input : memref<5xi32> = dense<[1, 2, 3, 4, 5]>

func.func @kernel(%arg0: vector<5xi1>, %arg1: memref<5xi32, strided<[1]>>, %arg2: vector<5x1x1x1xi32>, %arg3: vector<5xi1>) -> i32 {
  %cst = arith.constant dense<[1, 2, 3, 4, 4]> : vector<5xi8>
  %c0 = arith.constant 0 : index
  %0 = vector.shape_cast %arg2 : vector<5x1x1x1xi32> to vector<5xi32>
  %1 = vector.mask %arg0 { vector.gather %arg1[%c0] [%cst], %arg3, %0 : memref<5xi32, strided<[1]>>, vector<5xi8>, vector<5xi1>, vector<5xi32> into vector<5xi32> } : vector<5xi1> -> vector<5xi32>
  %2:5 = vector.to_elements %1 : vector<5xi32>
  return %2#0 : i32
}

func.func @main() -> (i32, memref<5xi32, strided<[1]>>) {
  %cst = arith.constant dense<[true, false, true, false, true]> : vector<5xi1>
  %alloc = memref.alloc() : memref<5xi32>
  %0 = memref.get_global @input : memref<5xi32>
  memref.copy %0, %alloc : memref<5xi32> to memref<5xi32>
  %cast = memref.cast %alloc : memref<5xi32> to memref<5xi32, strided<[1]>>
  %cst_0 = arith.constant dense<[[[[1]]], [[[2]]], [[[3]]], [[[4]]], [[[5]]]]> : vector<5x1x1x1xi32>
  %cst_1 = arith.constant dense<[true, false, true, false, true]> : vector<5xi1>
  %1 = call @kernel(%cst, %cast, %cst_0, %cst_1) : (vector<5xi1>, memref<5xi32, strided<[1]>>, vector<5x1x1x1xi32>, vector<5xi1>) -> i32
  return %1, %cast : i32, memref<5xi32, strided<[1]>>
}
