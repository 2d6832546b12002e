// invalid-ir  affine-loop-coalescing on affine.for
// 'affine.for' op operand cannot be used as a symbol
//
// The bound of a loop depends on an outer counter, which the coalesced loop
// then uses as a symbol. A pass must leave valid IR.
//
// passes: --affine-loop-coalescing
// target: rewrite
// signature: invalid-ir affine-loop-coalescing on affine.for

// XFAIL: *
// RUN: mlir-opt %s --affine-loop-coalescing

func.func @kernel() {
  affine.for %arg0 = 0 to 1 {
    affine.for %arg1 = 0 to min affine_map<(d0) -> (1, d0 * 2)>(%arg0) {
      affine.for %arg2 = 0 to 1 {
      }
    }
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
