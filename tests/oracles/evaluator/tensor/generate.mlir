// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @indices
// CHECK-NEXT: tensor<2x?xindex> of sizes [2, 3]: 0 1 2 10 11 12
func.func @indices() -> tensor<2x?xindex> {
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %r = tensor.generate %c3 {
^bb0(%i: index, %j: index):
    %tens = arith.muli %i, %c10 : index
    %v = arith.addi %tens, %j : index
    tensor.yield %v : index
  } : tensor<2x?xindex>
  return %r : tensor<2x?xindex>
}

// CHECK-LABEL: @rank_0
// CHECK-NEXT: tensor<index>: 7
func.func @rank_0() -> tensor<index> {
  %c7 = arith.constant 7 : index
  %r = tensor.generate {
    tensor.yield %c7 : index
  } : tensor<index>
  return %r : tensor<index>
}

// CHECK-LABEL: @empty_skips_the_body
// CHECK-NEXT: tensor<?xindex> of sizes [0]:
func.func @empty_skips_the_body() -> tensor<?xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = tensor.generate %c0 {
^bb0(%i: index):
    %v = arith.divui %c1, %i : index
    tensor.yield %v : index
  } : tensor<?xindex>
  return %r : tensor<?xindex>
}

// CHECK-LABEL: @undefined_body: undefined: {{.+}}
func.func @undefined_body() -> tensor<?xindex> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = tensor.generate %c2 {
^bb0(%i: index):
    %v = arith.divui %c1, %i : index
    tensor.yield %v : index
  } : tensor<?xindex>
  return %r : tensor<?xindex>
}
