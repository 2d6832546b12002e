// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @transposes_and_broadcasts
// CHECK-NEXT: tensor<2x3xi32>: -9 -7 -5 -18 -16 -14
func.func @transposes_and_broadcasts() -> tensor<2x3xi32> {
  %a = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %b = arith.constant dense<[10, 20]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2x3xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>,
                       affine_map<(i, j) -> (i)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<3x2xi32>, tensor<2xi32>) outs(%init : tensor<2x3xi32>) {
   ^bb0(%x: i32, %y: i32, %out: i32):
    %v = arith.subi %x, %y : i32
    linalg.yield %v : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @reduces_onto_init
// CHECK-NEXT: tensor<2xi32>: 106 215
func.func @reduces_onto_init() -> tensor<2xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %init = arith.constant dense<[100, 200]> : tensor<2xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x3xi32>) outs(%init : tensor<2xi32>) {
   ^bb0(%x: i32, %acc: i32):
    %v = arith.addi %x, %acc : i32
    linalg.yield %v : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @empty_reduction
// CHECK-NEXT: tensor<2xi32>: 100 200
func.func @empty_reduction() -> tensor<2xi32> {
  %a = arith.constant dense<> : tensor<2x0xi32>
  %init = arith.constant dense<[100, 200]> : tensor<2xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x0xi32>) outs(%init : tensor<2xi32>) {
   ^bb0(%x: i32, %acc: i32):
    %v = arith.addi %x, %acc : i32
    linalg.yield %v : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<i32>: 5
func.func @rank_0() -> tensor<i32> {
  %a = arith.constant 2 : i32
  %init = arith.constant dense<3> : tensor<i32>
  %r = linalg.generic {
      indexing_maps = [affine_map<() -> ()>,
                       affine_map<() -> ()>],
      iterator_types = []}
      ins(%a : i32) outs(%init : tensor<i32>) {
   ^bb0(%x: i32, %acc: i32):
    %v = arith.addi %x, %acc : i32
    linalg.yield %v : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @strided_map
// CHECK-NEXT: tensor<3xi32>: 2 4 6
func.func @strided_map() -> tensor<3xi32> {
  %a = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
  %init = arith.constant dense<0> : tensor<3xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (2 * i + 1)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<6xi32>) outs(%init : tensor<3xi32>) {
   ^bb0(%x: i32, %acc: i32):
    %v = arith.addi %x, %acc : i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @two_results
// CHECK-NEXT: tensor<i32>: 10
// CHECK-NEXT: tensor<i32>: 24
// CHECK-NEXT: tensor<i32>: 0
func.func @two_results() -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%t : tensor<4xi32>) outs(%zero, %one : tensor<i32>, tensor<i32>) {
   ^bb0(%x: i32, %sum: i32, %product: i32):
    %s = arith.addi %x, %sum : i32
    %p = arith.muli %x, %product : i32
    linalg.yield %s, %p : i32, i32
  } -> (tensor<i32>, tensor<i32>)
  return %r#0, %r#1, %zero : tensor<i32>, tensor<i32>, tensor<i32>
}

// CHECK-LABEL: @sizes_differ: undefined: {{.+}}
func.func @sizes_differ() -> tensor<3xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %init = arith.constant dense<0> : tensor<3xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%d : tensor<?xi32>) outs(%init : tensor<3xi32>) {
   ^bb0(%x: i32, %acc: i32):
    %v = arith.addi %x, %acc : i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @map_out_of_bounds: undefined: {{.+}}
func.func @map_out_of_bounds() -> tensor<3xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %init = arith.constant dense<0> : tensor<3xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (2 * i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%d : tensor<?xi32>) outs(%init : tensor<3xi32>) {
   ^bb0(%x: i32, %acc: i32):
    %v = arith.addi %x, %acc : i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// An output that the body does not read gives only its shape.
// CHECK-LABEL: @reduces_nothing
// CHECK-NEXT: tensor<2xi32>: 1 2
// CHECK-NEXT: tensor<2xi32>: uninitialised uninitialised
func.func @reduces_nothing() -> (tensor<2xi32>, tensor<2xi32>) {
  %a = arith.constant dense<> : tensor<2x0xi32>
  %init = arith.constant dense<[1, 2]> : tensor<2xi32>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i)>,
                       affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x0xi32>) outs(%init, %init : tensor<2xi32>, tensor<2xi32>) {
   ^bb0(%x: i32, %read: i32, %unread: i32):
    %sum = arith.addi %read, %x : i32
    linalg.yield %sum, %x : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}
