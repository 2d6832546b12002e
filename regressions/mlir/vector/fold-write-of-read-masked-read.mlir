// wrong-result  canonicalize / fold on vector.transfer_write
// result 0 differs in 1 of 2 elements, first at [0, 0, 0, 1]: expected 1, got 2
//
// A write of all that was read from a tensor is folded to that tensor, although
// the read has a mask. Its masked-off lanes are defined to be the padding.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on vector.transfer_write

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32> {
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[[[true, false]]]]> : vector<1x1x1x2xi1>
  %0 = vector.transfer_read %arg0[%c0, %c0, %c0, %c0], %c1_i32, %cst : tensor<1x1x1x2xi32>, vector<1x1x1x2xi32>
  %1 = vector.transfer_write %0, %arg0[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x1x2xi32>, tensor<1x1x1x2xi32>
  return %1 : tensor<1x1x1x2xi32>
}

func.func @main() -> tensor<1x1x1x2xi32> {
  %cst = arith.constant dense<[[[[1, 2]]]]> : tensor<1x1x1x2xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32>
  return %0 : tensor<1x1x1x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1x2xi32>)
  call @check0(%results#0) : (tensor<1x1x1x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1x2xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1x1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x1x2xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x1x2xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}
