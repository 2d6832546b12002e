// invalid-ir  lift-cf-to-scf on affine.for
// 'affine.for' op operand cannot be used as a symbol
//
// The bound of an affine.for moves into an scf.while, where it is no symbol. A
// pass must leave valid IR.
//
// passes: --one-shot-bufferize --expand-strided-metadata --convert-scf-to-cf --convert-linalg-to-affine-loops --lift-cf-to-scf
// target: rewrite
// signature: invalid-ir lift-cf-to-scf on affine.for

// XFAIL: *
// RUN: mlir-opt %s --one-shot-bufferize --expand-strided-metadata \
// RUN:   --convert-scf-to-cf --convert-linalg-to-affine-loops \
// RUN:   --lift-cf-to-scf

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = scf.forall (%arg1) = (1) to (1) step (2) shared_outs(%arg2 = %arg0) -> (tensor<1xi32>) {
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg2[0] [%c1] [1] : tensor<1xi32> to tensor<?xi32>
    %cast = tensor.cast %extracted_slice : tensor<?xi32> to tensor<1xi32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%cast : tensor<1xi32>) {
    ^bb0(%out: i32):
      %c1_i32 = arith.constant 1 : i32
      linalg.yield %c1_i32 : i32
    } -> tensor<1xi32>
    %cast_0 = tensor.cast %1 : tensor<1xi32> to tensor<?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %cast_0 into %arg2[0] [%c1] [1] : tensor<?xi32> into tensor<1xi32>
    }
  }
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
