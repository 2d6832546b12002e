// wrong-result  int-range-optimizations / MaterializeKnownConstantValues on func.call
// result 0 differs: expected -128, got 1
//
// The bounds of an unsigned loop are read as signed, so its counter gets a
// range that leaves out values which it takes. The `unsigned` keyword of
// scf.for makes the comparison unsigned.
//
// passes: --int-range-optimizations
// target: rewrite
// signature: wrong-result MaterializeKnownConstantValues on func.call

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

func.func @kernel() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c1_i8 = arith.constant 1 : i8
  %c127_i8 = arith.constant 127 : i8
  %c-127_i8 = arith.constant -127 : i8
  %0 = scf.for unsigned %arg0 = %c127_i8 to %c-127_i8 step %c1_i8 iter_args(%arg1 = %c1_i32) -> (i32)  : i8 {
    %1 = arith.extsi %arg0 : i8 to i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %0 = call @kernel() : () -> i32
  return %0 : i32
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i32)
  call @check0(%results#0) : (i32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<-128> : tensor<i32>
  %results = tensor.from_elements %result : tensor<i32>
  %got = tensor.extract %results[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
