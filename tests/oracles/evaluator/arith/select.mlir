// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @elementwise
// CHECK-NEXT: tensor<3xf32>: 1 5 -0
func.func @elementwise() -> tensor<3xf32> {
  %c = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %a = arith.constant dense<[1.0, 2.0, -0.0]> : tensor<3xf32>
  %b = arith.constant dense<[4.0, 5.0, 0.0]> : tensor<3xf32>
  %r = arith.select %c, %a, %b : tensor<3xi1>, tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @whole_tensor
// CHECK-NEXT: tensor<?xi32> of sizes [3]: 2 2 2
func.func @whole_tensor() -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %false = arith.constant false
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = tensor.splat %one[%c3] : tensor<?xi32>
  %b = tensor.splat %two[%c3] : tensor<?xi32>
  %r = arith.select %false, %a, %b : tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @poison_operand
// CHECK-NEXT: tensor<2xi32>: 1 poison
func.func @poison_operand() -> tensor<2xi32> {
  %c = arith.constant dense<[true, false]> : tensor<2xi1>
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %p = ub.poison : tensor<2xi32>
  %r = arith.select %c, %a, %p : tensor<2xi1>, tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @poison_condition
// CHECK-NEXT: i32: poison
// CHECK-NEXT: tensor<2xi32>: poison poison
func.func @poison_condition() -> (i32, tensor<2xi32>) {
  %p = ub.poison : i1
  %a = arith.constant 1 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %r = arith.select %p, %a, %a : i32
  %s = arith.select %p, %t, %t : tensor<2xi32>
  return %r, %s : i32, tensor<2xi32>
}

// CHECK-LABEL: @memref_aliases
// CHECK-NEXT: memref<i32>: uninitialised
// CHECK-NEXT: memref<i32>: 7
func.func @memref_aliases() -> (memref<i32>, memref<i32>) {
  %false = arith.constant false
  %v = arith.constant 7 : i32
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %r = arith.select %false, %a, %b : memref<i32>
  memref.store %v, %r[] : memref<i32>
  return %a, %b : memref<i32>, memref<i32>
}
