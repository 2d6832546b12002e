// wrong-result  remove-dead-values
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 1, got uninitialised
//
// That base is an alias of the buffer. A write is erased as dead, though its
// buffer is read through the base that `extract_strided_metadata` gives.
//
// passes: --remove-dead-values
// target: rewrite
// signature: wrong-result remove-dead-values
// symptom: wrong-result remove-dead-values on affine.store
// features: bufferization.materialize_in_destination memref.alloc memref.copy memref.dim memref.extract_strided_metadata memref.load memref.reinterpret_cast memref.store memref.subview

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --remove-dead-values --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func private @helper1() -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %cast = tensor.cast %cst : tensor<1x1xf32> to tensor<1x?xf32>
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc(%c1) : memref<1x?xf32>
  bufferization.materialize_in_destination %cast in writable %alloc : (tensor<1x?xf32>, memref<1x?xf32>) -> ()
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %alloc : memref<1x?xf32> -> memref<f32>, index, index, index, index, index
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1] : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %reinterpret_cast : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @kernel() -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %0 = call @helper1() : () -> memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

func.func @main() -> memref<?x?xf32> {
  %0 = call @kernel() : () -> memref<?x?xf32, strided<[?, ?], offset: ?>>
  %c0 = arith.constant 0 : index
  %dim = memref.dim %0, %c0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
  %c1 = arith.constant 1 : index
  %dim_0 = memref.dim %0, %c1 : memref<?x?xf32, strided<[?, ?], offset: ?>>
  %alloc = memref.alloc(%dim, %dim_0) : memref<?x?xf32>
  memref.copy %0, %alloc : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32>
  return %alloc : memref<?x?xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<?x?xf32>)
  call @check0(%results#0) : (memref<?x?xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<?x?xf32>) {
  %wants = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = memref.dim %result, %d0 : memref<?x?xf32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 1 : index
  %d1 = arith.constant 1 : index
  %dim1 = memref.dim %result, %d1 : memref<?x?xf32>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    vector.print str "mismatch in dimension 1 of result 0: "
    vector.print %dim1 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = memref.load %result[%i0, %i1] : memref<?x?xf32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xf32>
      %got_bits = arith.bitcast %got : f32 to i32
      %want_bits = arith.bitcast %want : f32 to i32
      %same = arith.cmpi eq, %got_bits, %want_bits : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : f32
      }
    }
  }
  return
}
