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

// CHECK-LABEL: @arrays_are_passed_on
// CHECK-NEXT: i1: 1
func.func @arrays_are_passed_on() -> i1 {
  %true = arith.constant true
  %m = ub.poison : memref<2xi32>
  %t = ub.poison : tensor<?x3xi32>
  %u = ub.poison : tensor<*xf32>
  %r:4 = scf.execute_region -> (i1, memref<2xi32>, tensor<?x3xi32>, tensor<*xf32>) {
    scf.yield %true, %m, %t, %u : i1, memref<2xi32>, tensor<?x3xi32>, tensor<*xf32>
  }
  return %r#0 : i1
}

// CHECK-LABEL: @memref_is_read: undefined: memref.load: uses a memref<i32> that is poison
func.func @memref_is_read() -> i32 {
  %m = ub.poison : memref<i32>
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}

// CHECK-LABEL: @size_is_asked: unsupported: tensor.dim: uses a tensor<?xi32> that is poison
func.func @size_is_asked() -> index {
  %c0 = arith.constant 0 : index
  %t = ub.poison : tensor<?xi32>
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  return %n : index
}

// CHECK-LABEL: @is_returned: undefined: an output is poison as a whole
func.func @is_returned() -> tensor<?xi32> {
  %t = ub.poison : tensor<?xi32>
  return %t : tensor<?xi32>
}
