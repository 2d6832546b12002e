// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @bounds
// CHECK-NEXT: index: 4
func.func @bounds() -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %r = affine.for %i = max affine_map<() -> (0, 1)>()
      to min affine_map<()[n] -> (n + 2, 9)>()[%c3] step 2
      iter_args(%sum = %c0) -> index {
    %next = arith.addi %sum, %i : index
    affine.yield %next : index
  }
  return %r : index
}

// CHECK-LABEL: @if
// CHECK-NEXT: index: 2
func.func @if() -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = affine.if affine_set<(i) : (i - 1 >= 0, i mod 2 == 0)>(%c3) -> index {
    affine.yield %c1 : index
  } else {
    affine.yield %c2 : index
  }
  return %r : index
}

// CHECK-LABEL: @parallel
// CHECK-NEXT: i32: 21
// CHECK-NEXT: i32: 720
func.func @parallel() -> (i32, i32) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = memref.alloc() : memref<2x3xi32>
  bufferization.materialize_in_destination %t in writable %b
      : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
  %r0, %r1 = affine.parallel (%i, %j) = (0, 0) to (2, 3)
      reduce ("addi", "muli") -> (i32, i32) {
    %x = affine.load %b[%i, %j] : memref<2x3xi32>
    affine.yield %x, %x : i32, i32
  }
  return %r0, %r1 : i32, i32
}
