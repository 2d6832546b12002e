// invalid-ir  canonicalize / WhileMoveIfDown on scf.while
// operand #1 does not dominate this use
//
// Moving an scf.if into the second region of an scf.while leaves a use that its
// value does not dominate. A pattern must leave valid IR.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir WhileMoveIfDown on scf.while

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<index>, %arg1: i1, %arg2: tensor<index>, %arg3: index, %arg4: index, %arg5: i1) -> tensor<index> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0:4 = scf.while (%arg6 = %c0, %arg7 = %c1, %arg8 = %arg0, %arg9 = %arg0) : (index, index, tensor<index>, tensor<index>) -> (index, index, tensor<index>, tensor<index>) {
    scf.condition(%arg5) %arg6, %arg7, %arg8, %arg9 : index, index, tensor<index>, tensor<index>
  } do {
  ^bb0(%arg6: index, %arg7: index, %arg8: tensor<index>, %arg9: tensor<index>):
    %1:4 = scf.while (%arg10 = %c0, %arg11 = %arg7, %arg12 = %arg8, %arg13 = %arg9) : (index, index, tensor<index>, tensor<index>) -> (index, index, tensor<index>, tensor<index>) {
      %2:2 = scf.if %arg1 -> (tensor<index>, tensor<index>) {
        scf.yield %arg2, %arg12 : tensor<index>, tensor<index>
      } else {
        scf.yield %arg12, %arg13 : tensor<index>, tensor<index>
      }
      scf.condition(%arg1) %arg3, %arg4, %2#0, %2#1 : index, index, tensor<index>, tensor<index>
    } do {
    ^bb0(%arg10: index, %arg11: index, %arg12: tensor<index>, %arg13: tensor<index>):
      scf.yield %arg10, %arg11, %arg12, %arg13 : index, index, tensor<index>, tensor<index>
    }
    scf.yield %c0, %1#1, %1#2, %1#3 : index, index, tensor<index>, tensor<index>
  }
  return %0#3 : tensor<index>
}

func.func @main() -> tensor<index> {
  %cst = arith.constant dense<1> : tensor<index>
  %true = arith.constant true
  %cst_0 = arith.constant dense<1> : tensor<index>
  %c1 = arith.constant 1 : index
  %c1_1 = arith.constant 1 : index
  %true_2 = arith.constant true
  %0 = call @kernel(%cst, %true, %cst_0, %c1, %c1_1, %true_2) : (tensor<index>, i1, tensor<index>, index, index, i1) -> tensor<index>
  return %0 : tensor<index>
}
