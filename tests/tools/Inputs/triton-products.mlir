// Each thread fuses its own product into the sum, so their copies of it differ.
tt.func @products(%in: !tt.ptr<f32>, %out: !tt.ptr<f32>) {
  %0 = tt.make_range {end = 64 : i32, start = 0 : i32} : tensor<64xi32>
  %1 = tt.reshape %0 : tensor<64xi32> -> tensor<4x16xi32>
  %2 = tt.splat %in : !tt.ptr<f32> -> tensor<4x16x!tt.ptr<f32>>
  %3 = tt.addptr %2, %1 : tensor<4x16x!tt.ptr<f32>>, tensor<4x16xi32>
  %4 = tt.load %3 : tensor<4x16x!tt.ptr<f32>>
  %third = arith.constant dense<0.333333343> : tensor<4x16xf32>
  %5 = arith.mulf %4, %third : tensor<4x16xf32>
  %6 = "tt.reduce"(%5) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tt.reduce.return %sum : f32
  }) : (tensor<4x16xf32>) -> tensor<16xf32>
  %7 = tt.make_range {end = 16 : i32, start = 0 : i32} : tensor<16xi32>
  %8 = tt.splat %out : !tt.ptr<f32> -> tensor<16x!tt.ptr<f32>>
  %9 = tt.addptr %8, %7 : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  tt.store %9, %6 : tensor<16x!tt.ptr<f32>>
  tt.return
}
