// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @low_and_high
// CHECK-NEXT: tensor<3x4xi32>: 9 9 9 9 1 2 3 9 4 5 6 9
func.func @low_and_high() -> tensor<3x4xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %v = arith.constant 9 : i32
  %r = tensor.pad %t low[1, 0] high[0, 1] {
^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<2x3xi32> to tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}

// CHECK-LABEL: @dynamic
// CHECK-NEXT: tensor<?xi32> of sizes [7]: 9 9 1 2 3 4 9
func.func @dynamic() -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %v = arith.constant 9 : i32
  %r = tensor.pad %t low[%c2] high[%c1] {
^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @nothing
// CHECK-NEXT: tensor<4xi32>: 1 2 3 4
func.func @nothing() -> tensor<4xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %v = arith.constant 9 : i32
  %r = tensor.pad %t nofold low[0] high[0] {
^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

// The region gives the value at a position of the result.
// CHECK-LABEL: @index_dependent
// CHECK-NEXT: tensor<4xindex>: 0 1 7 3
func.func @index_dependent() -> tensor<4xindex> {
  %t = arith.constant dense<7> : tensor<1xindex>
  %r = tensor.pad %t low[2] high[1] {
^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<1xindex> to tensor<4xindex>
  return %r : tensor<4xindex>
}

// CHECK-LABEL: @empty_source
// CHECK-NEXT: tensor<2xi32>: 9 9
func.func @empty_source() -> tensor<2xi32> {
  %v = arith.constant 9 : i32
  %t = tensor.empty() : tensor<0xi32>
  %r = tensor.pad %t low[1] high[1] {
^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<0xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @wrong_static_size: undefined: {{.+}}
func.func @wrong_static_size() -> tensor<6xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %v = arith.constant 9 : i32
  %r = tensor.pad %t low[%c2] high[%c1] {
^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xi32> to tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: @undefined_inside: undefined: arith.divui{{.*}}
func.func @undefined_inside() -> tensor<2xindex> {
  %t = arith.constant dense<7> : tensor<1xindex>
  %r = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    %v = arith.divui %i, %i : index
    tensor.yield %v : index
  } : tensor<1xindex> to tensor<2xindex>
  return %r : tensor<2xindex>
}
