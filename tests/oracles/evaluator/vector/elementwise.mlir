// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @arith_and_math
// CHECK-NEXT: vector<2xi32>: 4 -6
// CHECK-NEXT: vector<2xf32>: 1.5 2
func.func @arith_and_math() -> (vector<2xi32>, vector<2xf32>) {
  %a = arith.constant dense<[2, -3]> : vector<2xi32>
  %f = arith.constant dense<[-1.5, 2.0]> : vector<2xf32>
  %r0 = arith.addi %a, %a : vector<2xi32>
  %r1 = math.absf %f : vector<2xf32>
  return %r0, %r1 : vector<2xi32>, vector<2xf32>
}

// CHECK-LABEL: @select
// CHECK-NEXT: vector<2xi32>: 2 poison
func.func @select() -> vector<2xi32> {
  %a = arith.constant dense<[2, 3]> : vector<2xi32>
  %m = arith.constant dense<[true, false]> : vector<2xi1>
  %p = ub.poison : vector<2xi32>
  %r = arith.select %m, %a, %p : vector<2xi1>, vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @fma
// CHECK-NEXT: vector<2xf32>: 6 12
func.func @fma() -> vector<2xf32> {
  %a = arith.constant dense<[2.0, 3.0]> : vector<2xf32>
  %r = vector.fma %a, %a, %a : vector<2xf32>
  return %r : vector<2xf32>
}
