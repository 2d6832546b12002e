// wrong-result  transform-interpreter / hoist_redundant_vector_broadcasts
// result 0 differs in 2 of 2 elements, first at [0, 0]: expected 3, got 2
//
// Once the extract is hoisted, what is computed from it looks invariant and is
// hoisted too, so that the update is made only once. The rewrite lists no
// condition that this loop breaks.
//
// passes: --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim --transform-interpreter=entry-point=hoist_redundant_vector_broadcasts
// target: rewrite
// signature: wrong-result hoist_redundant_vector_broadcasts
// features: vector.broadcast vector.extract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_cast_away_vector_leading_one_dim \
// RUN:   --transform-interpreter=entry-point=hoist_redundant_vector_broadcasts \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2xi16>, %arg1: index, %arg2: vector<1x2xi16>, %arg3: vector<1x2xi16>) -> tensor<1x2xi16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg4 = %c0 to %arg1 step %c1 iter_args(%arg5 = %arg3) -> (vector<1x2xi16>) {
    %2 = arith.addi %arg5, %arg2 : vector<1x2xi16>
    scf.yield %2 : vector<1x2xi16>
  }
  %1 = vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x2xi16>, tensor<1x2xi16>
  return %1 : tensor<1x2xi16>
}

func.func @main() -> tensor<1x2xi16> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi16>
  %c2 = arith.constant 2 : index
  %cst_0 = arith.constant dense<[[1, 2]]> : vector<1x2xi16>
  %cst_1 = arith.constant dense<[[1, 2]]> : vector<1x2xi16>
  %0 = call @kernel(%cst, %c2, %cst_0, %cst_1) : (tensor<1x2xi16>, index, vector<1x2xi16>, vector<1x2xi16>) -> tensor<1x2xi16>
  return %0 : tensor<1x2xi16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_cast_away_vector_leading_one_dim(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @hoist_redundant_vector_broadcasts(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_broadcasts %functions : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2xi16>)
  call @check0(%results#0) : (tensor<1x2xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2xi16>) {
  %wants = arith.constant dense<[[3, 6]]> : tensor<1x2xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x2xi16>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi16>
      %same = arith.cmpi eq, %got, %want : i16
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i16
      }
    }
  }
  return
}
