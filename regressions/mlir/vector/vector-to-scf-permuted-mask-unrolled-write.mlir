// wrong-result  transform-interpreter / UnrollTransferWriteConversion on vector.transfer_write
// result 0 differs in 1 of 2 elements, first at [0, 1]: expected 2, got 5
//
// The mask is unpacked along the dimensions of the vector. It is defined to
// have those of the memory, before any permutation, so the wrong lanes are
// written.
//
// passes: --transform-interpreter=entry-point=vector_transfer_to_scf
// target: rewrite
// signature: wrong-result UnrollTransferWriteConversion on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vector_transfer_to_scf \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<2x1xi32>, %arg1: tensor<1x2xi32>) -> memref<1x2xi32> {
  %alloc = memref.alloc() : memref<1x2xi32>
  bufferization.materialize_in_destination %arg1 in writable %alloc : (tensor<1x2xi32>, memref<1x2xi32>) -> ()
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[false, true]]> : vector<1x2xi1>
  vector.transfer_write %arg0, %alloc[%c0, %c0], %cst {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : vector<2x1xi32>, memref<1x2xi32>
  return %alloc : memref<1x2xi32>
}

func.func @main() -> memref<1x2xi32> {
  %cst = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %cst_0 = arith.constant dense<[[1, 5]]> : tensor<1x2xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<2x1xi32>, tensor<1x2xi32>) -> memref<1x2xi32>
  return %0 : memref<1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_transfer_to_scf(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = true
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<1x2xi32>)
  call @check0(%results#0) : (memref<1x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<1x2xi32>) {
  %wants = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = memref.load %result[%i0, %i1] : memref<1x2xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi32>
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
