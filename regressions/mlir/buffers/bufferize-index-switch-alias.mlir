// wrong-result  one-shot-bufferize
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got 9
//
// The result of an scf.index_switch may be the tensor that a case yields. That
// tensor is then written in place, so the result changes too. Bufferization
// must keep the values of tensors.
//
// target: cpu
// signature: wrong-result one-shot-bufferize
// features: elementwise scf.forall scf.if scf.index_switch tensor.parallel_insert_slice

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: index, %arg1: tensor<1xi32>, %arg2: i32) -> (tensor<1xi32>, tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %0 = scf.index_switch %arg0 -> tensor<1xi32> 
  case 1 {
    scf.yield %arg1 : tensor<1xi32>
  }
  default {
    %cst = arith.constant dense<7> : tensor<1xi32>
    scf.yield %cst : tensor<1xi32>
  }
  %inserted = tensor.insert %arg2 into %arg1[%c0] : tensor<1xi32>
  return %0, %inserted : tensor<1xi32>, tensor<1xi32>
}

func.func @main() -> (tensor<1xi32>, tensor<1xi32>) {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1xi32>
  %c9_i32 = arith.constant 9 : i32
  %0:2 = call @kernel(%c1, %cst, %c9_i32) : (index, tensor<1xi32>, i32) -> (tensor<1xi32>, tensor<1xi32>)
  return %0#0, %0#1 : tensor<1xi32>, tensor<1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1xi32>, tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  call @check1(%results#1) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}

func.func @check1(%result: tensor<1xi32>) {
  %wants = arith.constant dense<9> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 1 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
