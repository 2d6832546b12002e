// RUN: misfold eval %s | FileCheck %s --match-full-lines

// The dimension is that of the loop, not of the operand.
// CHECK-LABEL: @positions
// CHECK-NEXT: tensor<?x2xindex> of sizes [3, 2]: 0 10 1 11 2 12
func.func @positions() -> tensor<?x2xindex> {
  %c3 = arith.constant 3 : index
  %init = tensor.empty(%c3) : tensor<?x2xindex>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<?x2xindex>) {
   ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %v = affine.apply affine_map<(i, j) -> (10 * i + j)>(%i, %j)
    linalg.yield %v : index
  } -> tensor<?x2xindex>
  return %r : tensor<?x2xindex>
}

// CHECK-LABEL: @innermost_op
// CHECK-NEXT: tensor<2xindex>: 3 4
func.func @innermost_op() -> tensor<2xindex> {
  %c3 = arith.constant 3 : index
  %init = tensor.empty() : tensor<2xindex>
  %row = tensor.empty() : tensor<4xindex>
  %r = linalg.map outs(%init : tensor<2xindex>) (%out: index) {
    %iota = linalg.map outs(%row : tensor<4xindex>) (%inner: index) {
      %j = linalg.index 0 : index
      linalg.yield %j : index
    }
    %last = tensor.extract %iota[%c3] : tensor<4xindex>
    %i = linalg.index 0 : index
    %v = arith.addi %i, %last : index
    linalg.yield %v : index
  }
  return %r : tensor<2xindex>
}
