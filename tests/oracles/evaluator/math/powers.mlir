// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ipowi
// CHECK-NEXT: tensor<5xi8>: 1 -27 0 -13 1
func.func @ipowi() -> tensor<5xi8> {
  %a = arith.constant dense<[0, -3, 2, 3, -1]> : tensor<5xi8>
  %n = arith.constant dense<[0, 3, 8, 5, 126]> : tensor<5xi8>
  %r = math.ipowi %a, %n : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @ipowi_negative
// CHECK-NEXT: tensor<5xi8>: 1 -1 1 0 0
func.func @ipowi_negative() -> tensor<5xi8> {
  %a = arith.constant dense<[1, -1, -1, 2, -3]> : tensor<5xi8>
  %n = arith.constant dense<[-3, -3, -2, -1, -1]> : tensor<5xi8>
  %r = math.ipowi %a, %n : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @fpowi_special
// CHECK-NEXT: tensor<5xf32>: inf -inf inf 1 -0
func.func @fpowi_special() -> tensor<5xf32> {
  %a = arith.constant dense<[0.0, -0.0, -0.0, 0x7FC00000, 0xFF800000]> : tensor<5xf32>
  %n = arith.constant dense<[-1, -3, -2, 0, -1]> : tensor<5xi32>
  %r = math.fpowi %a, %n : tensor<5xf32>, tensor<5xi32>
  return %r : tensor<5xf32>
}

// The second result is representable, but the intermediate 300 * 300 overflows.
// CHECK-LABEL: @fpowi_bounds
// CHECK-NEXT: tensor<2xf16>: [-27.{{[0-9]+}}, -26.9{{[0-9]+}}] unknown
func.func @fpowi_bounds() -> tensor<2xf16> {
  %a = arith.constant dense<[-3.0, 300.0]> : tensor<2xf16>
  %n = arith.constant dense<[3, -2]> : tensor<2xi32>
  %r = math.fpowi %a, %n : tensor<2xf16>, tensor<2xi32>
  return %r : tensor<2xf16>
}

// The bits of a NaN are unspecified, so the base may be zero.
// CHECK: @ipowi_unknown_base: inconclusive: {{.*}} a value that may differ between correct implementations
func.func @ipowi_unknown_base() -> (i32, i32) {
  %nan = arith.constant 0x7FC00000 : f32
  %sum = arith.addf %nan, %nan : f32
  %a = arith.bitcast %sum : f32 to i32
  %n = arith.constant -3 : i32
  %r = math.ipowi %a, %n : i32
  return %r, %n : i32, i32
}
