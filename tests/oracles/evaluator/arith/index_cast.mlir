// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @sign_extends
// CHECK-NEXT: tensor<2xindex>: 5 -1
func.func @sign_extends() -> tensor<2xindex> {
  %a = arith.constant dense<[5, -1]> : tensor<2xi8>
  %r = arith.index_cast %a : tensor<2xi8> to tensor<2xindex>
  return %r : tensor<2xindex>
}

// CHECK-LABEL: @from_i1
// CHECK-NEXT: index: -1
func.func @from_i1() -> index {
  %a = arith.constant true
  %r = arith.index_cast %a : i1 to index
  return %r : index
}

// CHECK-LABEL: @truncates
// CHECK-NEXT: tensor<3xi8>: 1 -1 -128
func.func @truncates() -> tensor<3xi8> {
  %a = arith.constant dense<[257, -1, 128]> : tensor<3xindex>
  %r = arith.index_cast %a : tensor<3xindex> to tensor<3xi8>
  return %r : tensor<3xi8>
}

// CHECK-LABEL: @ui_zero_extends
// CHECK-NEXT: tensor<2xindex>: 5 4294967295
func.func @ui_zero_extends() -> tensor<2xindex> {
  %a = arith.constant dense<[5, -1]> : tensor<2xi32>
  %r = arith.index_castui %a : tensor<2xi32> to tensor<2xindex>
  return %r : tensor<2xindex>
}

// CHECK-LABEL: @ui_from_i1
// CHECK-NEXT: index: 1
func.func @ui_from_i1() -> index {
  %a = arith.constant true
  %r = arith.index_castui %a : i1 to index
  return %r : index
}

// CHECK-LABEL: @ui_truncates
// CHECK-NEXT: tensor<3xi8>: 1 -1 -128
func.func @ui_truncates() -> tensor<3xi8> {
  %a = arith.constant dense<[257, -1, 128]> : tensor<3xindex>
  %r = arith.index_castui %a : tensor<3xindex> to tensor<3xi8>
  return %r : tensor<3xi8>
}
