// wrong-result  canonicalize / unnamed pattern on linalg.unpack
// result 0 is 2x4xi32, expected 1x4xi32
//
// A slice is folded into an unpack although it cuts a dimension that is not
// tiled, and the cut is lost. The result must have the sizes that the slice
// names.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result unnamed pattern on linalg.unpack in canonicalize
// symptom: invalid-ir FoldUnpackWithExtractSliceOp on tensor.extract_slice
// symptom: wrong-result unnamed pattern on linalg.unpack in inline
// symptom: wrong-result FoldUnpackWithExtractSliceOp on tensor.extract_slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize \
// RUN:   --transform-interpreter=entry-point=lower_unpack --symbol-dce \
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

func.func @kernel(%arg0: tensor<2x2x2xi32>) -> tensor<?x4xi32> {
  %0 = tensor.empty() : tensor<2x4xi32>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [1] inner_tiles = [2] into %0 : tensor<2x2x2xi32> -> tensor<2x4xi32>
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %unpack[0, 0] [%c1, 4] [1, 1] : tensor<2x4xi32> to tensor<?x4xi32>
  return %extracted_slice : tensor<?x4xi32>
}

func.func @main() -> tensor<?x4xi32> {
  %cst = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %0 = call @kernel(%cst) : (tensor<2x2x2xi32>) -> tensor<?x4xi32>
  return %0 : tensor<?x4xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x4xi32>)
  call @check0(%results#0) : (tensor<?x4xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x4xi32>) {
  %wants = arith.constant dense<[[1, 2, 3, 4]]> : tensor<1x4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x4xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 4 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<?x4xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x4xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
