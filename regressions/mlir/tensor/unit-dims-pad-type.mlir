// invalid-ir  linalg-fold-unit-extent-dims / DropPadUnitDims on tensor.pad
// specified type 'tensor<?xi1>' does not match the inferred type 'tensor<3xi1>'
//
// A pad whose padding is a constant SSA value is rebuilt with a type that does
// not fit. A pass must turn valid IR into valid IR, or fail.
//
// passes: --linalg-fold-unit-extent-dims
// target: rewrite
// signature: invalid-ir DropPadUnitDims on tensor.pad

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims

func.func @kernel(%arg0: tensor<1x1x1x1x1xi1>) -> tensor<?x1x1x1x1xi1> {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %padded = tensor.pad %arg0 low[%c0, 0, 0, 0, 0] high[2, 0, 0, 0, 0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index):
    tensor.yield %true : i1
  } : tensor<1x1x1x1x1xi1> to tensor<?x1x1x1x1xi1>
  return %padded : tensor<?x1x1x1x1xi1>
}

func.func @main() -> tensor<?x1x1x1x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1x1x1x1xi1>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1x1xi1>) -> tensor<?x1x1x1x1xi1>
  return %0 : tensor<?x1x1x1x1xi1>
}
