// invalid-ir  reparse on cf.switch
// 'cf.switch' op cannot be read back from its custom form: custom op 'cf.switch' integer value too large
//
// A negative case of cf.switch is printed as an unsigned number, which its
// parser does not take. What MLIR prints, it must read back.
//
// passes: --reparse
// target: rewrite
// signature: invalid-ir reparse on cf.switch

// XFAIL: *
// RUN: mlir-opt %s \
// RUN: | mlir-opt

"func.func"() <{function_type = (i64) -> i32, sym_name = "kernel"}> ({
^bb0(%arg0: i64):
  "cf.switch"(%arg0)[^bb1, ^bb2] <{case_operand_segments = array<i32: 0>, case_values = dense<-3> : vector<1xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> ()
^bb1:  // pred: ^bb0
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
  "func.return"(%0) : (i32) -> ()
^bb2:  // pred: ^bb0
  %1 = "arith.constant"() <{value = 2 : i32}> : () -> i32
  "func.return"(%1) : (i32) -> ()
}) : () -> ()

"func.func"() <{function_type = () -> i32, sym_name = "main"}> ({
  %0 = "arith.constant"() <{value = 1 : i64}> : () -> i64
  %1 = "func.call"(%0) <{callee = @kernel}> : (i64) -> i32
  "func.return"(%1) : (i32) -> ()
}) : () -> ()
