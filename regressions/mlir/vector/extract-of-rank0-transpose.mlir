// crash  transform-interpreter / fold on vector.extract
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// The folder walks through the transposes before an extract, and never gets
// past one of rank 0. The input is valid.
//
// passes: --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim
// target: rewrite
// signature: crash fold on vector.extract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim \
// RUN:   --symbol-dce

func.func @kernel(%arg0: vector<i8>) -> i8 {
  %0 = vector.transpose %arg0, [] : vector<i8> to vector<i8>
  %1 = vector.extract %0[] : i8 from vector<i8>
  return %1 : i8
}

func.func @main() -> i8 {
  %cst = arith.constant dense<1> : vector<i8>
  %0 = call @kernel(%cst) : (vector<i8>) -> i8
  return %0 : i8
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_cast_away_vector_leading_one_dim(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}
