// wrong-result  transform-interpreter / vectorize_insert_slice
// result 0 differs in 1 of 2 elements, first at [1, 0]: expected 0, got 1
//
// A source of lower rank may stand for any of the slice's dimensions that are
// not dropped. The vectorizer writes it along the last ones, and so loses
// elements.
//
// passes: --linalg-fold-unit-extent-dims=use-rank-reducing-slices --transform-interpreter=entry-point=vectorize_insert_slice
// target: rewrite
// signature: wrong-result vectorize_insert_slice
// features: reduction

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices \
// RUN:   --transform-interpreter=entry-point=vectorize_insert_slice \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x1xi32>) -> tensor<2x1xi32> {
  %cst = arith.constant dense<1> : tensor<2x1xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0 : tensor<2x1xi32>) outs(%cst : tensor<2x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %c0_i32 = arith.constant 0 : i32
    linalg.yield %c0_i32 : i32
  } -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

func.func @main() -> tensor<2x1xi32> {
  %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %0 = call @kernel(%cst) : (tensor<2x1xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_insert_slice(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["tensor.insert_slice", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x1xi32>)
  call @check0(%results#0) : (tensor<2x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x1xi32>) {
  %wants = arith.constant dense<0> : tensor<2x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<2x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x1xi32>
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
