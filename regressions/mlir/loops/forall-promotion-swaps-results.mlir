// wrong-result  canonicalize / ForallOpSingleOrZeroIterationDimsFolder on scf.forall
// result 0 differs in 1 of 2 elements, first at [1]: expected 16, got 2
//
// Result `i` of an `scf.forall` is its shared output `i`. When a loop of one
// iteration is inlined, the results take the order of the inserts instead.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result ForallOpSingleOrZeroIterationDimsFolder on scf.forall
// symptom: invalid-ir ForallOpSingleOrZeroIterationDimsFolder on scf.forall
// symptom: crash ForallOpSingleOrZeroIterationDimsFolder on scf.forall

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<1xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %0:2 = scf.forall (%arg3) in (1) shared_outs(%arg4 = %arg0, %arg5 = %arg1) -> (tensor<2xi32>, tensor<2xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg2 into %arg5[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %arg2 into %arg4[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xi32>
}

func.func @main() -> (tensor<2xi32>, tensor<2xi32>) {
  %cst = arith.constant dense<[1, 16]> : tensor<2xi32>
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cst_1 = arith.constant dense<1> : tensor<1xi32>
  %0:2 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<2xi32>, tensor<2xi32>, tensor<1xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<2xi32>, tensor<2xi32>)
  call @check0(%results#0) : (tensor<2xi32>) -> ()
  call @check1(%results#1) : (tensor<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[1, 16]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}

func.func @check1(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 1 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
