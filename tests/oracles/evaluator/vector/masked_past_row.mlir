// RUN: misfold check %s --target=rewrite --passes=--canonicalize | FileCheck %s

// These become a masked load and a masked store that run past their row.
// CHECK: pass
func.func @main() -> (vector<3xi32>, memref<3x1xi32>) {
  %c0 = arith.constant 0 : index
  %offsets = arith.constant dense<[0, 1, 2]> : vector<3xindex>
  %mask = arith.constant dense<[true, true, false]> : vector<3xi1>
  %values = arith.constant dense<[4, 5, 6]> : vector<3xi32>
  %others = arith.constant dense<9> : vector<3xi32>
  %one = arith.constant 1 : i32
  %buffer = memref.alloc() : memref<3x1xi32>
  linalg.fill ins(%one : i32) outs(%buffer : memref<3x1xi32>)
  vector.scatter %buffer[%c0, %c0] [%offsets], %mask, %values : memref<3x1xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32>
  %r = vector.gather %buffer[%c0, %c0] [%offsets], %mask, %others : memref<3x1xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  return %r, %buffer : vector<3xi32>, memref<3x1xi32>
}
