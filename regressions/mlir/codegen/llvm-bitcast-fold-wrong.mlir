// wrong-result  convert-vector-to-llvm to compiled-code on vector.bitcast
// result 0 differs in 3 of 3 elements, first at [0]: expected 805470465, got 33685761
//
// LLVM folds a bitcast between constant vectors as if one element width divided
// the other, and so gives other bits than it was given. A bitcast is defined to
// keep them.
//
// target: cpu
// signature: wrong-result compiled-code on vector.bitcast
// symptom: invalid-ir compiled-code on SIToFP source and dest vector length mismatch
// symptom: invalid-ir compiled-code on UIToFP source and dest vector length mismatch
// symptom: wrong-result convert-vector-to-llvm to compiled-code
// features: vector.bitcast vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<6xi8>) -> tensor<3xi32> {
  %cst = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : vector<8xi6>
  %0 = vector.bitcast %cst : vector<8xi6> to vector<6xi8>
  %1 = vector.interleave %arg0, %0 : vector<6xi8> -> vector<12xi8>
  %2 = vector.bitcast %1 : vector<12xi8> to vector<3xi32>
  %3 = tensor.empty() : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %4 = vector.transfer_write %2, %3[%c0] {in_bounds = [true]} : vector<3xi32>, tensor<3xi32>
  return %4 : tensor<3xi32>
}

func.func @main() -> tensor<3xi32> {
  %cst = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi8>
  %0 = call @kernel(%cst) : (vector<6xi8>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<3xi32>)
  call @check0(%results#0) : (tensor<3xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<3xi32>) {
  %wants = arith.constant dense<[805470465, -2063331325, 537293061]> : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<3xi32>
    %want = tensor.extract %wants[%i0] : tensor<3xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
