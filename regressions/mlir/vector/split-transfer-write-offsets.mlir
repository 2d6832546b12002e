// wrong-result  transform-interpreter / VectorTransferFullPartialRewriter on vector.transfer_write
// result 0 differs in 2 of 3 elements, first at [1]: expected 1, got 3
//
// The slow path writes the vector to a temporary buffer, and copies it back
// with the offsets of the two buffers swapped. A write puts lane 0 at its
// indices.
//
// passes: --transform-interpreter=entry-point=vector_split_transfer_full_partial
// target: rewrite
// signature: wrong-result VectorTransferFullPartialRewriter on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_split_transfer_full_partial \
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

func.func @main() -> memref<3xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %alloc = memref.alloc() : memref<3xi32>
  vector.transfer_write %cst, %alloc[%c1] : vector<3xi32>, memref<3xi32>
  return %alloc : memref<3xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_split_transfer_full_partial(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<3xi32>)
  call @check0(%results#0) : (memref<3xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<3xi32>) {
  %wants = arith.constant dense<[0, 1, 2]> : tensor<3xi32>
  %skips = arith.constant dense<[true, false, false]> : tensor<3xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<3xi32>
    %want = tensor.extract %wants[%i0] : tensor<3xi32>
    %same = arith.cmpi eq, %got, %want : i32
    %skip = tensor.extract %skips[%i0] : tensor<3xi1>
    %or_skip = arith.ori %same, %skip : i1
    scf.if %or_skip {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
