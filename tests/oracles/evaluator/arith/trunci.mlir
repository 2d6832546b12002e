// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @drops_high_bits
// CHECK-NEXT: tensor<6xi8>: 127 -128 -1 0 -128 127
func.func @drops_high_bits() -> tensor<6xi8> {
  %a = arith.constant dense<[127, 128, 255, 256, -128, -129]> : tensor<6xi64>
  %r = arith.trunci %a : tensor<6xi64> to tensor<6xi8>
  return %r : tensor<6xi8>
}

// CHECK-LABEL: @i1
// CHECK-NEXT: tensor<3xi1>: 0 1 1
func.func @i1() -> tensor<3xi1> {
  %a = arith.constant dense<[2, 3, -1]> : tensor<3xi8>
  %r = arith.trunci %a : tensor<3xi8> to tensor<3xi1>
  return %r : tensor<3xi1>
}

// CHECK-LABEL: @nsw
// CHECK-NEXT: tensor<6xi8>: 127 poison poison poison -128 poison
func.func @nsw() -> tensor<6xi8> {
  %a = arith.constant dense<[127, 128, 255, 256, -128, -129]> : tensor<6xi64>
  %r = arith.trunci %a overflow<nsw> : tensor<6xi64> to tensor<6xi8>
  return %r : tensor<6xi8>
}

// CHECK-LABEL: @nuw
// CHECK-NEXT: tensor<6xi8>: 127 -128 -1 poison poison poison
func.func @nuw() -> tensor<6xi8> {
  %a = arith.constant dense<[127, 128, 255, 256, -128, -129]> : tensor<6xi64>
  %r = arith.trunci %a overflow<nuw> : tensor<6xi64> to tensor<6xi8>
  return %r : tensor<6xi8>
}

// CHECK-LABEL: @nsw_i1
// CHECK-NEXT: tensor<3xi1>: 0 poison 1
func.func @nsw_i1() -> tensor<3xi1> {
  %a = arith.constant dense<[0, 1, -1]> : tensor<3xi8>
  %r = arith.trunci %a overflow<nsw> : tensor<3xi8> to tensor<3xi1>
  return %r : tensor<3xi1>
}
