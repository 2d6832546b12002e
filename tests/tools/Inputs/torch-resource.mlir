!pair = !torch.vtensor<[2],f32>
func.func @scale(%x: !pair) -> !pair {
  %w = torch.vtensor.literal(dense_resource<weights> : tensor<2xf32>) : !pair
  %0 = torch.aten.mul.Tensor %x, %w : !pair, !pair -> !pair
  return %0 : !pair
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000404000000040"
    }
  }
#-}
