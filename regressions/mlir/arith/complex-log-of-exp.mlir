// wrong-result  canonicalize / fold on complex.log
// result 0 differs in 1 of 2 elements, first at [1]: expected [-1.2832087, -1.2831619], got 5
//
// complex.log gives the principal value, whose imaginary part is at most pi in
// magnitude. So log(exp(z)) is not z for other z, and no fastmath flag allows it.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on complex.log

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-complex-to-standard \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --convert-complex-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @phase(%arg0: f32, %arg1: f32) -> complex<f32> {
  %0 = complex.create %arg0, %arg1 : complex<f32>
  %1 = complex.exp %0 : complex<f32>
  %2 = complex.log %1 : complex<f32>
  return %2 : complex<f32>
}

func.func @main() -> memref<2xf32> {
  %cst = arith.constant 1.000000e+00 : f32
  %cst_0 = arith.constant 5.000000e+00 : f32
  %0 = call @phase(%cst, %cst_0) : (f32, f32) -> complex<f32>
  %alloc = memref.alloc() : memref<2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_1 = arith.constant 0 : index
  %1 = complex.re %0 : complex<f32>
  memref.store %1, %alloc[%c0_1] : memref<2xf32>
  %c1_2 = arith.constant 1 : index
  %2 = complex.im %0 : complex<f32>
  memref.store %2, %alloc[%c1_2] : memref<2xf32>
  return %alloc : memref<2xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2xf32>)
  call @check0(%results#0) : (memref<2xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2xf32>) {
  %wants = arith.constant dense<[0.999976634, -1.28320873]> : tensor<2xf32>
  %limits = arith.constant dense<[1.00002348, -1.28316188]> : tensor<2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<2xf32>
    %want = tensor.extract %wants[%i0] : tensor<2xf32>
    %got_bits = arith.bitcast %got : f32 to i32
    %want_bits = arith.bitcast %want : f32 to i32
    %same = arith.cmpi eq, %got_bits, %want_bits : i32
    %limit = tensor.extract %limits[%i0] : tensor<2xf32>
    %limit_bits = arith.bitcast %limit : f32 to i32
    %is_range = arith.cmpi ne, %want_bits, %limit_bits : i32
    %above = arith.cmpf oge, %got, %want : f32
    %below = arith.cmpf ole, %got, %limit : f32
    %between = arith.andi %above, %below : i1
    %in_range = arith.andi %is_range, %between : i1
    %or_in_range = arith.ori %same, %in_range : i1
    scf.if %or_in_range {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f32
    }
  }
  return
}
