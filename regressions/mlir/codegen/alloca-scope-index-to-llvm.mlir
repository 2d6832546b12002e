// invalid-ir  finalize-memref-to-llvm on llvm.br
// 'llvm.br' op operand #0 must be variadic of LLVM dialect-compatible type, but got 'index'
//
// The results of a memref.alloca_scope are passed to an llvm.br with their
// types from before the conversion. A pass must turn valid IR into valid IR, or
// fail.
//
// target: cpu
// signature: invalid-ir finalize-memref-to-llvm on llvm.br

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm

func.func @kernel(%arg0: index) -> index {
  %0 = memref.alloca_scope  -> (index) {
    memref.alloca_scope.return %arg0 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> index
  return %0 : index
}
