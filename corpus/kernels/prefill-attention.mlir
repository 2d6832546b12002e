// Causal attention with the 12 heads of GPT-2. Sums are in f32.

func.func @prefill_attention_f32(%q: tensor<12x256x64xf32>,
    %k: tensor<12x256x64xf32>, %v: tensor<12x256x64xf32>) -> tensor<12x256x64xf32> {
  %zero = arith.constant 0.0 : f32
  %square = tensor.empty() : tensor<12x256x256xf32>
  %products_zeros = linalg.fill ins(%zero : f32) outs(%square : tensor<12x256x256xf32>) -> tensor<12x256x256xf32>
  %products = linalg.contract indexing_maps = [
        affine_map<(h, i, j, d) -> (h, i, d)>,
        affine_map<(h, i, j, d) -> (h, j, d)>,
        affine_map<(h, i, j, d) -> (h, i, j)>]
      ins(%q, %k : tensor<12x256x64xf32>, tensor<12x256x64xf32>)
      outs(%products_zeros : tensor<12x256x256xf32>) -> tensor<12x256x256xf32>
  %scores = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]} outs(%products : tensor<12x256x256xf32>) {
  ^bb0(%product: f32):
    %scale = arith.constant 0.125 : f32
    %never = arith.constant 0xFF800000 : f32
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %is_past = arith.cmpi ule, %j, %i : index
    %scaled = arith.mulf %product, %scale : f32
    %score = arith.select %is_past, %scaled, %never : f32
    linalg.yield %score : f32
  } -> tensor<12x256x256xf32>
  %room = tensor.empty() : tensor<12x256x256xf32>
  %weights = linalg.softmax dimension(2) ins(%scores : tensor<12x256x256xf32>)
      outs(%room : tensor<12x256x256xf32>) -> tensor<12x256x256xf32>
  %empty = tensor.empty() : tensor<12x256x64xf32>
  %out_zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<12x256x64xf32>) -> tensor<12x256x64xf32>
  %out = linalg.contract indexing_maps = [
        affine_map<(h, i, d, j) -> (h, i, j)>,
        affine_map<(h, i, d, j) -> (h, j, d)>,
        affine_map<(h, i, d, j) -> (h, i, d)>]
      ins(%weights, %v : tensor<12x256x256xf32>, tensor<12x256x64xf32>)
      outs(%out_zeros : tensor<12x256x64xf32>) -> tensor<12x256x64xf32>
  return %out : tensor<12x256x64xf32>
}

func.func @prefill_attention_f16_dynamic(%q: tensor<12x?x64xf16> {misfold.sizes = array<i64: 12, 128, 64>},
    %k: tensor<12x128x64xf16>, %v: tensor<12x128x64xf16>) -> tensor<12x?x64xf32> {
  %c1 = arith.constant 1 : index
  %queries = tensor.dim %q, %c1 : tensor<12x?x64xf16>
  %zero = arith.constant 0.0 : f32
  %square = tensor.empty(%queries) : tensor<12x?x128xf32>
  %products_zeros = linalg.fill ins(%zero : f32) outs(%square : tensor<12x?x128xf32>) -> tensor<12x?x128xf32>
  %products = linalg.contract indexing_maps = [
        affine_map<(h, i, j, d) -> (h, i, d)>,
        affine_map<(h, i, j, d) -> (h, j, d)>,
        affine_map<(h, i, j, d) -> (h, i, j)>]
      ins(%q, %k : tensor<12x?x64xf16>, tensor<12x128x64xf16>)
      outs(%products_zeros : tensor<12x?x128xf32>) -> tensor<12x?x128xf32>
  %scores = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]} outs(%products : tensor<12x?x128xf32>) {
  ^bb0(%product: f32):
    %scale = arith.constant 0.125 : f32
    %never = arith.constant 0xFF800000 : f32
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %is_past = arith.cmpi ule, %j, %i : index
    %scaled = arith.mulf %product, %scale : f32
    %score = arith.select %is_past, %scaled, %never : f32
    linalg.yield %score : f32
  } -> tensor<12x?x128xf32>
  %room = tensor.empty(%queries) : tensor<12x?x128xf32>
  %weights = linalg.softmax dimension(2) ins(%scores : tensor<12x?x128xf32>)
      outs(%room : tensor<12x?x128xf32>) -> tensor<12x?x128xf32>
  %empty = tensor.empty(%queries) : tensor<12x?x64xf32>
  %out_zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<12x?x64xf32>) -> tensor<12x?x64xf32>
  %out = linalg.contract indexing_maps = [
        affine_map<(h, i, d, j) -> (h, i, j)>,
        affine_map<(h, i, d, j) -> (h, j, d)>,
        affine_map<(h, i, d, j) -> (h, i, d)>]
      ins(%weights, %v : tensor<12x?x128xf32>, tensor<12x128x64xf16>)
      outs(%out_zeros : tensor<12x?x64xf32>) -> tensor<12x?x64xf32>
  return %out : tensor<12x?x64xf32>
}
