// wrong-result  convert-complex-to-standard
// result 0 differs in 2 of 2 elements, first at [0]: expected [-7.036206973854086e-61, -7.036206973449565e-61], got nan; the passes make a float overflow or underflow for every element, so --allow-overflow would compare none
//
// `complex.pow` is the power of its operands, which is finite here. The
// lowering multiplies two factors, of which one overflows and the other
// underflows, and gives NaN.
//
// passes: --convert-complex-to-standard
// target: rewrite
// signature: wrong-result convert-complex-to-standard
// features: complex.add complex.cos complex.create complex.div complex.exp complex.im complex.log1p complex.mul complex.pow complex.re elementwise

// XFAIL: *
// RUN: mlir-opt %s --convert-complex-to-standard \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel() -> complex<f64> {
  %cst = complex.constant [-1.000000e+00, -1.000000e+00] : complex<f64>
  %cst_0 = complex.constant [3.000000e+03, -5.000000e+02] : complex<f64>
  %0 = complex.pow %cst, %cst_0 : complex<f64>
  return %0 : complex<f64>
}

func.func @main() -> memref<2xf64> {
  %0 = call @kernel() : () -> complex<f64>
  %alloc = memref.alloc() : memref<2xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_0 = arith.constant 0 : index
  %1 = complex.re %0 : complex<f64>
  memref.store %1, %alloc[%c0_0] : memref<2xf64>
  %c1_1 = arith.constant 1 : index
  %2 = complex.im %0 : complex<f64>
  memref.store %2, %alloc[%c1_1] : memref<2xf64>
  return %alloc : memref<2xf64>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (memref<2xf64>)
  call @check0(%results#0) : (memref<2xf64>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: memref<2xf64>) {
  %wants = arith.constant dense<[-7.0362069738540861E-61, 3.8365842992040751E-61]> : tensor<2xf64>
  %limits = arith.constant dense<[-7.0362069734495652E-61, 3.836584299608596E-61]> : tensor<2xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<2xf64>
    %want = tensor.extract %wants[%i0] : tensor<2xf64>
    %got_bits = arith.bitcast %got : f64 to i64
    %want_bits = arith.bitcast %want : f64 to i64
    %same = arith.cmpi eq, %got_bits, %want_bits : i64
    %limit = tensor.extract %limits[%i0] : tensor<2xf64>
    %limit_bits = arith.bitcast %limit : f64 to i64
    %is_range = arith.cmpi ne, %want_bits, %limit_bits : i64
    %above = arith.cmpf oge, %got, %want : f64
    %below = arith.cmpf ole, %got, %limit : f64
    %between = arith.andi %above, %below : i1
    %in_range = arith.andi %is_range, %between : i1
    %or_in_range = arith.ori %same, %in_range : i1
    scf.if %or_in_range {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f64
    }
  }
  return
}
