// wrong-result  normalize-memrefs on memref.dim
// introduces undefined behaviour: memref.dim: the dimension is out of range
//
// A `memref.dim` must name a dimension that its operand has. A
// `reinterpret_cast` is flattened, and a `memref.dim` of it keeps its dimension
// number.
//
// passes: --normalize-memrefs
// target: rewrite
// signature: wrong-result normalize-memrefs on memref.dim
// symptom: wrong-result normalize-memrefs
// features: memref.alloc memref.dim memref.reinterpret_cast

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --normalize-memrefs --convert-elementwise-to-linalg \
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

func.func @kernel() -> index {
  %alloc = memref.alloc() : memref<1xi32>
  %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [1, 1, 1], strides: [1, 1, 1] : memref<1xi32> to memref<1x1x1xi32, strided<[1, 1, 1]>>
  %c1 = arith.constant 1 : index
  %dim = memref.dim %reinterpret_cast, %c1 : memref<1x1x1xi32, strided<[1, 1, 1]>>
  return %dim : index
}

func.func @main() -> index {
  %0 = call @kernel() : () -> index
  return %0 : index
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (index)
  call @check0(%results#0) : (index) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: index) {
  %wants = arith.constant dense<1> : tensor<index>
  %results = tensor.from_elements %result : tensor<index>
  %got = tensor.extract %results[] : tensor<index>
  %want = tensor.extract %wants[] : tensor<index>
  %same = arith.cmpi eq, %got, %want : index
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : index
  }
  return
}
