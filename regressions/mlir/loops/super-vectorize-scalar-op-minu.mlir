// invalid-ir  affine-super-vectorize on index.minu
// 'index.minu' op operand #0 must be index, but got 'vector<2xindex>'
//
// An index.minu, which takes only scalars, is given vectors. A pass must leave
// valid IR.
//
// passes: --convert-linalg-to-affine-loops --affine-super-vectorize=virtual-vector-size=2
// target: rewrite
// signature: invalid-ir affine-super-vectorize on index.minu

// XFAIL: *
// RUN: mlir-opt %s --convert-linalg-to-affine-loops \
// RUN:   --affine-super-vectorize=virtual-vector-size=2

func.func @kernel() {
  %alloc = memref.alloc() : memref<2x2x2xindex>
  %alloc_0 = memref.alloc() : memref<2x2x2xindex>
  linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d2, d1)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%alloc : memref<2x2x2xindex>) outs(%alloc_0 : memref<2x2x2xindex>) {
  ^bb0(%in: index, %out: index):
    %0 = index.minu %in, %in
    linalg.yield %0 : index
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
