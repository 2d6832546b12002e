// crash  llvm-codegen
// died of signal 11 (Segmentation fault)
//
// An `llvm.switch` has no cases and passes a value to its default block. The
// translation to LLVM IR must not crash on valid IR.
//
// target: cpu
// signature: crash llvm-codegen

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

func.func @kernel(%arg0: tensor<1x1xf32>, %arg1: i1) -> index {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.index_switch %c1 -> index 
  default {
    %1:2 = scf.while (%arg2 = %c0, %arg3 = %arg0) : (index, tensor<1x1xf32>) -> (index, tensor<1x1xf32>) {
      scf.condition(%arg1) %arg2, %arg3 : index, tensor<1x1xf32>
    } do {
    ^bb0(%arg2: index, %arg3: tensor<1x1xf32>):
      scf.yield %c1, %arg3 : index, tensor<1x1xf32>
    }
    %extracted = tensor.extract %1#1[%c0, %c0] : tensor<1x1xf32>
    %2 = arith.fptosi %extracted : f32 to i64
    %3 = arith.index_cast %2 : i64 to index
    scf.yield %3 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %false = arith.constant false
  %0 = call @kernel(%cst, %false) : (tensor<1x1xf32>, i1) -> index
  return %0 : index
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (index)
  call @check0(%results#0) : (index) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: index) {
  %wants = arith.constant dense<1> : tensor<index>
  %results = tensor.from_elements %result : tensor<index>
  %got = tensor.extract %results[] : tensor<index>
  %want = tensor.extract %wants[] : tensor<index>
  %same = arith.cmpi eq, %got, %want : index
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : index
  }
  return
}
