// RUN: misfold eval %s | FileCheck %s --match-full-lines

// Doubles 3 until it is at least 20, and then adds 3 unless it is 3.
// CHECK-LABEL: @loop_and_branch
// CHECK-NEXT: tensor<i32>: 27
func.func @loop_and_branch() -> tensor<i32> {
  %three = "tosa.const"() {values = dense<3> : tensor<i32>} : () -> tensor<i32>
  %grown = "tosa.while_loop"(%three) ({
  ^bb0(%x: tensor<i32>):
    %limit = "tosa.const"() {values = dense<20> : tensor<i32>} : () -> tensor<i32>
    %below = tosa.greater %limit, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %below : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>):
    %twice = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %twice : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  %same = tosa.equal %grown, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %r = "tosa.cond_if"(%same, %grown, %three) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    tosa.yield %a : tensor<i32>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = tosa.add %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %sum : tensor<i32>
  }) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
