// invalid-ir  lower-vector-multi-reduction / ReduceMultiDimReductionRank on vector.multi_reduction
// 'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)
//
// A pass must leave valid IR. The mask of a reduction is reshaped without its
// scalable dimension.
//
// passes: --lower-vector-multi-reduction
// target: rewrite
// signature: invalid-ir ReduceMultiDimReductionRank on vector.multi_reduction

// XFAIL: *
// RUN: mlir-opt %s --lower-vector-multi-reduction

func.func @kernel(%arg0: vector<2x2x[2]xf32>, %arg1: vector<2x2xf32>, %arg2: vector<2x2x[2]xi1>) -> vector<2x2xf32> {
  %0 = vector.mask %arg2 { vector.multi_reduction <add>, %arg0, %arg1 [2] : vector<2x2x[2]xf32> to vector<2x2xf32> } : vector<2x2x[2]xi1> -> vector<2x2xf32>
  return %0 : vector<2x2xf32>
}
