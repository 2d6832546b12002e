// wrong-result  one-shot-bufferize on vector.transfer_write
// introduces undefined behaviour: vector.transfer_write: races with another thread or iteration
//
// Bufferization must not introduce a data race. The threads of an `scf.forall`
// write to one buffer from outside the loop, if nothing reads what they write.
//
// passes: --one-shot-bufferize
// target: rewrite
// signature: wrong-result one-shot-bufferize on vector.transfer_write

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<2x2x1xi32>) -> tensor<2x2x1xi32> {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<1> : vector<1xi32>
  %cst_0 = arith.constant dense<0> : vector<2x1xi32>
  %0 = tensor.empty() : tensor<2x1xi32>
  %1 = scf.forall (%arg1, %arg2) in (1, 2) shared_outs(%arg3 = %arg0) -> (tensor<2x2x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg3[0, %arg2, 0] [2, 1, 1] [1, 1, 1] : tensor<2x2x1xi32> to tensor<2x1x1xi32>
    %2 = vector.transfer_read %extracted_slice[%c0, %c0, %c0], %c0_i32 {in_bounds = [true, true, true]} : tensor<2x1x1xi32>, vector<2x1x1xi32>
    %3 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %2, %cst, %cst_0 : vector<2x1x1xi32>, vector<1xi32> into vector<2x1xi32>
    %4 = vector.transfer_write %3, %0[%c0, %c0] {in_bounds = [true, true]} : vector<2x1xi32>, tensor<2x1xi32>
    scf.forall.in_parallel {
    }
  }
  return %1 : tensor<2x2x1xi32>
}

func.func @main() -> tensor<2x2x1xi32> {
  %cst = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %0 = call @kernel(%cst) : (tensor<2x2x1xi32>) -> tensor<2x2x1xi32>
  return %0 : tensor<2x2x1xi32>
}
