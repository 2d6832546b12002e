// wrong-result  one-shot-bufferize
// result 0 differs in 1 of 1 elements, first at [0, 0, 0]: expected 1, got 0
//
// A tensor is a value, and never changes. A function returns one view of its
// argument twice, and the caller updates one result in place, which changes the
// other.
//
// target: cpu
// signature: wrong-result one-shot-bufferize
// features: elementwise tensor.concat tensor.from_elements tensor.insert tensor.reshape

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func private @helper1(%arg0: tensor<1x1x1x1x1xi32>) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>) {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2, 3], [4]] : tensor<1x1x1x1x1xi32> into tensor<1x1x1xi32>
  return %collapsed, %collapsed : tensor<1x1x1xi32>, tensor<1x1x1xi32>
}

func.func @kernel(%arg0: tensor<1x1x1x1x1xi32>, %arg1: tensor<1x1x1xi32>) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>) {
  %0:2 = call @helper1(%arg0) : (tensor<1x1x1x1x1xi32>) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>)
  %inserted_slice = tensor.insert_slice %arg1 into %0#0[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> into tensor<1x1x1xi32>
  return %0#1, %inserted_slice : tensor<1x1x1xi32>, tensor<1x1x1xi32>
}

func.func @main() -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>) {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %cst_0 = arith.constant dense<0> : tensor<1x1x1xi32>
  %0:2 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1x1xi32>, tensor<1x1x1xi32>) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>)
  return %0#0, %0#1 : tensor<1x1x1xi32>, tensor<1x1x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>)
  call @check0(%results#0) : (tensor<1x1x1xi32>) -> ()
  call @check1(%results#1) : (tensor<1x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1x1xi32>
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

func.func @check1(%result: tensor<1x1x1xi32>) {
  %wants = arith.constant dense<0> : tensor<1x1x1xi32>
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
          vector.print str "mismatch in result 1 (position, then value): "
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
