// crash  convert-linalg-to-loops / LinalgRewritePattern on linalg.transpose
// died of signal 6 (Aborted): LLVM ERROR: out of memory Allocation failed
//
// A rank-reducing subview with a stride on a dimension of size 1 is valid, but
// which dimensions it drops is worked out wrongly or not at all. A pass must
// not crash on valid IR.
//
// target: cpu
// signature: crash LinalgRewritePattern on linalg.*

// The crash depends on what the stack holds, which lazy binding would make
// depend on the CPU.
// XFAIL: *
// RUN: env LD_BIND_NOW=1 mlir-opt %s --transform-interpreter=entry-point=lower_unpack \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops

func.func @kernel(%arg0: index, %arg1: tensor<1x1x1xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %arg1[%c0, 0, 0] [%arg0, 1, 1] [1, 2, 1] : tensor<1x1x1xi8> to tensor<?x1xi8>
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<?xi8>
  %unpack = linalg.unpack %extracted_slice inner_dims_pos = [0] inner_tiles = [1] into %0 : tensor<?x1xi8> -> tensor<?xi8>
  return %unpack : tensor<?xi8>
}

func.func @main() -> tensor<?xi8> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<1> : tensor<1x1x1xi8>
  %0 = call @kernel(%c1, %cst) : (index, tensor<1x1x1xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
