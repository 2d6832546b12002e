// wrong-result  plant / PlantedPattern on arith.subi
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got -1
//
// passes: --plant=fault=swap
// target: rewrite
// signature: wrong-result PlantedPattern on arith.subi

// RUN: mlir-opt %s --load-pass-plugin=%plugins/Planted.so \
// RUN:   --pass-pipeline='builtin.module(plant{fault=swap})' \
// RUN: | mlir-opt --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi8>, %arg1: tensor<1xi8>) -> tensor<1xi8> {
  %0 = arith.subi %arg0, %arg1 : tensor<1xi8>
  return %0 : tensor<1xi8>
}

func.func @main() -> tensor<1xi8> {
  %cst = arith.constant dense<2> : tensor<1xi8>
  %cst_0 = arith.constant dense<1> : tensor<1xi8>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi8>)
  call @check0(%results#0) : (tensor<1xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi8>) {
  %wants = arith.constant dense<1> : tensor<1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi8>
    %want = tensor.extract %wants[%i0] : tensor<1xi8>
    %same = arith.cmpi eq, %got, %want : i8
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i8
    }
  }
  return
}
