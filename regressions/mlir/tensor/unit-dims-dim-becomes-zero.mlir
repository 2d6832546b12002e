// wrong-result  linalg-fold-unit-extent-dims / DimOfReifyRankedShapedTypeOpInterface on tensor.dim
// result 0 differs: expected 1, got 0
//
// Once a dynamic dimension of size 1 has been dropped, tensor.dim of it gives
// 0. It must give the size.
//
// passes: --linalg-fold-unit-extent-dims
// target: rewrite
// signature: wrong-result DimOfReifyRankedShapedTypeOpInterface on tensor.dim
// symptom: invalid-ir DimOfReifyRankedShapedTypeOpInterface on tensor.dim
// symptom: wrong-result one-shot-bufferize on memref.alloc
// symptom: wrong-result one-shot-bufferize
// features: compound-map elementwise out-of-bounds

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims \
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

func.func @kernel(%arg0: tensor<2x1xi32>, %arg1: index) -> index {
  %0 = tensor.empty(%arg1) : tensor<2x?xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<2x1xi32>) outs(%0 : tensor<2x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x?xi32>
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %1, %c1 : tensor<2x?xi32>
  return %dim : index
}

func.func @main() -> index {
  %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cst, %c1) : (tensor<2x1xi32>, index) -> index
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
