// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @scalar
// CHECK-NEXT: vector<2xi32>: 9 9
func.func @scalar() -> vector<2xi32> {
  %nine = arith.constant 9 : i32
  %r = vector.broadcast %nine : i32 to vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @stretched
// CHECK-NEXT: vector<2x2x2xi32>: 1 1 2 2 1 1 2 2
func.func @stretched() -> vector<2x2x2xi32> {
  %v = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %r = vector.broadcast %v : vector<2x1xi32> to vector<2x2x2xi32>
  return %r : vector<2x2x2xi32>
}

// CHECK-LABEL: @step
// CHECK-NEXT: vector<3xindex>: 0 1 2
func.func @step() -> vector<3xindex> {
  %r = vector.step : vector<3xindex>
  return %r : vector<3xindex>
}
