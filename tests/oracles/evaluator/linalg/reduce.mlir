// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @columns
// CHECK-NEXT: tensor<3xi32>: 15 27 39
func.func @columns() -> tensor<3xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %init = arith.constant dense<[10, 20, 30]> : tensor<3xi32>
  %r = linalg.reduce { arith.addi }
      ins(%a : tensor<2x3xi32>) outs(%init : tensor<3xi32>) dimensions = [0]
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @outer_and_inner
// CHECK-NEXT: tensor<2xi32>: 14 22
func.func @outer_and_inner() -> tensor<2xi32> {
  %a = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %init = arith.constant dense<0> : tensor<2xi32>
  %r = linalg.reduce { arith.addi }
      ins(%a : tensor<2x2x2xi32>) outs(%init : tensor<2xi32>) dimensions = [0, 2]
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @to_rank_0
// CHECK-NEXT: tensor<i32>: 720
func.func @to_rank_0() -> tensor<i32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %init = arith.constant dense<1> : tensor<i32>
  %r = linalg.reduce { arith.muli }
      ins(%a : tensor<2x3xi32>) outs(%init : tensor<i32>) dimensions = [0, 1]
  return %r : tensor<i32>
}

// CHECK-LABEL: @empty
// CHECK-NEXT: tensor<2xi32>: 7 8
func.func @empty() -> tensor<2xi32> {
  %a = arith.constant dense<> : tensor<0x2xi32>
  %init = arith.constant dense<[7, 8]> : tensor<2xi32>
  %r = linalg.reduce { arith.addi }
      ins(%a : tensor<0x2xi32>) outs(%init : tensor<2xi32>) dimensions = [0]
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @maximum
// CHECK-NEXT: tensor<3xf32>: 3 nan 0
func.func @maximum() -> tensor<3xf32> {
  %a = arith.constant dense<[[1.0, 3.0], [0x7FC00000, 2.0], [-0.0, 0.0]]> : tensor<3x2xf32>
  %init = arith.constant dense<0xFF800000> : tensor<3xf32>
  %r = linalg.reduce { arith.maximumf }
      ins(%a : tensor<3x2xf32>) outs(%init : tensor<3xf32>) dimensions = [1]
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @maxnum
// CHECK-NEXT: tensor<2xf32>: 3 2
func.func @maxnum() -> tensor<2xf32> {
  %a = arith.constant dense<[[1.0, 3.0], [0x7FC00000, 2.0]]> : tensor<2x2xf32>
  %init = arith.constant dense<0xFF800000> : tensor<2xf32>
  %r = linalg.reduce { arith.maxnumf }
      ins(%a : tensor<2x2xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @two_inputs
// CHECK-NEXT: tensor<i32>: 10
// CHECK-NEXT: tensor<i32>: 8
func.func @two_inputs() -> (tensor<i32>, tensor<i32>) {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %u = arith.constant dense<[5, 6, 7, 8]> : tensor<4xi32>
  %init = arith.constant dense<0> : tensor<i32>
  %r:2 = linalg.reduce ins(%t, %u : tensor<4xi32>, tensor<4xi32>)
      outs(%init, %init : tensor<i32>, tensor<i32>) dimensions = [0]
      (%x: i32, %y: i32, %sum: i32, %max: i32) {
    %s = arith.addi %x, %sum : i32
    %m = arith.maxsi %y, %max : i32
    linalg.yield %s, %m : i32, i32
  }
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}
