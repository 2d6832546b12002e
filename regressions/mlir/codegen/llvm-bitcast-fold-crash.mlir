// crash  llvm-codegen
// died of signal 11 (Segmentation fault)
//
// LLVM folds a bitcast between constant vectors as if one element width divided
// the other. Here it makes a vector of the wrong length, and crashes. Any
// bitcast between types of the same size is valid.
//
// target: cpu
// signature: crash llvm-codegen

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

func.func @kernel() -> tensor<16xi64> {
  %cst = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi16>
  %0 = vector.bitcast %cst : vector<6xi16> to vector<16xi6>
  %1 = arith.extsi %0 : vector<16xi6> to vector<16xi64>
  %2 = tensor.empty() : tensor<16xi64>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<16xi64>, tensor<16xi64>
  return %3 : tensor<16xi64>
}

func.func @main() -> tensor<16xi64> {
  %0 = call @kernel() : () -> tensor<16xi64>
  return %0 : tensor<16xi64>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<16xi64>)
  call @check0(%results#0) : (tensor<16xi64>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<16xi64>) {
  %wants = arith.constant dense<[1, 0, -32, 0, 0, 12, 0, 0, 4, 0, 16, 1, 0, 24, 0, 0]> : tensor<16xi64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 16 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<16xi64>
    %want = tensor.extract %wants[%i0] : tensor<16xi64>
    %same = arith.cmpi eq, %got, %want : i64
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i64
    }
  }
  return
}
