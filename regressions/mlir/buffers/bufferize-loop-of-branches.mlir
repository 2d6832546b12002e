// wrong-result  one-shot-bufferize
// result 1 differs: expected 1, got 3
//
// In a loop of branches, a tensor is written in place although its first value
// is read after the loop. Bufferization must keep the values of tensors.
//
// passes: --convert-scf-to-cf --one-shot-bufferize=bufferize-function-boundaries
// target: rewrite
// signature: wrong-result one-shot-bufferize
// features: scf.for tensor.insert

// XFAIL: *
// RUN: mlir-opt %s --convert-scf-to-cf \
// RUN:   --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1x1x1xi32>, %arg1: i32) -> (tensor<1x1x1xi32>, tensor<i32>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg0) -> (tensor<1x1x1xi32>) {
    %inserted = tensor.insert %arg1 into %arg3[%c0, %c0, %c0] : tensor<1x1x1xi32>
    scf.yield %inserted : tensor<1x1x1xi32>
  }
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<i32>
  return %0, %extracted_slice : tensor<1x1x1xi32>, tensor<i32>
}

func.func @main() -> (tensor<1x1x1xi32>, tensor<i32>) {
  %cst = arith.constant dense<1> : tensor<1x1x1xi32>
  %c3_i32 = arith.constant 3 : i32
  %0:2 = call @kernel(%cst, %c3_i32) : (tensor<1x1x1xi32>, i32) -> (tensor<1x1x1xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<1x1x1xi32>, tensor<i32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1x1x1xi32>, tensor<i32>)
  call @check0(%results#0) : (tensor<1x1x1xi32>) -> ()
  call @check1(%results#1) : (tensor<i32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1xi32>) {
  %wants = arith.constant dense<3> : tensor<1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xi32>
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

func.func @check1(%result: tensor<i32>) {
  %wants = arith.constant dense<1> : tensor<i32>
  %got = tensor.extract %result[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 1 (position, then value): "
    vector.print %got : i32
  }
  return
}
