// invalid-ir  canonicalize / ClampIsNoOp on tosa.clamp
// type of return operand 0 ('tensor<1x1x1x1xi8>') doesn't match function result type ('tensor<?x1x1x1xi8>') in function @kernel
//
// A clamp to the whole range is replaced by its operand, whose type is more
// static. A pattern must keep the type of the result.
//
// passes: --canonicalize
// target: rewrite
// signature: invalid-ir ClampIsNoOp on tosa.clamp

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel(%arg0: tensor<1x1x1x1xi8>) -> tensor<?x1x1x1xi8> {
  %0 = tosa.clamp %arg0 {max_val = 127 : i8, min_val = -128 : i8} : (tensor<1x1x1x1xi8>) -> tensor<?x1x1x1xi8>
  return %0 : tensor<?x1x1x1xi8>
}

func.func @main() -> tensor<?x1x1x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1xi8>) -> tensor<?x1x1x1xi8>
  return %0 : tensor<?x1x1x1xi8>
}
