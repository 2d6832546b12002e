// wrong-result  transform-interpreter / split_reduction_by_scaling
// result 0 differs in 1 of 1 elements, first at [0]: expected 0, got uninitialised
//
// Scaling adds an operand that only gives a shape. Its block argument is not
// put where the operand is, so that the body reads it in place of an input.
//
// passes: --transform-interpreter=entry-point=split_reduction_by_scaling
// target: rewrite
// signature: wrong-result split_reduction_by_scaling
// symptom: crash split_reduction_by_scaling
// features: compound-map convolution reduction tensor.collapse_shape tosa.reduce_max

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=split_reduction_by_scaling \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2xi32>, %arg1: tensor<2x1xi1>) -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = linalg.vecmat ins(%arg0, %arg1 : tensor<2xi32>, tensor<2x1xi1>) outs(%cst : tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cst_0 = arith.constant dense<[[true], [false]]> : tensor<2x1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2xi32>, tensor<2x1xi1>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction_by_scaling(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.vecmat", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<0> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
