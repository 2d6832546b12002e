// Causal attention with 8 heads of 64, for attention.py.
!in = tensor<8x512x64xf16>
!scores = tensor<8x512x512xf32>
!rows = tensor<8x512xf32>
!out = tensor<8x512x64xf32>
#all = affine_map<(h, i, j) -> (h, i, j)>
#row = affine_map<(h, i, j) -> (h, i)>
#byRow = {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel", "parallel"]}

func.func @attention(%q: !in, %k: !in, %v: !in) -> !in {
  %scale = arith.constant 0.125 : f32
  %hidden = arith.constant 0xFF800000 : f32
  %noScores = arith.constant dense<0.0> : !scores
  %noMaximum = arith.constant dense<0xFF800000> : !rows
  %noSum = arith.constant dense<0.0> : !rows
  %noOutput = arith.constant dense<0.0> : !out

  %dots = linalg.contract indexing_maps = [affine_map<(h, i, j, d) -> (h, i, d)>,
      affine_map<(h, i, j, d) -> (h, j, d)>, affine_map<(h, i, j, d) -> (h, i, j)>]
      ins(%q, %k : !in, !in) outs(%noScores : !scores) -> !scores
  %scores = linalg.map ins(%dots : !scores) outs(%noScores : !scores) (%x: f32, %o: f32) {
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %isVisible = arith.cmpi ule, %j, %i : index
    %scaled = arith.mulf %x, %scale : f32
    %y = arith.select %isVisible, %scaled, %hidden : f32
    linalg.yield %y : f32
  }
  %maximum = linalg.reduce { arith.maximumf } ins(%scores : !scores) outs(%noMaximum : !rows) dimensions = [2]
  %weights = linalg.generic #byRow ins(%scores, %maximum : !scores, !rows) outs(%noScores : !scores) {
  ^bb0(%x: f32, %m: f32, %o: f32):
    %distance = arith.subf %x, %m : f32
    %y = math.exp %distance : f32
    linalg.yield %y : f32
  } -> !scores
  %sum = linalg.reduce { arith.addf } ins(%weights : !scores) outs(%noSum : !rows) dimensions = [2]
  %weighted = linalg.batch_matmul ins(%weights, %v : !scores, !in) outs(%noOutput : !out) -> !out
  %empty = tensor.empty() : !in
  %result = linalg.generic #byRow ins(%weighted, %sum : !out, !rows) outs(%empty : !in) {
  ^bb0(%x: f32, %s: f32, %o: f16):
    %y = arith.divf %x, %s : f32
    %narrow = arith.truncf %y : f32 to f16
    linalg.yield %narrow : f16
  } -> !in
  return %result : !in
}
