// wrong-result  transform-interpreter / TransferOpConversion on vector.transfer_write
// argument 0 differs in 2 of 4 elements, first at [0, 0, 1]: expected 2, got 3
//
// The mask is unpacked along the dimensions of the vector. It is defined to
// have those of the memory, before any permutation, so the wrong lanes are
// written.
//
// passes: --transform-interpreter=entry-point=vector_transfer_to_scf
// target: rewrite
// signature: wrong-result TransferOpConversion on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vector_transfer_to_scf \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

memref.global "private" constant @input : memref<2x1x2xi32> = dense<[[[1, 2]], [[3, 4]]]>

func.func @kernel(%arg0: memref<2x1x2xi32, strided<[?, ?, 1], offset: ?>>, %arg1: vector<2x1x2xi1>, %arg2: vector<2x1x2xi32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %arg2, %arg0[%c0, %c0, %c0], %arg1 {in_bounds = [false, true, true], permutation_map = affine_map<(d0, d1, d2) -> (d2, d1, d0)>} : vector<2x1x2xi32>, memref<2x1x2xi32, strided<[?, ?, 1], offset: ?>>
  return
}

func.func @main() -> memref<2x1x2xi32> {
  %alloc = memref.alloc() : memref<8xi32>
  %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [3], sizes: [2, 1, 2], strides: [3, 3, 1] : memref<8xi32> to memref<2x1x2xi32, strided<[3, 3, 1], offset: 3>>
  %0 = memref.get_global @input : memref<2x1x2xi32>
  memref.copy %0, %reinterpret_cast : memref<2x1x2xi32> to memref<2x1x2xi32, strided<[3, 3, 1], offset: 3>>
  %cast = memref.cast %reinterpret_cast : memref<2x1x2xi32, strided<[3, 3, 1], offset: 3>> to memref<2x1x2xi32, strided<[?, ?, 1], offset: ?>>
  %cst = arith.constant dense<[[[true, false]], [[true, false]]]> : vector<2x1x2xi1>
  %cst_0 = arith.constant dense<[[[1, 2]], [[3, 4]]]> : vector<2x1x2xi32>
  call @kernel(%cast, %cst, %cst_0) : (memref<2x1x2xi32, strided<[?, ?, 1], offset: ?>>, vector<2x1x2xi1>, vector<2x1x2xi32>) -> ()
  %alloc_1 = memref.alloc() : memref<2x1x2xi32>
  memref.copy %cast, %alloc_1 : memref<2x1x2xi32, strided<[?, ?, 1], offset: ?>> to memref<2x1x2xi32>
  return %alloc_1 : memref<2x1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_transfer_to_scf(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = false
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2x1x2xi32>)
  call @check0(%results#0) : (memref<2x1x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2x1x2xi32>) {
  %wants = arith.constant dense<[[[1, 2]], [[2, 4]]]> : tensor<2x1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = memref.load %result[%i0, %i1, %i2] : memref<2x1x2xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x2xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
