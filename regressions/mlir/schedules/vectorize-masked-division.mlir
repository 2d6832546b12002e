// wrong-result  transform-interpreter / vectorize_masked on arith.divsi
// introduces undefined behaviour: arith.divsi: depends on a value that is poison
//
// Lanes that are masked off are read as poison, and only reads, writes and
// reductions get a mask. So an integer division divides by poison, which is
// undefined, though the original op never did.
//
// passes: --transform-interpreter=entry-point=vectorize_masked
// target: rewrite
// signature: wrong-result vectorize_masked on arith.divsi
// symptom: wrong-result vectorize_masked on arith.floordivsi
// symptom: wrong-result vectorize_masked on arith.remsi
// symptom: wrong-result vectorize_masked on arith.remui
// symptom: wrong-result vectorize_masked_extract on arith.remui
// symptom: wrong-result vectorize_masked on arith.ceildivsi
// symptom: wrong-result vectorize_masked on arith.ceildivui
// symptom: wrong-result vectorize_masked_extract on arith.floordivsi
// symptom: wrong-result vectorize_masked_extract on arith.divsi
// symptom: wrong-result vectorize_masked_extract on arith.divui
// symptom: wrong-result vectorize_masked_extract on arith.remsi
// symptom: wrong-result vectorize_masked_extract on arith.ceildivsi
// symptom: wrong-result vectorize_masked_extract on arith.ceildivui

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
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
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<div> ins(%arg2, %arg1 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %cst_1 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1xi32>, tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.elementwise", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 2] : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xi32>)
  call @check0(%results#0) : (tensor<1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
