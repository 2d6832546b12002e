// wrong-result  transform-interpreter / vectorize_extract on vector.transfer_read
// introduces undefined behaviour: vector.transfer_read: [0, 0, 2] is out of the bounds [1, 1, 2]
//
// An `extract` may become a contiguous read only if its last index rises by 1
// in each iteration. Here it falls, through an `affine.apply`, and the read
// goes out of bounds.
//
// passes: --transform-interpreter=entry-point=vectorize_extract
// target: rewrite
// signature: wrong-result vectorize_extract on vector.transfer_read
// symptom: wrong-result vectorize_masked_extract on vector.transfer_read

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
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

func.func @kernel(%arg0: tensor<1x1x2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty() : tensor<2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<2xi32>) {
  ^bb0(%out: i32):
    %2 = linalg.index 0 : index
    %3 = affine.apply affine_map<()[s0] -> (s0 - ((s0 + 1) floordiv 2) * 2 + 1)>()[%2]
    %extracted = tensor.extract %arg0[%c0, %c0, %3] : tensor<1x1x2xi32>
    linalg.yield %extracted : i32
  } -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[[[1, 2]]]> : tensor<1x1x2xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi32>)
  call @check0(%results#0) : (tensor<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[2, 1]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
