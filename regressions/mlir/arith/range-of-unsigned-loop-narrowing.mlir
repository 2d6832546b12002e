// wrong-result  arith-int-range-narrowing / NarrowElementwise on arith.muli
// result 0 differs: expected 57344, got -24576
//
// The bounds of an unsigned loop are read as signed, so its counter gets a
// range that leaves out values which it takes. The `unsigned` keyword of
// scf.for makes the comparison unsigned.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32
// target: rewrite
// signature: wrong-result NarrowElementwise on arith.muli

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --arith-int-range-narrowing=int-bitwidths-supported=8,16,32 \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel() -> index {
  %c0 = arith.constant 0 : index
  %c16384_i16 = arith.constant 16384 : i16
  %c8192_i16 = arith.constant 8192 : i16
  %c-8192_i16 = arith.constant -8192 : i16
  %c2 = arith.constant 2 : index
  %0 = scf.for unsigned %arg0 = %c8192_i16 to %c-8192_i16 step %c16384_i16 iter_args(%arg1 = %c0) -> (index)  : i16 {
    %1 = arith.index_cast %arg0 : i16 to index
    %2 = arith.muli %arg1, %c2 : index
    %3 = arith.addi %2, %1 : index
    scf.yield %3 : index
  }
  return %0 : index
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
  %wants = arith.constant dense<57344> : tensor<index>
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
