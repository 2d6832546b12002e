// wrong-result  scf-for-loop-range-folding on scf.for
// introduces undefined behaviour: scf.for: the step is not positive
//
// A product of the counter is folded into the bounds and the step, whatever the
// sign of its factor. The step of an scf.for must be positive. Reported as
// llvm-project#188995.
//
// passes: --scf-for-loop-range-folding
// target: rewrite
// signature: wrong-result scf-for-loop-range-folding on scf.for

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --scf-for-loop-range-folding \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

memref.global "private" constant @input : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

func.func @kernel(%arg0: index, %arg1: memref<2x2xi32>, %arg2: index, %arg3: i32) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c-1 = arith.constant -1 : index
  scf.for %arg4 = %c0 to %arg0 step %c1 {
    %0 = arith.muli %arg4, %c-1 : index
    memref.store %arg3, %arg1[%0, %arg2] : memref<2x2xi32>
  }
  return
}

func.func @main() -> memref<2x2xi32> {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<2x2xi32>
  %0 = memref.get_global @input : memref<2x2xi32>
  memref.copy %0, %alloc : memref<2x2xi32> to memref<2x2xi32>
  %c1_0 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  call @kernel(%c1, %alloc, %c1_0, %c1_i32) : (index, memref<2x2xi32>, index, i32) -> ()
  return %alloc : memref<2x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2x2xi32>)
  call @check0(%results#0) : (memref<2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2x2xi32>) {
  %wants = arith.constant dense<[[1, 1], [3, 4]]> : tensor<2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = memref.load %result[%i0, %i1] : memref<2x2xi32>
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
