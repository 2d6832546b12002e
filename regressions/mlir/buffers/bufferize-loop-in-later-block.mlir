// wrong-result  one-shot-bufferize
// result 0 differs in 1 of 1 elements, first at [0]: expected 2, got 3
//
// A loop that is not in the entry block updates a tensor from outside it in
// place, so its second trip sees what the first wrote. Without the branch, each
// trip gets a copy. Bufferization must keep the values of tensors.
//
// target: cpu
// signature: wrong-result one-shot-bufferize
// features: contraction elementwise input0-reduced-last input1-reduced-earlier scf.execute_region scf.for tensor.insert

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

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: i32) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  cf.br ^bb1
^bb1:  // pred: ^bb0
  %0 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg1) -> (tensor<1xi32>) {
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : tensor<1xi32>) {
    ^bb0(%out: i32):
      %2 = arith.addi %out, %arg2 : i32
      linalg.yield %2 : i32
    } -> tensor<1xi32>
    scf.yield %1 : tensor<1xi32>
  }
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%cst, %cst_0, %c1_i32) : (tensor<1xi32>, tensor<1xi32>, i32) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<2> : tensor<1xi32>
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
