// wrong-result  transform-interpreter / vectorize_insert_slice on vector.transfer_write
// introduces undefined behaviour: vector.transfer_write: [0, 2] is out of the bounds [2, 2]
//
// A source of lower rank may stand for any of the slice's dimensions that are
// not dropped. The vectorizer writes it along the last ones, and so out of
// bounds.
//
// passes: --transform-interpreter=entry-point=tile_using_for --linalg-fold-unit-extent-dims --transform-interpreter=entry-point=vectorize_insert_slice
// target: rewrite
// signature: wrong-result vectorize_insert_slice on vector.transfer_write

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=tile_using_for \
// RUN:   --linalg-fold-unit-extent-dims \
// RUN:   --transform-interpreter=entry-point=vectorize_insert_slice \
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

func.func @kernel(%arg0: tensor<2xi32>) -> tensor<2x2xi32> {
  %0 = tensor.empty() : tensor<2x2xi32>
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<2xi32>) outs(%0 : tensor<2x2xi32>) dimensions = [0] 
  return %broadcasted : tensor<2x2xi32>
}

func.func @main() -> tensor<2x2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = call @kernel(%cst) : (tensor<2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_for(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.broadcast", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.tile_using_for %op tile_sizes [2, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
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
  %results:1 = call @main() : () -> (tensor<2x2xi32>)
  call @check0(%results#0) : (tensor<2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2xi32>) {
  %wants = arith.constant dense<[[1, 2], [1, 2]]> : tensor<2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<2x2xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x2xi32>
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
