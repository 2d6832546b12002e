// invalid-ir  one-shot-bufferize on memref.alloc
// 'memref.alloc' op symbol operand count does not equal memref symbol count: expected 1, got 0
//
// What the loop carries gets a layout with a dynamic stride, and the collapse
// in its body expects a static one. It is copied into an allocation of that
// layout, whose dynamic offset gets no operand. A pass must leave valid IR.
//
// passes: --linalg-fold-unit-extent-dims
// target: cpu
// signature: invalid-ir one-shot-bufferize on memref.alloc

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map'

func.func @kernel() -> tensor<1xi32> {
  %cst = arith.constant dense<8> : tensor<1xi32>
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.forall (%arg0) in (%c1) shared_outs(%arg1 = %cst) -> (tensor<1xi32>) {
    %extracted_slice = tensor.extract_slice %arg1[%arg0] [1] [1] : tensor<1xi32> to tensor<1xi32>
    %1 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %extracted_slice) -> (tensor<1xi32>) {
      %2 = tensor.empty() : tensor<1xi32>
      %3 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg3 : tensor<1xi32>) outs(%2 : tensor<1xi32>) {
      ^bb0(%in: i32, %out: i32):
        %c0_i32 = arith.constant 0 : i32
        linalg.yield %c0_i32 : i32
      } -> tensor<1xi32>
      scf.yield %3 : tensor<1xi32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %arg1[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
    }
  }
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %0 = call @kernel() : () -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
