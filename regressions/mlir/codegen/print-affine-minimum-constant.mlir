// invalid-ir  verify-roundtrip on affine.apply
// 'affine.apply' op cannot be read back from its generic form: constant too large for index
//
// The least index in an affine map is printed as a minus sign and a number that
// is too large for an index. What MLIR prints, it must read back.
//
// passes: --canonicalize --verify-roundtrip
// target: rewrite
// signature: invalid-ir verify-roundtrip on affine.apply

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --mlir-print-op-generic \
// RUN: | mlir-opt --verify-roundtrip

"func.func"() <{function_type = (index) -> index, sym_name = "kernel"}> ({
^bb0(%arg0: index):
  %0 = "arith.constant"() <{value = -9223372036854775808 : index}> : () -> index
  %1 = "affine.apply"(%arg0, %0) <{map = affine_map<(d0)[s0] -> (d0 + s0)>}> : (index, index) -> index
  "func.return"(%1) : (index) -> ()
}) : () -> ()

"func.func"() <{function_type = () -> index, sym_name = "main"}> ({
  %0 = "arith.constant"() <{value = 1 : index}> : () -> index
  %1 = "func.call"(%0) <{callee = @kernel}> : (index) -> index
  "func.return"(%1) : (index) -> ()
}) : () -> ()
