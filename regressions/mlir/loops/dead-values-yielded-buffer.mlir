// wrong-result  remove-dead-values on memref.store
// introduces undefined behaviour: memref.store: uses a memref<?x?xindex, strided<[?, ?], offset: ?>> that is poison
//
// The buffer that the loop yields is replaced by poison, though the result is
// stored to. A pass must not introduce undefined behaviour. The test reads the
// IR, since what such a store does is left to chance.
//
// passes: --remove-dead-values
// target: rewrite
// signature: wrong-result remove-dead-values on memref.store

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values | FileCheck %s

// CHECK-NOT: ub.poison
func.func @kernel() {
  %alloc = memref.alloc() : memref<1x1xindex>
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %alloc : memref<1x1xindex> -> memref<index>, index, index, index, index, index
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1] : memref<index> to memref<?x?xindex, strided<[?, ?], offset: ?>>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %reinterpret_cast) -> (memref<?x?xindex, strided<[?, ?], offset: ?>>) {
    scf.yield %arg1 : memref<?x?xindex, strided<[?, ?], offset: ?>>
  }
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  memref.store %c-9223372036854775808, %0[%c0, %c0] : memref<?x?xindex, strided<[?, ?], offset: ?>>
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
