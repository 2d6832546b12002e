// wrong-result  canonicalize / fold on scf.while
// result 0 differs: expected 1, got 0
//
// The condition passes on one result of the scf.if three times. When the scf.if
// moves into the second region, the counter gets its else value and never
// advances, and the result then folds to 0. A canonicalization must keep the
// results. It is right without WhileMoveIfDown.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on scf.while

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

func.func @kernel(%arg0: tensor<1x1xf32>, %arg1: index, %arg2: tensor<1x1xf32>) -> index {
  %cst = arith.constant dense<4.300000e+01> : tensor<1x1xf32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0:5 = scf.while (%arg3 = %c0, %arg4 = %cst, %arg5 = %cst) : (index, tensor<1x1xf32>, tensor<1x1xf32>) -> (tensor<1x1xf32>, index, index, tensor<1x1xf32>, index) {
    %1 = arith.cmpi slt, %arg3, %c1 : index
    %2:3 = scf.if %1 -> (index, tensor<1x1xf32>, tensor<1x1xf32>) {
      scf.yield %arg1, %arg0, %arg2 : index, tensor<1x1xf32>, tensor<1x1xf32>
    } else {
      scf.yield %arg3, %arg4, %arg5 : index, tensor<1x1xf32>, tensor<1x1xf32>
    }
    scf.condition(%1) %2#2, %2#0, %2#0, %2#1, %2#0 : tensor<1x1xf32>, index, index, tensor<1x1xf32>, index
  } do {
  ^bb0(%arg3: tensor<1x1xf32>, %arg4: index, %arg5: index, %arg6: tensor<1x1xf32>, %arg7: index):
    scf.yield %arg5, %arg6, %arg3 : index, tensor<1x1xf32>, tensor<1x1xf32>
  }
  return %0#4 : index
}

func.func @main() -> index {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %c1 = arith.constant 1 : index
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %0 = call @kernel(%cst, %c1, %cst_0) : (tensor<1x1xf32>, index, tensor<1x1xf32>) -> index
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
