// RUN: misfold eval %s | FileCheck %s --match-full-lines

// Each predicate is tested on less, equal and greater operands, and on two
// pairs whose signed and unsigned orders differ.

// CHECK-LABEL: @eq
// CHECK-NEXT: tensor<5xi1>: 0 1 0 0 0
func.func @eq() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi eq, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @ne
// CHECK-NEXT: tensor<5xi1>: 1 0 1 1 1
func.func @ne() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi ne, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @slt
// CHECK-NEXT: tensor<5xi1>: 1 0 0 1 0
func.func @slt() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi slt, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @sle
// CHECK-NEXT: tensor<5xi1>: 1 1 0 1 0
func.func @sle() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi sle, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @sgt
// CHECK-NEXT: tensor<5xi1>: 0 0 1 0 1
func.func @sgt() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi sgt, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @sge
// CHECK-NEXT: tensor<5xi1>: 0 1 1 0 1
func.func @sge() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi sge, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @ult
// CHECK-NEXT: tensor<5xi1>: 1 0 0 0 1
func.func @ult() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi ult, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @ule
// CHECK-NEXT: tensor<5xi1>: 1 1 0 0 1
func.func @ule() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi ule, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @ugt
// CHECK-NEXT: tensor<5xi1>: 0 0 1 1 0
func.func @ugt() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi ugt, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @uge
// CHECK-NEXT: tensor<5xi1>: 0 1 1 1 0
func.func @uge() -> tensor<5xi1> {
  %a = arith.constant dense<[1, 2, 3, -1, 127]> : tensor<5xi8>
  %b = arith.constant dense<[2, 2, 2, 1, -128]> : tensor<5xi8>
  %r = arith.cmpi uge, %a, %b : tensor<5xi8>
  return %r : tensor<5xi1>
}

// CHECK-LABEL: @i1_slt
// CHECK-NEXT: i1: 1
func.func @i1_slt() -> i1 {
  %a = arith.constant true
  %b = arith.constant false
  %r = arith.cmpi slt, %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @i1_ult
// CHECK-NEXT: i1: 0
func.func @i1_ult() -> i1 {
  %a = arith.constant true
  %b = arith.constant false
  %r = arith.cmpi ult, %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: @i64_slt
// CHECK-NEXT: i1: 1
func.func @i64_slt() -> i1 {
  %a = arith.constant -9223372036854775808 : i64
  %b = arith.constant 9223372036854775807 : i64
  %r = arith.cmpi slt, %a, %b : i64
  return %r : i1
}

// CHECK-LABEL: @i64_ult
// CHECK-NEXT: i1: 0
func.func @i64_ult() -> i1 {
  %a = arith.constant -9223372036854775808 : i64
  %b = arith.constant 9223372036854775807 : i64
  %r = arith.cmpi ult, %a, %b : i64
  return %r : i1
}
