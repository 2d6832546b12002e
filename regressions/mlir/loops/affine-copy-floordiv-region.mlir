// wrong-result  affine-data-copy-generate on affine.load
// introduces undefined behaviour: affine.load: [-1, 0, 0] is out of the bounds [1, 1, 1]
//
// A pass must not add undefined behaviour. The region to copy is derived as if the
// `floordiv` in the index were exact, so the copy starts before the buffer.
//
// passes: --affine-data-copy-generate='generate-dma=false fast-mem-space=0'
// target: rewrite
// signature: wrong-result affine-data-copy-generate on affine.load

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: index, %arg1: index) {
  %alloca = memref.alloca() : memref<1x1x1xi8>
  %alloca_0 = memref.alloca() : memref<1x1x1xi8>
  affine.for %arg2 = affine_map<()[s0, s1] -> (s0)>()[%arg0, %arg1] to affine_map<()[s0, s1] -> (s1)>()[%arg0, %arg1] step 3 {
    %c0 = arith.constant 0 : index
    %0 = affine.load %alloca[((%arg2 - 1) floordiv 3) * 2, %c0, %c0 mod 4] : memref<1x1x1xi8>
    affine.store %0, %alloca_0[(%arg2 - 1) floordiv 3, %c0, %c0] : memref<1x1x1xi8>
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c1_0 = arith.constant 1 : index
  call @kernel(%c1, %c1_0) : (index, index) -> ()
  return
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  call @main() : () -> ()
  vector.print str "all results compared\n"
  return
}
