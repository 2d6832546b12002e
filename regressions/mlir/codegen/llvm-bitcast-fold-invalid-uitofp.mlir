// invalid-ir  compiled-code on UIToFP source and dest vector length mismatch
// the LLVM IR is invalid: UIToFP source and dest vector length mismatch
//
// A bitcast must give a value of its result type. Where neither lane width
// divides the other, LLVM folds that of a constant to a vector of another
// length.
//
// target: cpu
// signature: invalid-ir compiled-code on UIToFP source and dest vector length mismatch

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

func.func @kernel() -> tensor<8xf32> {
  %cst = arith.constant dense<[1, 2, 3, 4, 5]> : vector<5xi8>
  %0 = vector.bitcast %cst : vector<5xi8> to vector<8xi5>
  %1 = arith.uitofp %0 : vector<8xi5> to vector<8xf32>
  %2 = tensor.empty() : tensor<8xf32>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
  return %3 : tensor<8xf32>
}

func.func @main() -> tensor<8xf32> {
  %0 = call @kernel() : () -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<8xf32>)
  call @check0(%results#0) : (tensor<8xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<8xf32>) {
  %wants = arith.constant dense<[1.000000e+00, 1.600000e+01, 0.000000e+00, 6.000000e+00, 0.000000e+00, 2.000000e+00, 2.000000e+01, 0.000000e+00]> : tensor<8xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 8 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<8xf32>
    %want = tensor.extract %wants[%i0] : tensor<8xf32>
    %got_bits = arith.bitcast %got : f32 to i32
    %want_bits = arith.bitcast %want : f32 to i32
    %same = arith.cmpi eq, %got_bits, %want_bits : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f32
    }
  }
  return
}
