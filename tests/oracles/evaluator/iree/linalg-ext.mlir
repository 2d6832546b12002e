// REQUIRES: iree
// RUN: misfold eval %s | FileCheck %s --match-full-lines

util.global private mutable @total = dense<[1, 2]> : tensor<2xi32>

// CHECK-LABEL: @global
// CHECK-NEXT: tensor<2xi32>: 2 4
func.func @global() -> tensor<2xi32> {
  %0 = util.global.load @total : tensor<2xi32>
  %1 = arith.addi %0, %0 : tensor<2xi32>
  util.global.store %1, @total : tensor<2xi32>
  %2 = util.global.load @total : tensor<2xi32>
  return %2 : tensor<2xi32>
}

// The region gets the update first.
// CHECK-LABEL: @scatter
// CHECK-NEXT: tensor<3x2xi32>: 29 39 1 1 9 19
func.func @scatter() -> tensor<3x2xi32> {
  %old = arith.constant dense<1> : tensor<3x2xi32>
  %at = arith.constant dense<[2, 0]> : tensor<2xi32>
  %new = arith.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
  %0 = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true)
      ins(%new, %at : tensor<2x2xi32>, tensor<2xi32>) outs(%old : tensor<3x2xi32>) {
  ^bb0(%u: i32, %o: i32):
    %d = arith.subi %u, %o : i32
    iree_linalg_ext.yield %d : i32
  } -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: @scan
// CHECK-NEXT: tensor<3xi32>: 1 3 7
// CHECK-NEXT: tensor<3xi32>: 10 11 13
func.func @scan() -> (tensor<3xi32>, tensor<3xi32>) {
  %x = arith.constant dense<[1, 2, 4]> : tensor<3xi32>
  %start = arith.constant dense<10> : tensor<i32>
  %0:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<3xi32>) outs(%x, %start : tensor<3xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    iree_linalg_ext.yield %s : i32
  } -> tensor<3xi32>, tensor<i32>
  %1:2 = iree_linalg_ext.scan dimension(0) inclusive(false) ins(%x : tensor<3xi32>) outs(%x, %start : tensor<3xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    iree_linalg_ext.yield %s : i32
  } -> tensor<3xi32>, tensor<i32>
  return %0#0, %1#0 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @topk
// CHECK-NEXT: tensor<3xi32>: 9 5 5
// CHECK-NEXT: tensor<3xi32>: 2 0 3
func.func @topk() -> (tensor<3xi32>, tensor<3xi32>) {
  %x = arith.constant dense<[5, 1, 9, 5]> : tensor<4xi32>
  %none = arith.constant dense<-100> : tensor<3xi32>
  %0:2 = iree_linalg_ext.topk dimension(0) ins(%x : tensor<4xi32>) outs(%none, %none : tensor<3xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<3xi32>, tensor<3xi32>
  return %0#0, %0#1 : tensor<3xi32>, tensor<3xi32>
}
