// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @types
// CHECK-NEXT: i1: poison
// CHECK-NEXT: f32: poison
// CHECK-NEXT: tensor<2xindex>: poison poison
func.func @types() -> (i1, f32, tensor<2xindex>) {
  %a = ub.poison : i1
  %b = ub.poison : f32
  %c = ub.poison : tensor<2xindex>
  return %a, %b, %c : i1, f32, tensor<2xindex>
}

// CHECK-LABEL: @propagates
// CHECK-NEXT: i1: poison
func.func @propagates() -> i1 {
  %p = ub.poison : i32
  %f = arith.sitofp %p : i32 to f32
  %e = math.exp %f : f32
  %c = arith.cmpf oeq, %e, %e : f32
  return %c : i1
}

// CHECK-LABEL: @stays_in_its_element
// CHECK-NEXT: tensor<2xi32>: poison 4
func.func @stays_in_its_element() -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %p = ub.poison : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = tensor.insert %p into %t[%c0] : tensor<2xi32>
  %r = arith.addi %u, %t : tensor<2xi32>
  return %r : tensor<2xi32>
}
