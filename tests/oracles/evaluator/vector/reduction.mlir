// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @kinds
// CHECK-NEXT: i32: 11
// CHECK-NEXT: i32: -3
// CHECK-NEXT: i32: 2
func.func @kinds() -> (i32, i32, i32) {
  %nine = arith.constant 9 : i32
  %v = arith.constant dense<[2, -3, 3]> : vector<3xi32>
  %r0 = vector.reduction <add>, %v, %nine : vector<3xi32> into i32
  %r1 = vector.reduction <minsi>, %v : vector<3xi32> into i32
  %r2 = vector.reduction <minui>, %v : vector<3xi32> into i32
  return %r0, %r1, %r2 : i32, i32, i32
}

// The 1 is lost in one order, and not in another.
// CHECK-LABEL: @any_order
// CHECK-NEXT: f32: [{{.+}}, {{.+}}]
func.func @any_order() -> f32 {
  %v = arith.constant dense<[1.0e8, 1.0, -1.0e8]> : vector<3xf32>
  %r = vector.reduction <add>, %v : vector<3xf32> into f32
  return %r : f32
}

// CHECK-LABEL: @multi
// CHECK-NEXT: vector<3xi32>: 8 20 36
// CHECK-NEXT: i32: 30
func.func @multi() -> (vector<3xi32>, i32) {
  %nine = arith.constant 9 : i32
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %acc = arith.constant dense<2> : vector<3xi32>
  %r0 = vector.multi_reduction <mul>, %v, %acc [0]
      : vector<2x3xi32> to vector<3xi32>
  %r1 = vector.multi_reduction <add>, %v, %nine [0, 1] : vector<2x3xi32> to i32
  return %r0, %r1 : vector<3xi32>, i32
}

// CHECK-LABEL: @scan
// CHECK-NEXT: vector<2x3xi32>: 1 3 6 4 9 15
// CHECK-NEXT: vector<2x3xi32>: 10 11 13 10 14 19
// CHECK-NEXT: vector<2xi32>: 13 19
func.func @scan() -> (vector<2x3xi32>, vector<2x3xi32>, vector<2xi32>) {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %init = arith.constant dense<10> : vector<2xi32>
  %r0, %last = vector.scan <add>, %v, %init
      {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %r1, %r2 = vector.scan <add>, %v, %init
      {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  return %r0, %r1, %r2 : vector<2x3xi32>, vector<2x3xi32>, vector<2xi32>
}

// CHECK-LABEL: @no_dimensions
// CHECK-NEXT: vector<2xi32>: 1 2
func.func @no_dimensions() -> vector<2xi32> {
  %v = arith.constant dense<[1, 2]> : vector<2xi32>
  %acc = arith.constant dense<10> : vector<2xi32>
  %r = vector.multi_reduction <add>, %v, %acc []
      : vector<2xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
