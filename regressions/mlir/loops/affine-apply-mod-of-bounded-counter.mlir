// wrong-result  canonicalize / SimplifyAffineOp on affine.apply
// result 0 differs: expected 1, got 2
//
// Canonicalization must keep the value of an affine expression. An
// `affine.apply` with a `mod` of a negated counter is simplified wrongly where
// the loop's lower bound is a maximum.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result SimplifyAffineOp on affine.apply

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %0 = affine.for %arg1 = max affine_map<()[s0, s1] -> (s0, s1)>()[%c0, %arg0] to 2 iter_args(%arg2 = %c0) -> (index) {
    %1 = affine.apply affine_map<(d0)[s0] -> (((-d0) mod s0) floordiv 2)>(%arg1)[%c3]
    %2 = arith.addi %arg2, %1 : index
    affine.yield %2 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %c-2 = arith.constant -2 : index
  %0 = call @kernel(%c-2) : (index) -> index
  return %0 : index
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (index)
  call @check0(%results#0) : (index) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: index) {
  %wants = arith.constant dense<1> : tensor<index>
  %results = tensor.from_elements %result : tensor<index>
  %got = tensor.extract %results[] : tensor<index>
  %want = tensor.extract %wants[] : tensor<index>
  %same = arith.cmpi eq, %got, %want : index
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : index
  }
  return
}
