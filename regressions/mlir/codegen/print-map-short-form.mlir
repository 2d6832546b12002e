// invalid-ir  reparse on linalg.map
// 'linalg.map' op cannot be read back from its custom form: 'arith.mului_extended' op expected 2 results
//
// The body of a linalg.map is printed in the short form although its op has two
// results, and the parser builds it with one. What MLIR prints, it must read
// back.
//
// passes: --reparse
// target: rewrite
// signature: invalid-ir reparse on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN: | mlir-opt

"func.func"() <{function_type = (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>, sym_name = "kernel"}> ({
^bb0(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>):
  %0 = "linalg.map"(%arg0, %arg1, %arg0) ({
  ^bb0(%arg2: i32, %arg3: i32, %arg4: i32):
    %1:2 = "arith.mului_extended"(%arg2, %arg3) : (i32, i32) -> (i32, i32)
    "linalg.yield"(%1#0) : (i32) -> ()
  }) : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  "func.return"(%0) : (tensor<1xi32>) -> ()
}) : () -> ()

"func.func"() <{function_type = () -> tensor<1xi32>, sym_name = "main"}> ({
  %0 = "arith.constant"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "arith.constant"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "func.call"(%0, %1) <{callee = @kernel}> : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  "func.return"(%2) : (tensor<1xi32>) -> ()
}) : () -> ()
