// wrong-result  int-range-optimizations / MaterializeKnownConstantValues on arith.trunci
// result 0 differs in 1 of 2 elements, first at [0, 1]: expected 0, got 1
//
// Integer range analysis reads the bounds of an unsigned scf.for as signed.
// Here they look like those of a loop that never runs, so the counter gets no
// range and the select is taken for its other operand. The loop is defined to
// compare as unsigned, and runs twice.
//
// passes: --int-range-optimizations
// target: rewrite
// signature: wrong-result MaterializeKnownConstantValues on arith.trunci
// symptom: wrong-result MaterializeKnownConstantValues on func.call
// symptom: wrong-result NarrowElementwise on arith.muli
// symptom: wrong-result DeleteTrivialRem on arith.remsi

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

func.func @kernel(%arg0: index, %arg1: i1) -> tensor<1x2xi8> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %c1431655765_i32 = arith.constant 1431655765 : i32
  %c715827883_i32 = arith.constant 715827883 : i32
  %c-715827883_i32 = arith.constant -715827883 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %0 = scf.for unsigned %arg2 = %c715827883_i32 to %c-715827883_i32 step %c1431655765_i32 iter_args(%arg3 = %cst) -> (tensor<1x2xi8>)  : i32 {
    %1 = arith.select %arg1, %c1_i32, %arg2 : i32
    %2 = arith.trunci %1 : i32 to i8
    %inserted = tensor.insert %2 into %arg3[%c0, %arg0] : tensor<1x2xi8>
    scf.yield %inserted : tensor<1x2xi8>
  }
  return %0 : tensor<1x2xi8>
}

func.func @main() -> tensor<1x2xi8> {
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %0 = call @kernel(%c1, %false) : (index, i1) -> tensor<1x2xi8>
  return %0 : tensor<1x2xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2xi8>)
  call @check0(%results#0) : (tensor<1x2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2xi8>) {
  %wants = arith.constant dense<[[1, 0]]> : tensor<1x2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x2xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi8>
      %same = arith.cmpi eq, %got, %want : i8
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i8
      }
    }
  }
  return
}
