// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @strided
// CHECK-NEXT: tensor<2x2xi32>: 2 4 10 12
func.func @strided() -> tensor<2x2xi32> {
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
  %r = tensor.extract_slice %t[0, 1] [2, 2] [2, 2] : tensor<3x4xi32> to tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: tensor<?x2xi32> of sizes [2, 2]: 5 8 9 12
func.func @dynamic() -> tensor<?x2xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
  %r = tensor.extract_slice %t[%c1, 0] [%c2, 2] [1, %c3] : tensor<3x4xi32> to tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

// CHECK-LABEL: @row
// CHECK-NEXT: tensor<4xi32>: 5 6 7 8
func.func @row() -> tensor<4xi32> {
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
  %r = tensor.extract_slice %t[1, 0] [1, 4] [1, 1] : tensor<3x4xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @column
// CHECK-NEXT: tensor<3xi32>: 3 7 11
func.func @column() -> tensor<3xi32> {
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
  %r = tensor.extract_slice %t[0, 2] [3, 1] [1, 1] : tensor<3x4xi32> to tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<i32>: 10
func.func @rank_0() -> tensor<i32> {
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
  %r = tensor.extract_slice %t[2, 1] [1, 1] [1, 1] : tensor<3x4xi32> to tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @dynamic_unit_size_is_kept
// CHECK-NEXT: tensor<?xi32> of sizes [1]: 6
func.func @dynamic_unit_size_is_kept() -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
  %r = tensor.extract_slice %t[1, 1] [%c1, 1] [1, 1] : tensor<3x4xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: tensor<?xi32> of sizes [0]:
func.func @empty() -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.extract_slice %d[%c1] [%c0] [1] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @empty_at_the_end
// CHECK-NEXT: tensor<?xi32> of sizes [0]:
func.func @empty_at_the_end() -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.extract_slice %d[%c4] [%c0] [1] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @backwards
// CHECK-NEXT: tensor<2xi32>: 4 2
func.func @backwards() -> tensor<2xi32> {
  %cm2 = arith.constant -2 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.extract_slice %d[3] [2] [%cm2] : tensor<?xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @out_of_bounds: undefined: {{.+}}
func.func @out_of_bounds() -> tensor<2xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.extract_slice %d[2] [2] [2] : tensor<?xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @negative_offset: undefined: {{.+}}
func.func @negative_offset() -> tensor<2xi32> {
  %cm1 = arith.constant -1 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.extract_slice %d[%cm1] [2] [1] : tensor<?xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @negative_size: undefined: {{.+}}
func.func @negative_size() -> tensor<?xi32> {
  %cm1 = arith.constant -1 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = tensor.extract_slice %d[1] [%cm1] [1] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// The last index is 2^64, which must not wrap to 0.
// CHECK-LABEL: @stride_overflows: undefined: {{.+}}
func.func @stride_overflows() -> tensor<5xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %big = arith.constant 4611686018427387904 : index
  %r = tensor.extract_slice %d[0] [5] [%big] : tensor<?xi32> to tensor<5xi32>
  return %r : tensor<5xi32>
}
