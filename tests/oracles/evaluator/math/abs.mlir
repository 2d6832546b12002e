// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @absf
// CHECK-NEXT: tensor<5xf32>: 1.5 2 0 inf nan
func.func @absf() -> tensor<5xf32> {
  %a = arith.constant dense<[-1.5, 2.0, -0.0, 0xFF800000, 0x7FC00000]> : tensor<5xf32>
  %r = math.absf %a : tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: @absi
// CHECK-NEXT: tensor<4xi8>: 5 5 0 127
func.func @absi() -> tensor<4xi8> {
  %a = arith.constant dense<[-5, 5, 0, -127]> : tensor<4xi8>
  %r = math.absi %a : tensor<4xi8>
  return %r : tensor<4xi8>
}

// The op's definition does not make the minimum integer poison, so it wraps.
// CHECK-LABEL: @absi_minimum
// CHECK-NEXT: i64: -9223372036854775808
func.func @absi_minimum() -> i64 {
  %a = arith.constant -9223372036854775808 : i64
  %r = math.absi %a : i64
  return %r : i64
}
