// wrong-result  canonicalize / TransferReadAfterWriteToBroadcast on vector.transfer_read
// result 0 differs in 2 of 4 elements, first at [0, 0, 1]: expected 1, got 6
//
// A read of what was just written becomes a broadcast of the written vector,
// although it is inside a vector.mask. Its masked-off lanes must be the
// padding.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result TransferReadAfterWriteToBroadcast on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<2x2xi1>) -> tensor<1x2x2xi32> {
  %cst = arith.constant dense<6> : vector<2x2xi32>
  %c0 = arith.constant 0 : index
  %0 = tensor.empty() : tensor<2x2xi32>
  %1 = vector.transfer_write %cst, %0[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xi32>, tensor<2x2xi32>
  %c1_i32 = arith.constant 1 : i32
  %2 = vector.mask %arg0 { vector.transfer_read %1[%c0, %c0], %c1_i32 {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1) -> (0, d0, d1)>} : tensor<2x2xi32>, vector<1x2x2xi32> } : vector<2x2xi1> -> vector<1x2x2xi32>
  %3 = tensor.empty() : tensor<1x2x2xi32>
  %4 = vector.transfer_write %2, %3[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x2x2xi32>, tensor<1x2x2xi32>
  return %4 : tensor<1x2x2xi32>
}

func.func @main() -> tensor<1x2x2xi32> {
  %cst = arith.constant dense<[[true, false], [true, false]]> : vector<2x2xi1>
  %0 = call @kernel(%cst) : (vector<2x2xi1>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x2xi32>)
  call @check0(%results#0) : (tensor<1x2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x2xi32>) {
  %wants = arith.constant dense<[[[6, 1], [6, 1]]]> : tensor<1x2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x2x2xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x2x2xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
