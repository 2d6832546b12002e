// wrong-result  linalg-fuse-elementwise-ops / RemoveOutsDependency on linalg.generic
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got uninitialised
//
// A structured op with no iterations returns its init. A reduction whose body
// ignores its init gets a `tensor.empty` instead, though it has no iterations.
//
// passes: --linalg-fuse-elementwise-ops
// target: rewrite
// signature: wrong-result RemoveOutsDependency on linalg.*

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<1xi1>, %arg1: tensor<1x1x1x1x0xi1>) -> tensor<1xi1> {
  %false = arith.constant false
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d1)>], iterator_types = ["reduction", "parallel", "reduction", "reduction", "reduction"]} ins(%arg1 : tensor<1x1x1x1x0xi1>) outs(%arg0 : tensor<1xi1>) {
  ^bb0(%in: i1, %out: i1):
    %1 = arith.muli %out, %false : i1
    linalg.yield %1 : i1
  } -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

func.func @main() -> tensor<1xi1> {
  %cst = arith.constant dense<true> : tensor<1xi1>
  %cst_0 = arith.constant dense<> : tensor<1x1x1x1x0xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi1>, tensor<1x1x1x1x0xi1>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}
