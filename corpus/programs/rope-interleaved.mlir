// Rotary position embedding of neighbouring features, through strided slices.

func.func @rope(%x: tensor<?x6xf32>, %rates: tensor<3xf32>) -> tensor<?x6xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %x, %c0 : tensor<?x6xf32>
  %even = tensor.extract_slice %x[0, 0] [%length, 3] [1, 2] : tensor<?x6xf32> to tensor<?x3xf32>
  %odd = tensor.extract_slice %x[0, 1] [%length, 3] [1, 2] : tensor<?x6xf32> to tensor<?x3xf32>
  %real, %imaginary = linalg.generic {indexing_maps = [affine_map<(t, f) -> (f)>, affine_map<(t, f) -> (t, f)>, affine_map<(t, f) -> (t, f)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%rates : tensor<3xf32>) outs(%even, %odd : tensor<?x3xf32>, tensor<?x3xf32>) {
  ^bb0(%rate: f32, %a: f32, %b: f32):
    %t = linalg.index 0 : index
    %step = arith.index_cast %t : index to i32
    %position = arith.sitofp %step : i32 to f32
    %angle = arith.mulf %position, %rate : f32
    %cos = math.cos %angle : f32
    %sin = math.sin %angle : f32
    %ac = arith.mulf %a, %cos : f32
    %bs = arith.mulf %b, %sin : f32
    %as = arith.mulf %a, %sin : f32
    %first = arith.subf %ac, %bs : f32
    %second = math.fma %b, %cos, %as : f32
    linalg.yield %first, %second : f32, f32
  } -> (tensor<?x3xf32>, tensor<?x3xf32>)
  %half = tensor.insert_slice %real into %x[0, 0] [%length, 3] [1, 2] : tensor<?x3xf32> into tensor<?x6xf32>
  %whole = tensor.insert_slice %imaginary into %half[0, 1] [%length, 3] [1, 2] : tensor<?x3xf32> into tensor<?x6xf32>
  return %whole : tensor<?x6xf32>
}
