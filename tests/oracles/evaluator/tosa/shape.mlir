// RUN: misfold eval %s | FileCheck %s

!pair = !tosa.shape<2>

// CHECK-LABEL: @elementwise
// CHECK-NEXT: : 13 11{{$}}
// CHECK-NEXT: : 5 5{{$}}
// CHECK-NEXT: : 36 24{{$}}
// CHECK-NEXT: : 9 8{{$}}
// CHECK-NEXT: : 4 3{{$}}
// CHECK-NEXT: : 2 2{{$}}
// CHECK-NEXT: : 3 3{{$}}
// CHECK-NEXT: : 1 2{{$}}
// CHECK-NEXT: : 512 256{{$}}
// CHECK-NEXT: : 3 3{{$}}
// CHECK-NEXT: : 4 3{{$}}
func.func @elementwise() -> (!pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair) {
  %a = tosa.const_shape {values = dense<[9, 8]> : tensor<2xindex>} : () -> !pair
  %b = tosa.const_shape {values = dense<[4, 3]> : tensor<2xindex>} : () -> !pair
  %add = tosa.add_shape %a, %b : (!pair, !pair) -> !pair
  %sub = tosa.sub_shape %a, %b : (!pair, !pair) -> !pair
  %mul = tosa.mul_shape %a, %b : (!pair, !pair) -> !pair
  %max = tosa.max_shape %a, %b : (!pair, !pair) -> !pair
  %min = tosa.min_shape %a, %b : (!pair, !pair) -> !pair
  %div_floor = tosa.div_floor_shape %a, %b : (!pair, !pair) -> !pair
  %div_ceil = tosa.div_ceil_shape %a, %b : (!pair, !pair) -> !pair
  %mod = tosa.mod_shape %a, %b : (!pair, !pair) -> !pair
  %exp2 = tosa.exp2_shape %a : (!pair) -> !pair
  %log2_floor = tosa.log2_floor_shape %a : (!pair) -> !pair
  %log2_ceil = tosa.log2_ceil_shape %a : (!pair) -> !pair
  return %add, %sub, %mul, %max, %min, %div_floor, %div_ceil, %mod, %exp2, %log2_floor, %log2_ceil
      : !pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair, !pair
}

// CHECK-LABEL: @pieces
// CHECK-NEXT: : 8 5{{$}}
func.func @pieces() -> !pair {
  %a = tosa.const_shape {values = dense<[9, 8]> : tensor<2xindex>} : () -> !pair
  %x = "tosa.const"() {values = dense<0> : tensor<1x5xi32>} : () -> tensor<1x5xi32>
  %one = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %two = "tosa.const"() {values = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %size = tosa.dim %x {axis = 1 : i32} : (tensor<1x5xi32>) -> !tosa.shape<1>
  %all = tosa.concat_shape %a, %size : (!pair, !tosa.shape<1>) -> !tosa.shape<3>
  %r = tosa.slice_shape %all, %one, %two : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !pair
  return %r : !pair
}

// CHECK-LABEL: @by_zero: undefined: tosa.mod_shape:
func.func @by_zero() -> !pair {
  %a = tosa.const_shape {values = dense<[9, 0]> : tensor<2xindex>} : () -> !pair
  %r = tosa.mod_shape %a, %a : (!pair, !pair) -> !pair
  return %r : !pair
}
