// One register tile of a matmul, from widened and transposed reads.

func.func @microkernel(%a: tensor<3x4xi8>, %b: tensor<4x2xi8>, %c: tensor<3x2xi32>, %bias: tensor<2xi32>) -> tensor<3x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %byte = arith.constant 0 : i8
  %word = arith.constant 0 : i32
  %lhs = vector.transfer_read %a[%c1, %c0], %byte {in_bounds = [true, true]} : tensor<3x4xi8>, vector<2x4xi8>
  %rhs = vector.transfer_read %b[%c0, %c0], %byte {in_bounds = [true, true], permutation_map = affine_map<(k, n) -> (n, k)>} : tensor<4x2xi8>, vector<2x4xi8>
  %acc = vector.transfer_read %bias[%c0], %word {in_bounds = [true, true], permutation_map = affine_map<(n) -> (0, n)>} : tensor<2xi32>, vector<2x2xi32>
  %l = arith.extsi %lhs : vector<2x4xi8> to vector<2x4xi32>
  %r = arith.extui %rhs : vector<2x4xi8> to vector<2x4xi32>
  %tile = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>}
      %l, %r, %acc : vector<2x4xi32>, vector<2x4xi32> into vector<2x2xi32>
  %row = vector.extract %tile[0] : vector<2xi32> from vector<2x2xi32>
  %sums = vector.multi_reduction <add>, %l, %row [1] : vector<2x4xi32> to vector<2xi32>
  %first = vector.transfer_write %sums, %c[%c0, %c0] {in_bounds = [true]} : vector<2xi32>, tensor<3x2xi32>
  %all = vector.transfer_write %tile, %first[%c1, %c0] {in_bounds = [true, true]} : vector<2x2xi32>, tensor<3x2xi32>
  return %all : tensor<3x2xi32>
}
