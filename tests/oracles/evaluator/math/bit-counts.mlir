// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @ctlz
// CHECK-NEXT: tensor<5xi8>: 8 7 4 0 0
func.func @ctlz() -> tensor<5xi8> {
  %a = arith.constant dense<[0, 1, 12, -128, -1]> : tensor<5xi8>
  %r = math.ctlz %a : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @ctlz_i64
// CHECK-NEXT: tensor<3xi64>: 64 63 0
func.func @ctlz_i64() -> tensor<3xi64> {
  %a = arith.constant dense<[0, 1, -9223372036854775808]> : tensor<3xi64>
  %r = math.ctlz %a : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @ctlz_i1
// CHECK-NEXT: tensor<2xi1>: 1 0
func.func @ctlz_i1() -> tensor<2xi1> {
  %a = arith.constant dense<[false, true]> : tensor<2xi1>
  %r = math.ctlz %a : tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @cttz
// CHECK-NEXT: tensor<5xi8>: 8 0 2 7 0
func.func @cttz() -> tensor<5xi8> {
  %a = arith.constant dense<[0, 1, 12, -128, -1]> : tensor<5xi8>
  %r = math.cttz %a : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @cttz_i64
// CHECK-NEXT: tensor<3xi64>: 64 0 63
func.func @cttz_i64() -> tensor<3xi64> {
  %a = arith.constant dense<[0, 1, -9223372036854775808]> : tensor<3xi64>
  %r = math.cttz %a : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @cttz_i1
// CHECK-NEXT: tensor<2xi1>: 1 0
func.func @cttz_i1() -> tensor<2xi1> {
  %a = arith.constant dense<[false, true]> : tensor<2xi1>
  %r = math.cttz %a : tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @ctpop
// CHECK-NEXT: tensor<5xi8>: 0 1 2 1 8
func.func @ctpop() -> tensor<5xi8> {
  %a = arith.constant dense<[0, 1, 12, -128, -1]> : tensor<5xi8>
  %r = math.ctpop %a : tensor<5xi8>
  return %r : tensor<5xi8>
}

// CHECK-LABEL: @ctpop_i64
// CHECK-NEXT: tensor<3xi64>: 0 1 1
func.func @ctpop_i64() -> tensor<3xi64> {
  %a = arith.constant dense<[0, 1, -9223372036854775808]> : tensor<3xi64>
  %r = math.ctpop %a : tensor<3xi64>
  return %r : tensor<3xi64>
}

// CHECK-LABEL: @ctpop_i1
// CHECK-NEXT: tensor<2xi1>: 0 1
func.func @ctpop_i1() -> tensor<2xi1> {
  %a = arith.constant dense<[false, true]> : tensor<2xi1>
  %r = math.ctpop %a : tensor<2xi1>
  return %r : tensor<2xi1>
}
