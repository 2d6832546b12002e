// wrong-result  int-range-optimizations / MaterializeKnownConstantValues on affine.apply
// result 0 differs: expected 5, got 4
//
// The bounds of an unsigned loop are read as signed, so its counter gets a
// range that leaves out values which it takes. The `unsigned` keyword of
// scf.for makes the comparison unsigned.
//
// passes: --int-range-optimizations
// target: rewrite
// signature: wrong-result MaterializeKnownConstantValues on affine.apply

// XFAIL: *
// RUN: mlir-opt %s --int-range-optimizations --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: f16, %arg1: i16, %arg2: tensor<2xi8>) -> f16 {
  %c1_i16 = arith.constant 1 : i16
  %c32766_i16 = arith.constant 32766 : i16
  %0 = scf.for unsigned %arg3 = %c32766_i16 to %arg1 step %c1_i16 iter_args(%arg4 = %arg0) -> (f16)  : i16 {
    %1 = arith.index_castui %arg3 : i16 to index
    %2 = affine.apply affine_map<(d0) -> (d0 mod 2)>(%1)
    %extracted = tensor.extract %arg2[%2] : tensor<2xi8>
    %3 = arith.sitofp %extracted : i8 to f16
    %4 = arith.addf %arg4, %3 : f16
    scf.yield %4 : f16
  }
  return %0 : f16
}

func.func @main() -> f16 {
  %cst = arith.constant 1.000000e+00 : f16
  %c-32767_i16 = arith.constant -32767 : i16
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %0 = call @kernel(%cst, %c-32767_i16, %cst_0) : (f16, i16, tensor<2xi8>) -> f16
  return %0 : f16
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (f16)
  call @check0(%results#0) : (f16) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: f16) {
  %wants = arith.constant dense<5.000000e+00> : tensor<f16>
  %results = tensor.from_elements %result : tensor<f16>
  %got = tensor.extract %results[] : tensor<f16>
  %want = tensor.extract %wants[] : tensor<f16>
  %got_bits = arith.bitcast %got : f16 to i16
  %want_bits = arith.bitcast %want : f16 to i16
  %same = arith.cmpi eq, %got_bits, %want_bits : i16
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : f16
  }
  return
}
